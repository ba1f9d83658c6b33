package tictactoe

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/internal/format/board"
)

// oracle plays on a plain board, and finds lines by scanning it.
type oracle struct {
	board.Board
	rules  board.Rules
	values map[string]games.Score
}

func (o *oracle) outcome() games.Outcome {
	switch {
	case o.HasLine(board.StoneOf(o.Turn().Other()), o.rules):
		return games.Loss
	case o.Count(board.Empty) == 0:
		return games.Draw
	default:
		return games.Ongoing
	}
}

func (o *oracle) value() games.Score {
	key := string(o.Cells)
	value, known := o.values[key]
	if known {
		return value
	}
	value = o.outcome().Score()
	if o.outcome() == games.Ongoing {
		value = -games.Won
		for c, stone := range o.Cells {
			if stone == board.Empty {
				value = max(value, o.after(cell(c)))
			}
		}
	}
	o.values[key] = value
	return value
}

func (o *oracle) after(c cell) games.Score {
	o.Cells[c] = board.StoneOf(o.Turn())
	defer func() { o.Cells[c] = board.Empty }()
	return -o.value().Earlier()
}

// check compares g's theory with the oracle, in each position that it has solved.
func (o *oracle) check(shape *geometry) error {
	for key, value := range o.values {
		o.Cells = []board.Stone(key)
		g := &mnk{grid: newGrid(shape, o.Board)}
		if lo, hi := g.Bounds(); value < lo || value > hi || g.Outcome() != o.outcome() {
			return fmt.Errorf("%s is worth %d, but is %v within (%d, %d)", g.PositionText(), value, g.Outcome(), lo, hi)
		}
		best := func(c cell) bool { return o.after(c) == value }
		if g.Outcome() == games.Ongoing && !slices.ContainsFunc(g.Candidates(nil), best) {
			return fmt.Errorf("%s has no candidate worth %d", g.PositionText(), value)
		}
	}
	return nil
}

// calmEnding plays random moves until few cells are free. It avoids those that
// win and, for a while, those that make a four: they leave little to prove.
func calmEnding(shape *geometry, free int, random *rand.Rand) board.Board {
	var g grid
	for tries := 0; g.geometry == nil || g.left > free; tries++ {
		if tries%(20*shape.cells) == 0 {
			g = newGrid(shape, board.New(shape.width, shape.height))
		}
		moves := g.Moves(nil)
		m := moves[random.IntN(len(moves))]
		g.Play(m)
		if g.Outcome() != games.Ongoing || tries < 100_000 && !g.open(g.turn.Other(), 1).empty() {
			g.Undo(m)
		}
	}
	return g.board()
}

func TestTheoryAgreesWithBruteForce(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	rounds, free := 3, 8
	if testing.Short() {
		rounds, free = 1, 7
	}
	for _, size := range [][3]int{
		{3, 3, 2}, {2, 4, 2}, {3, 3, 3}, {4, 3, 3}, {9, 1, 3}, {7, 2, 3}, {4, 4, 3}, {4, 4, 4}, {5, 4, 4}, {7, 3, 4},
		{5, 5, 4}, {6, 5, 4}, {12, 2, 4}, {6, 6, 5}, {8, 3, 5},
	} {
		for _, exact := range []bool{false, true} {
			shape := newGeometry(rules{width: size[0], height: size[1], k: size[2], exact: exact})
			for range rounds {
				o := oracle{calmEnding(shape, free, random), board.Rules{Line: shape.k, Exact: exact}, map[string]games.Score{}}
				o.value()
				if err := o.check(shape); err != nil {
					t.Fatalf("%+v: %v", shape.rules, err)
				}
			}
		}
	}
}
