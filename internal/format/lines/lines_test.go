package lines_test

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf8"

	"github.com/boyi-engine/boyi/internal/format/lines"
)

func Example() {
	r := lines.NewReader(strings.NewReader("\uFEFFone\r\n\r\nthree"))
	for line, err := r.Next(); err == nil; line, err = r.Next() {
		fmt.Printf("%d %q\n", line.Number, line.Text)
	}
	// Output:
	// 1 "one"
	// 2 ""
	// 3 "three"
}

func readAll(source io.Reader) (all []lines.Line, err error) {
	r := lines.NewReader(source)
	for {
		line, err := r.Next()
		if err != nil {
			return all, err
		}
		all = append(all, line)
	}
}

func TestALongLineCostsOnlyItself(t *testing.T) {
	longest := strings.Repeat("x", lines.MaxLength)
	got, _ := readAll(strings.NewReader(longest + "\n" + longest + "x\nlast"))
	if want := []lines.Line{{Number: 1, Text: longest}, {Number: 2, TooLong: true, Start: longest[:64<<10]}, {Number: 3, Text: "last"}}; !slices.Equal(got, want) {
		t.Errorf("got %d lines, or wrong ones", len(got))
	}
}

func TestALineCutByAnErrorIsNoLine(t *testing.T) {
	broken := errors.New("broken")
	got, err := readAll(io.MultiReader(strings.NewReader("whole\nhal"), iotest.ErrReader(broken)))
	if len(got) != 1 || !errors.Is(err, broken) {
		t.Errorf("got %v, %v", got, err)
	}
}

func FuzzAgreesWithSplit(f *testing.F) {
	f.Add("a\r\nb\rc\n\n\r\rd")
	f.Fuzz(func(t *testing.T, text string) {
		if !utf8.ValidString(text) || strings.HasPrefix(text, "\uFEFF") {
			return
		}
		var want []lines.Line
		for line := range strings.Lines(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)) {
			want = append(want, lines.Line{Number: len(want) + 1, Text: strings.TrimSuffix(line, "\n")})
		}
		if got, _ := readAll(iotest.OneByteReader(strings.NewReader(text))); !slices.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	})
}
