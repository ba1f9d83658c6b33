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
	text, err := jsonread.Strict(text)
	if err != nil {
		return err
	}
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
		"{\"a\": [1,\n\n\"x\"]}":    `line 3: expected a number for a, not "x"`,
		"# costs\na = (1,\n  inf)":  `line 3: expected a number for a, not "inf"`,
		"{a: &x [1],\nb: *x}":       "line 1: a name that starts with",
		"{\"a\": [1,\n1e999]}":      "line 2: a overflows",
		"{\"a\": [1]\n\"b\": []}":   "line 2: invalid character",
		"{\"a\":\n[1":               "line 2: unexpected end",
		"{}\n{}":                    `line 2: unexpected "{}" after the end`,
		"{\n\"caf\xe9\": []}":       "line 2: the text is not UTF-8",
		"\n[]":                      "line 2: expected an object",
		"{\"a\": null, \"b\": [1]}": `line 1: expected a list in [ ], not "null"`,
	} {
		if err := readCosts(text); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestLooseSpellings(t *testing.T) {
	for text, want := range map[string]string{
		`{'a': (1, 2,), "b": None,}`: `{"a":["1","2"],"b":null}`,
		`{a:1,2:{x,y}}`:              `{"a":"1","2":["x","y"]}`,
		`｛“a，b”：【１，‘c’】，"d：（"：1｝`:               `{"a，b":["1","c"],"d：（":"1"}`,
		"g = {\n\t'a': 1, # it's (one)\n}\nh=2": "{\"g\":{\n\"a\":\"1\"},\n\n\"h\":\"2\"}",
		"// note\n[King's, 'a:(b)', Queen's]":   "\n[\"King's\",\"a:(b)\",\"Queen's\"]",
	} {
		if got, err := jsonread.Strict(text); err != nil || got != want {
			t.Errorf("%q gives %q, %v; want %q", text, got, err, want)
		}
	}
}

func TestTextWithoutAValueIsCalledEmpty(t *testing.T) {
	for _, text := range []string{"", " \r\n", "# a graph\n", "// a graph\n# to come"} {
		if _, err := jsonread.Strict(text); err == nil || !strings.Contains(err.Error(), "is empty") {
			t.Errorf("%q gives the error %v", text, err)
		}
	}
}

// FuzzRead compares what is read with what package json makes of the text.
func FuzzRead(f *testing.F) {
	f.Add(`{"a": [1, 2.5], "b": []}`)
	f.Add(`{"_": {"x": ["]\\\"", null]}, "names": ["\u00e9\\", -1e3]}`)
	f.Add("# x\nnames = {'a', “b”，3}")
	f.Fuzz(func(t *testing.T, text string) {
		_ = readCosts(text)
		text, err := jsonread.Strict(text)
		if err != nil {
			return
		}
		if !json.Valid([]byte(text)) {
			t.Fatalf("%q is not JSON", text)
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
