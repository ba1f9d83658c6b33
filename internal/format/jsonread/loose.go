package jsonread

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"
	"unicode"

	"github.com/go-json-experiment/json/jsontext"
	"go.yaml.in/yaml/v3"

	"github.com/boyi-engine/boyi/internal/format/textio"
)

// MaxLooseBytes is the size of the largest text that need not be strict JSON.
// YAML's tree takes about a hundred times the memory of its text.
const MaxLooseBytes = 4 << 20

// Strict returns text as valid JSON, each part on the line where it stood. Besides
// JSON it takes YAML, Python's dictionaries, sets, tuples and assignments, trailing
// commas, comments, curly quotes and full-width punctuation. From those, numbers
// and words come out as strings.
func Strict(text string) (string, error) {
	// Decoding would replace such bytes, and so could merge two names.
	if err := textio.CheckUTF8(text); err != nil {
		return "", err
	}
	fault := check(text)
	if fault == nil {
		return text, nil
	}
	if len(text) > MaxLooseBytes {
		return "", fmt.Errorf("%w (text above %d MB must be strict JSON)", fault, MaxLooseBytes>>20)
	}
	var root yaml.Node
	respelt := pieces.ReplaceAllStringFunc(text, respell)
	decoder := yaml.NewDecoder(strings.NewReader(respelt))
	err := decoder.Decode(&root)
	if errors.Is(err, io.EOF) {
		return "", errors.New("the text is empty, or holds only comments")
	}
	if err == nil && !errors.Is(decoder.Decode(new(yaml.Node)), io.EOF) {
		err = fault
	}
	if err != nil {
		// YAML names the line where the bracket opened, and JSON the very place.
		if fault = check(respelt); fault != nil && !strings.ContainsAny(text, "'#") && strings.Contains(text, `":`) {
			return "", fault
		}
		return "", errors.New(strings.TrimPrefix(err.Error(), "yaml: "))
	}
	w := jsonWriter{line: 1}
	err = w.write(root.Content[0])
	if err == nil {
		err = check(string(w.text))
	}
	return string(w.text), err
}

// pieces matches quoted names, comments, apostrophes within words, and the
// punctuation that YAML would not take as people mean it.
var pieces = regexp.MustCompile(`"(?:[^"\\\n]|\\.)*"|\B'(?:[^'\n]|'')*'|[“”＂][^“”＂"\n]*[“”＂"]|[‘’][^‘’\n]*[‘’]|(?m:(?:^|\s)(?:#|//).*)|[():=\t\p{Zs}、\x{FF01}-\x{FF5E}【】]`)

var asYAML = strings.NewReplacer("(", "[", ")", "]", ":", ": ", "=", ": ", "\t", " ", "//", "#")

func respell(piece string) string {
	switch runes := []rune(piece); {
	case piece[0] == '"', piece[0] == '\'':
		return piece
	case len(runes) > 1 && strings.ContainsRune("“”＂‘’", runes[0]):
		quoted, _ := jsontext.AppendQuote(nil, string(runes[1:len(runes)-1])) // It is UTF-8.
		return string(quoted)
	}
	return asYAML.Replace(NarrowPunctuation(piece))
}

// NarrowPunctuation replaces full-width punctuation, digits and spaces, as
// Chinese and Japanese keyboards type them, with those of ASCII.
func NarrowPunctuation(text string) string {
	const fullWidth = '！' - '!'
	return strings.Map(func(r rune) rune {
		switch {
		case r == '、':
			return ','
		case r == '【':
			return '['
		case r == '】':
			return ']'
		case r >= '！' && r <= '～' && !unicode.IsLetter(r):
			return r - fullWidth
		case unicode.Is(unicode.Zs, r):
			return ' '
		}
		return r
	}, text)
}

// jsonWriter writes YAML as JSON.
type jsonWriter struct {
	text []byte
	line int
}

func (w *jsonWriter) write(n *yaml.Node) error {
	for ; w.line < n.Line; w.line++ {
		w.text = append(w.text, '\n')
	}
	brackets, separators := "[]", ",,"
	switch {
	case n.Kind == yaml.AliasNode || n.Anchor != "" || n.Style&yaml.TaggedStyle != 0:
		return fmt.Errorf("line %d: a name that starts with *, & or ! needs quotes", n.Line)
	case n.Kind == yaml.ScalarNode && n.Style == 0 && (n.Tag == "!!null" || n.Value == "None"):
		w.text = append(w.text, "null"...)
		return nil
	case n.Kind == yaml.ScalarNode:
		var err error
		w.text, err = jsontext.AppendQuote(w.text, n.Value)
		return err
	case n.Kind == yaml.MappingNode && isSet(n):
		for i := range len(n.Content) / 2 {
			n.Content[i] = n.Content[2*i]
		}
		n.Content = n.Content[:len(n.Content)/2]
	case n.Kind == yaml.MappingNode:
		brackets, separators = "{}", ",:"
	}
	w.text = append(w.text, brackets[0])
	for i, part := range n.Content {
		if i > 0 {
			w.text = append(w.text, separators[i%2])
		}
		if brackets == "{}" && i%2 == 0 && part.Kind != yaml.ScalarNode {
			return fmt.Errorf("line %d: expected a name before the colon, not a list", part.Line)
		}
		if err := w.write(part); err != nil {
			return err
		}
	}
	w.text = append(w.text, brackets[1])
	return nil
}

// isSet reports whether a mapping is Python's {a, b}: keys with nothing after them.
func isSet(n *yaml.Node) bool {
	for i := 1; i < len(n.Content); i += 2 {
		if value := n.Content[i]; value.Tag != "!!null" || value.Value != "" {
			return false
		}
	}
	return len(n.Content) > 0 && n.Style&yaml.FlowStyle != 0
}
