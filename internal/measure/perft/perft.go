// Package perft reports move counts in the form that chess tools compare.
package perft

import (
	"context"
	"fmt"

	"github.com/boyi-engine/boyi/games"
)

// MaxDepth bounds the recursion in games that need never end.
const MaxDepth = 1000

// CheckDepth returns an error unless depth is one that [Report] takes.
func CheckDepth(depth int) error {
	if depth < 0 || depth > MaxDepth {
		return fmt.Errorf("depth %d is not from 0 to %d", depth, MaxDepth)
	}
	return nil
}

// Report counts the sequences of depth moves from g. It hands emit the line
// "move: count" for each first move, and returns the closing line, "Nodes
// searched: total". If ctx ends first, it returns ctx's error.
func Report(ctx context.Context, g games.Game, depth int, style games.Style, emit func(line string)) (string, error) {
	total, moves := uint64(1), []games.Move(nil)
	if depth > 0 {
		total, moves = 0, g.Moves(nil)
	}
	for _, m := range moves {
		g.Play(m)
		count, _ := games.Perft(ctx, g, depth-1)
		g.Undo(m)
		if err := ctx.Err(); err != nil {
			return "", err
		}
		total += count
		emit(fmt.Sprintf("%s: %d\n", games.FormatMove(g, m, style), count))
	}
	return fmt.Sprintf("Nodes searched: %d\n", total), nil
}
