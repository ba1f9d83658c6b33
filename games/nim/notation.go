package nim

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/boyi-engine/boyi/games"
)

// thousands matches "1,200" unless a further comma shows that commas part heaps.
var thousands = regexp.MustCompile(`(?:^|[\s;])([1-9]\d{0,2}),(\d{3})(?:$|,?\s|;)`)

func parseHeaps(text string) (heaps, error) {
	words := strings.FieldsFunc(text, func(r rune) bool { return r == ',' || r == ';' || unicode.IsSpace(r) })
	turn, sided := games.First, false
	if last := len(words) - 1; last >= 0 {
		if side := slices.Index([]string{"p1", "p2"}, strings.ToLower(words[last])); side >= 0 {
			turn, sided, words = games.Player(side), true, words[:last]
		}
	}
	if len(words) == 0 {
		return heaps{}, errors.New("no heaps: write them as in 3,4,5")
	}
	// PositionText writes two heaps in just that way, and always names the side.
	if found := thousands.FindStringSubmatch(text); found != nil && (!sided || len(words) > 2) {
		return heaps{}, fmt.Errorf("%q may be two heaps or one with a thousands separator: write %s %s, or %[2]s%[3]s", found[1]+","+found[2], found[1], found[2])
	}
	h := heaps{turn: turn}
	var coins int32
	for i, word := range words {
		size, err := parseCoins(word)
		if err != nil {
			return heaps{}, fmt.Errorf("heap %d: %w", i+1, err)
		}
		if coins += size; coins > MaxCoins {
			return heaps{}, fmt.Errorf("the heaps hold more than %d coins, which is the limit", MaxCoins)
		}
		h.add(size)
	}
	return h, nil
}

func parseCoins(word string) (int32, error) {
	n, err := strconv.ParseUint(word, 10, 31)
	switch {
	case errors.Is(err, strconv.ErrSyntax):
		return 0, fmt.Errorf("%.20q is not a number of coins", word)
	case n > MaxHeap:
		return 0, fmt.Errorf("%.20q is above the limit of %d coins in a heap", word, MaxHeap)
	case len(word) > 1 && word[0] == '0':
		// "1,000" would silently be two heaps.
		return 0, fmt.Errorf("%.20q starts with 0: write numbers without thousands separators", word)
	}
	return int32(n), nil
}

// readHeap returns the index of the group whose size word gives.
func (h *heaps) readHeap(word string) (int, error) {
	size, err := parseCoins(word)
	if err != nil {
		return 0, err
	}
	index, found := h.find(size)
	if !found {
		return 0, fmt.Errorf("there is no heap of %d", size)
	}
	return index, nil
}

// text lists the heaps in the given order, then the side to move.
func (h *heaps) text(ascending bool) string {
	var sizes []string
	for _, p := range h.groups {
		sizes = append(sizes, slices.Repeat([]string{strconv.Itoa(int(p.size))}, int(p.count))...)
	}
	if len(sizes) == 0 {
		sizes = []string{"0"}
	}
	if ascending {
		slices.Reverse(sizes)
	}
	return fmt.Sprintf("%s p%d", strings.Join(sizes, ","), h.turn+1)
}

// Diagram implements [games.Illustrator]: a row of coins for each size of heap.
func (h *heaps) Diagram() string {
	const longestRow = 60
	if len(h.groups) == 0 {
		return "no coins\n"
	}
	var out strings.Builder
	margin := len(strconv.Itoa(int(h.groups[0].size)))
	for _, p := range h.groups {
		fmt.Fprintf(&out, "%-*d %s", margin, p.size, strings.Repeat("o", min(int(p.size), longestRow)))
		if p.size > longestRow {
			out.WriteString("...")
		}
		if p.count > 1 {
			fmt.Fprintf(&out, " (%d heaps)", p.count)
		}
		out.WriteByte('\n')
	}
	return out.String()
}

// PositionText implements [games.PositionWriter].
func (g *nim) PositionText() string { return g.text(true) }

// MoveText implements [games.MoveWriter].
func (g *nim) MoveText(m games.Move) string {
	return fmt.Sprintf("%d-%d", g.groupOf(m).size, amountOf(m))
}

// ReadMove implements [games.MoveReader].
func (g *nim) ReadMove(text string) (games.Move, error) {
	if g.Outcome() != games.Ongoing {
		return games.NoMove, games.ErrGameOver
	}
	heap, taken, ok := strings.Cut(text, "-")
	if !ok {
		return games.NoMove, errors.New("expected a heap and the coins taken, such as 5-3")
	}
	index, err := g.readHeap(heap)
	if err != nil {
		return games.NoMove, err
	}
	amount, err := parseCoins(taken)
	if err != nil {
		return games.NoMove, err
	}
	if size := g.groups[index].size; amount < 1 || amount > size {
		return games.NoMove, fmt.Errorf("a move takes 1 to %d coins from that heap", size)
	}
	return newMove(index, amount), nil
}

// PositionText implements [games.PositionWriter].
func (g *grundy) PositionText() string { return g.text(false) }

// MoveText implements [games.MoveWriter].
func (g *grundy) MoveText(m games.Move) string {
	size, smaller := g.groupOf(m).size, amountOf(m)
	return fmt.Sprintf("%d=%d+%d", size, size-smaller, smaller)
}

// ReadMove implements [games.MoveReader]. The parts may come in either order.
func (g *grundy) ReadMove(text string) (games.Move, error) {
	if g.Outcome() != games.Ongoing {
		return games.NoMove, games.ErrGameOver
	}
	heap, parts, _ := strings.Cut(text, "=")
	first, second, ok := strings.Cut(parts, "+")
	if !ok {
		return games.NoMove, errors.New("expected a heap and its two parts, such as 7=4+3")
	}
	index, err := g.readHeap(heap)
	if err != nil {
		return games.NoMove, err
	}
	a, err := parseCoins(first)
	if err != nil {
		return games.NoMove, err
	}
	b, err := parseCoins(second)
	switch size := g.groups[index].size; {
	case err != nil:
		return games.NoMove, err
	case a+b != size:
		return games.NoMove, fmt.Errorf("the parts add up to %d, not %d", a+b, size)
	case a == b:
		return games.NoMove, errors.New("the parts must be unequal")
	case a == 0 || b == 0:
		return games.NoMove, errors.New("each part needs at least one coin")
	}
	return newMove(index, min(a, b)), nil
}
