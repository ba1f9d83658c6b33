package jsonline_test

import (
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/boyi-engine/boyi/internal/format/jsonline"
)

func Example() {
	line, _ := jsonline.Parse(`{"id": "a\u0062", "moves": [4, 4], "limits": {"depth": 3}}`)
	for name, value := range line.Members() {
		text, isText := value.Text()
		fmt.Printf("%s %s %q %v\n", name, value, text, isText)
	}
	// Output:
	// id "a\u0062" "ab" true
	// moves [4, 4] "" false
	// limits {"depth": 3} "" false
}

// decoded builds what encoding/json does.
func decoded(v jsonline.Value) any {
	switch text, isText := v.Text(); {
	case isText:
		return text
	case v.IsNumber():
		return json.Number(v)
	case v.IsList():
		items := []any{}
		for item := range v.Items() {
			items = append(items, decoded(item))
		}
		return items
	case v.IsObject():
		members := map[string]any{}
		for name, value := range v.Members() {
			members[name] = decoded(value)
		}
		return members
	}
	return map[jsonline.Value]any{"true": true, "false": false, jsonline.Null: nil}[v]
}

func FuzzAgreesWithTheStandardLibrary(f *testing.F) {
	for _, seed := range []string{
		` { "a" : [ 1 , -2e3, {"}":"\"]\\"} ] , "":{},"b":[],"a\n":null,"c":true } `, `[[],[[false]],"\ud83d"]`, "\"\xff\"", `{"a":1`, `1 2`, ``,
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, line string) {
		v, err := jsonline.Parse(line)
		if valid := json.Valid([]byte(line)); valid != (err == nil) {
			t.Fatalf("valid is %v, and the error %v", valid, err)
		} else if !valid {
			return
		}
		var want any
		decoder := json.NewDecoder(strings.NewReader(line))
		decoder.UseNumber()
		if err := decoder.Decode(&want); err != nil || !reflect.DeepEqual(decoded(v), want) {
			t.Errorf("got %#v, want %#v, %v", decoded(v), want, err)
		}
	})
}
