package puzzles

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
)

func endsCell(r rune) bool { return r == ',' || r == ';' || r == '，' }

func isSeparator(r rune) bool { return unicode.IsSpace(r) || r == '"' || endsCell(r) }

// maxFields is far above what any instance has on a line, and keeps a huge one
// from being cut up before it is refused.
const maxFields = 1 << 16

// Fields splits text at commas, semicolons, quotes and spaces. A gap of empty
// cells between two others, as in "1,,2", is one empty field, since dropping it
// would shift the rest unnoticed. After 65,536 fields, the rest is one more.
func Fields(text string) (fields []string) {
	if strings.Contains(text, "０"[:2]) { // Every full-width digit starts with these bytes.
		text = strings.Map(func(r rune) rune {
			if r >= '０' && r <= '９' {
				return r - '０' + '0'
			}
			return r
		}, text)
	}
	for rest := strings.TrimFunc(text, isSeparator); rest != ""; {
		end := strings.IndexFunc(rest, isSeparator)
		if end < 0 || len(fields) >= maxFields {
			return append(fields, rest)
		}
		fields = append(fields, rest[:end])
		if emptyCells(rest[end:]) > 1 {
			fields = append(fields, "")
		}
		rest = strings.TrimLeftFunc(rest[end:], isSeparator)
	}
	return fields
}

// Number reads a whole number from least to most, such as "4" or "4.0". Its
// error calls it what.
func Number(text, what string, least, most int) (int, error) {
	n, err := strconv.Atoi(strings.TrimSuffix(text, ".0"))
	if err != nil || n < least || n > most {
		return 0, fmt.Errorf("%s must be a whole number from %d to %d, not %.40q", what, least, most, text)
	}
	return n, nil
}

// FormatCost writes a cost with at most six decimals, unless it is tiny or huge.
func FormatCost(cost float64) string {
	if cost != 0 && (cost < 1e-3 || cost >= 1e15) {
		return strconv.FormatFloat(cost, 'g', 6, 64)
	}
	return strings.TrimSuffix(strings.TrimRight(strconv.FormatFloat(cost, 'f', 6, 64), "0"), ".")
}
