package journal

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Difference names the first setting in which two JSON values differ, as in
// `engines[1].nodes is 500 there and 600 here`. It returns "" if they agree.
func Difference(there, here json.RawMessage) string {
	a, b := map[string]string{}, map[string]string{}
	flatten(a, "", decode(there))
	flatten(b, "", decode(here))
	names := slices.AppendSeq(slices.Collect(maps.Keys(a)), maps.Keys(b))
	slices.Sort(names)
	for _, name := range names {
		if a[name] != b[name] {
			return fmt.Sprintf("%s is %s there and %s here", strings.TrimPrefix(name, "."), shown(a[name]), shown(b[name]))
		}
	}
	return ""
}

func decode(text []byte) (value any) {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	if decoder.Decode(&value) != nil {
		return string(text)
	}
	return value
}

func flatten(leaves map[string]string, name string, value any) {
	switch value := value.(type) {
	case nil:
	case map[string]any:
		for key, part := range value {
			flatten(leaves, name+"."+key, part)
		}
	case []any:
		for i, part := range value {
			flatten(leaves, fmt.Sprintf("%s[%d]", name, i), part)
		}
	case string:
		leaves[name] = fmt.Sprintf("%q", value)
	default:
		leaves[name] = fmt.Sprint(value)
	}
}

func shown(value string) string {
	if value == "" {
		return "unset"
	}
	return fmt.Sprintf("%.200s", value)
}
