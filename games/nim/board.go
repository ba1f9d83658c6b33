package nim

import (
	"slices"

	"github.com/boyi-engine/boyi/games"
)

// Heaps implements [games.Heaper], from the smallest up.
func (h *heaps) Heaps(buf []int) []int {
	for _, p := range slices.Backward(h.groups) {
		for range p.count {
			buf = append(buf, int(p.size))
		}
	}
	return buf
}

// Takes implements [games.Heaper].
func (h *heaps) Takes(m games.Move) (heap, coins int) {
	return int(h.groupOf(m).size), int(amountOf(m))
}

// HeapRules implements [games.Heaper].
func (*nim) HeapRules() games.HeapRules { return games.HeapRules{Notation: "{heap}-{taken}"} }

// HeapRules implements [games.Heaper].
func (*grundy) HeapRules() games.HeapRules {
	return games.HeapRules{Splits: true, Notation: "{heap}={left}+{taken}"}
}

// Ending implements [games.Ender].
func (g *nim) Ending() string {
	switch g.Outcome() {
	case games.Win:
		return "who takes the last coin loses"
	case games.Loss:
		return "who takes the last coin wins"
	default:
		return ""
	}
}

// Ending implements [games.Ender].
func (g *grundy) Ending() string {
	if g.Outcome() == games.Ongoing {
		return ""
	}
	return "no heap can be split"
}
