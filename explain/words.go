package explain

import (
	"math"
	"strconv"
	"strings"
)

// number writes v as the textbook would, with a true minus sign, and a
// fraction to three places.
func number(v float64) string {
	if math.IsInf(v, 1) {
		return "∞"
	}
	text := strconv.FormatFloat(v, 'f', 3, 64)
	text = strings.TrimSuffix(strings.TrimRight(text, "0"), ".")
	if text == "0" || text == "-0" {
		text = strconv.FormatFloat(v+0, 'g', 3, 64)
	}
	return strings.Replace(text, "-", "−", 1)
}

// count writes "1 leaf" or "12 leaves".
func count[N int | int64](n N, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return strconv.FormatUint(uint64(n), 10) + " " + many
}

// maxListed is the most items that a sentence names.
const maxListed = 12

// list writes "a, b and c", and counts what lies beyond maxListed.
func list(items []string) string {
	switch last := len(items) - 1; {
	case last < 0:
		return "none"
	case last == 0:
		return items[0]
	case last >= maxListed:
		return strings.Join(items[:maxListed-1], ", ") + " and " + strconv.Itoa(len(items)-maxListed+1) + " more"
	default:
		return strings.Join(items[:last], ", ") + " and " + items[last]
	}
}

// line writes moves in a row, and counts those beyond what can be read.
func line(moves []string) string {
	const most = 64
	if len(moves) > most {
		return strings.Join(moves[:most], " ") + " and " + strconv.Itoa(len(moves)-most) + " more"
	}
	return strings.Join(moves, " ")
}

// abridged returns text, or its beginning if it is too long for a title.
func abridged(text string) string {
	const most = 60
	if runes := []rune(text); len(runes) > most {
		return string(runes[:most]) + "…"
	}
	return text
}
