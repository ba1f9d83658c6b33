package jsonread_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/boyi-engine/boyi/internal/format/jsonread"
)

// readCosts reads an object whose values are lists of costs.
func readCosts(text string) error {
	return jsonread.Read(text, func(r *jsonread.Reader) error {
		return r.Object(func(key string) error {
			return r.Array(func() error {
				_, err := r.Cost(key)
				return err
			})
		})
	})
}

func TestErrorsNameTheLine(t *testing.T) {
	for text, want := range map[string]string{
		"{\"a\": [1],\n\"a\": []}":  `line 2: "a" is given twice`,
		"{\"a\": [1,\n\n\"2\"]}":    `line 3: expected a number for a, not "2"`,
		"{\"a\": [1,\n1e999]}":      "line 2: a overflows",
		"{\"a\": [1]\n\"b\": []}":   "line 2: invalid character",
		"{\"a\":\n[1":               "line 2: unexpected end",
		"{}\n{}":                    "line 2: invalid character '{' after top-level",
		"{\n\"caf\xe9\": []}":       "line 2: the text is not UTF-8",
		"\n[]":                      "line 2: expected an object",
		"{\"a\": null, \"b\": [1]}": `line 1: expected a list in [ ], not "null"`,
	} {
		if err := readCosts(text); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

// FuzzRead compares what is read with what package json makes of the text.
func FuzzRead(f *testing.F) {
	f.Add(`{"a": [1, 2.5], "b": []}`)
	f.Add(`{"_": {"x": ["]\\\"", null]}, "names": ["\u00e9\\", -1e3]}`)
	f.Fuzz(func(t *testing.T, text string) {
		if readCosts(text) == nil && !json.Valid([]byte(text)) {
			t.Errorf("%q was read, but is not JSON", text)
		}
		var got []string
		if jsonread.Read(text, func(r *jsonread.Reader) error {
			return r.Fields("a test", []string{"names"}, func(string) error { return r.Names(func(name string) { got = append(got, name) }) })
		}) != nil || got == nil {
			return
		}
		var want struct{ Names any }
		decoder := json.NewDecoder(strings.NewReader(text))
		decoder.UseNumber()
		if err := decoder.Decode(&want); err != nil || fmt.Sprint(want.Names) != fmt.Sprint(got) && fmt.Sprint(want.Names) != got[0] {
			t.Errorf("%q gives %q, want %q (%v)", text, got, want.Names, err)
		}
	})
}

func Example() {
	fmt.Println(readCosts("{\"tolls\": [\n  3,\n  -1\n]}"))
	// Output: line 3: tolls is negative: -1
}
