package puzzles

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/boyi-engine/boyi/internal/format/textio"
)

// MaxFileBytes is the size of the largest file that is read.
const MaxFileBytes = 256 << 20

// ErrNoFiles is the cause when instance text names a file and [Env] opens none.
var ErrNoFiles = errors.New("files cannot be read here: give the instance in its one-line form")

// Env is what reading an instance may use. The zero value touches no file, so
// it is safe for text from anyone.
type Env struct {
	// Open opens a file that instance text names. If nil, such text is refused.
	Open func(name string) (io.ReadCloser, error)
	// CacheDir is the folder of stored tables. If empty, none are used.
	CacheDir string
	// Goal is the goal of instances whose text states none.
	Goal string
}

// LocalEnv returns an Env that reads this machine's files, and the tables in
// the folder that BOYI_CACHE names or else in "boyi" in the user's cache.
func LocalEnv() Env {
	env := Env{
		Open:     func(name string) (io.ReadCloser, error) { return os.Open(name) },
		CacheDir: os.Getenv("BOYI_CACHE"),
	}
	if cache, err := os.UserCacheDir(); err == nil && env.CacheDir == "" {
		env.CacheDir = filepath.Join(cache, "boyi")
	}
	return env
}

// ReadFile returns the text of the file name, as [ReadText] does.
func (e Env) ReadFile(name string) (string, error) {
	if e.Open == nil {
		return "", fmt.Errorf("%.60q: %w", name, ErrNoFiles)
	}
	file, err := e.Open(name)
	if err != nil {
		return "", err
	}
	defer file.Close()
	text, err := ReadText(file)
	if err != nil {
		return "", fmt.Errorf("%s: %w", name, err)
	}
	return text, nil
}

// ParseNamed returns what parse makes of the text of the file name, and names
// the file in its error.
func ParseNamed[T any](name string, env Env, parse func(text string) (T, error)) (parsed T, err error) {
	text, err := env.ReadFile(name)
	if err != nil {
		return parsed, err
	}
	if parsed, err = parse(text); err != nil {
		err = fmt.Errorf("%s: %w", name, err)
	}
	return parsed, err
}

// ParseNamedOrTyped is [ParseNamed], unless text names no file and does not look
// like the name of one. It then returns what parseTyped makes of text, and adds
// example to the error.
func ParseNamedOrTyped[T any](text string, env Env, example string, parse, parseTyped func(text string) (T, error)) (T, error) {
	parsed, err := ParseNamed(text, env, parse)
	if !IsMissing(err) || LooksLikeFile(text) {
		return parsed, err
	}
	if parsed, err = parseTyped(text); err != nil {
		err = fmt.Errorf("%w (expected a file, or text such as %s)", err, example)
	}
	return parsed, err
}

// IsMissing reports whether err says that there is no file of some name to be read.
func IsMissing(err error) bool {
	var path *fs.PathError
	// Typed text may be too long for a name, or hold characters that no name has.
	return errors.Is(err, ErrNoFiles) || errors.Is(err, fs.ErrNotExist) || errors.As(err, &path) && path.Op == "open" && !errors.Is(err, fs.ErrPermission)
}

var extension = regexp.MustCompile(`[\pL\d]\.[a-zA-Z][a-zA-Z\d]{1,4}$`)

// LooksLikeFile reports whether text ends in an extension.
func LooksLikeFile(text string) bool { return extension.MatchString(text[max(len(text)-16, 0):]) }

// ReadText returns all of r as UTF-8 whose lines end in a newline alone. It
// refuses more than [MaxFileBytes].
func ReadText(r io.Reader) (string, error) {
	data, err := io.ReadAll(io.LimitReader(textio.NewReader(r), MaxFileBytes+1))
	if err != nil {
		return "", err
	}
	if len(data) > MaxFileBytes {
		return "", fmt.Errorf("larger than %d MB", MaxFileBytes>>20)
	}
	return plainText(string(data)), nil
}

var codeFence = regexp.MustCompile("(?m)^```\\w* *$")

// plainText ends lines in a newline alone, and blanks the fences of a Markdown code block.
func plainText(text string) string {
	text = strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
	if strings.HasPrefix(strings.TrimSpace(text), "```") {
		return codeFence.ReplaceAllString(text, "")
	}
	return text
}
