package jsonread_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/boyi-engine/boyi/internal/jsonread"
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
		"{\"a\":\n[1":               "line 2: the JSON ends too soon",
		"{}\n{}":                    "line 2: more text follows",
		"{\n\"caf\xe9\": []}":       "line 2: the text is not UTF-8",
		"\n[]":                      "line 2: expected an object",
		"{\"a\": null, \"b\": [1]}": `line 1: expected a list in [ ], not "null"`,
	} {
		if err := readCosts(text); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(`{"a": [1, 2.5], "b": []}`)
	f.Fuzz(func(t *testing.T, text string) {
		if readCosts(text) == nil && !json.Valid([]byte(text)) {
			t.Errorf("%q was read, but is not JSON", text)
		}
	})
}

func Example() {
	fmt.Println(readCosts("{\"tolls\": [\n  3,\n  -1\n]}"))
	// Output: line 3: tolls is negative: -1
}
