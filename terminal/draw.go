package terminal

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/internal/format/boardview"
)

// drawn returns lines that show a position: its board, its heaps, its own
// diagram or its text, whichever it has first.
func drawn(setup games.Setup, color, flipped bool) string {
	if grid, ok := boardview.GridOf(setup); ok {
		return newGridPicture(grid, color, flipped && grid.Facing).String()
	}
	switch g := setup.Game.(type) {
	case games.Heaper:
		return drawnHeaps(setup, color)
	case games.Illustrator:
		return g.Diagram()
	case games.PositionWriter:
		return g.PositionText() + "\n"
	default:
		return ""
	}
}

// A shade is one of a terminal's 256 colours, or 0 for its own.
type shade uint8

// painted returns text in ink on paper.
func painted(text string, ink, paper shade) string {
	var codes string
	if ink != 0 {
		codes += fmt.Sprintf("\x1b[38;5;%dm", ink)
	}
	if paper != 0 {
		codes += fmt.Sprintf("\x1b[48;5;%dm", paper)
	}
	if codes == "" {
		return text
	}
	return codes + text + "\x1b[0m"
}

// Larger heaps, and more of them, are cut short.
const (
	mostCoins = 30
	mostHeaps = 40
)

// placedHeaps returns the heaps, each in the place where it began, and the
// places that the last move changed.
func placedHeaps(setup games.Setup) (sizes, changed []int) {
	game := setup.Origin()
	heaper := game.(games.Heaper)
	sizes = heaper.Heaps(nil)
	for _, m := range setup.Moves {
		heap, coins := heaper.Takes(m)
		game.Play(m)
		at := slices.Index(sizes, heap)
		if changed = []int{at}; at >= 0 {
			sizes[at] -= coins
		}
		if heaper.HeapRules().Splits {
			sizes, changed = append(sizes, coins), append(changed, len(sizes))
		}
	}
	return sizes, changed
}

func drawnHeaps(setup games.Setup, color bool) string {
	sizes, changed := placedHeaps(setup)
	if len(sizes) == 0 {
		return ""
	}
	coin := " o"
	if color {
		coin = painted(" ●", gold, 0)
	}
	var b strings.Builder
	margin := len(strconv.Itoa(slices.Max(sizes)))
	for place, size := range sizes[:min(len(sizes), mostHeaps)] {
		mark, rest := " ", ""
		if slices.Contains(changed, place) {
			mark = "*"
		}
		if size > mostCoins {
			rest = " ..."
		}
		fmt.Fprintf(&b, "%s %*d%s%s\n", mark, margin, size, strings.Repeat(coin, min(size, mostCoins)), rest)
	}
	if more := len(sizes) - mostHeaps; more > 0 {
		fmt.Fprintf(&b, "  and %d more heaps\n", more)
	}
	heaper := setup.Game.(games.Heaper)
	if len(setup.Moves) < 2 {
		spelling := strings.NewReplacer("{heap}", "HEAP", "{taken}", "TAKEN", "{left}", "LEFT")
		fmt.Fprintf(&b, "A move is %s.\n", spelling.Replace(heaper.HeapRules().Notation))
	}
	return b.String()
}
