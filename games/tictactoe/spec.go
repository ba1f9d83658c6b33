// Package tictactoe plays the games in which k stones in a row win on an open
// board: tic-tac-toe on any board up to 20×20, and gomoku.
//
// A position is its rows from the top and the side to move, "3/1x1/3 o", and a
// move is a square, "b2". The 3×3 game knows only the textbook's e(p), so that
// a search to a fixed depth gives the textbook's values. Every other board also
// reads threats and proves bounds.
package tictactoe

import (
	"fmt"
	"sync"

	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/internal/format/board"
)

// MaxSide is the greatest width or height of a board.
const MaxSide = 20

// rules is one game of the family.
type rules struct {
	width, height int
	k             int
	exact         bool // A row longer than k does not win.
}

// isGomoku reports whether the game is five in a row on a large board.
func (r rules) isGomoku() bool { return r.k == 5 && min(r.width, r.height) >= 9 }

var (
	classicRules   = rules{width: 3, height: 3, k: 3}
	gomokuRules    = rules{width: 15, height: 15, k: 5, exact: true}
	freestyleRules = rules{width: 15, height: 15, k: 5}
)

// Spec returns 3×3 tic-tac-toe. Its variant "WxHxK" is K or more in a row on a
// board of width W and height H.
func Spec() games.Spec {
	spec := classicRules.uciSpec("tictactoe", "Tic-tac-toe: three in a row, or K in a row on a W×H board")
	spec.Variants = "WxHxK"
	spec.Variant = func(parameters string) (games.Spec, error) {
		size, err := board.ParseSize(parameters, spec.Variants)
		if err != nil {
			return games.Spec{}, err
		}
		return Sized(size[0], size[1], size[2])
	}
	return spec
}

// Sized returns the game of k or more in a row. It fails unless each side of
// the board is 1 to [MaxSide], and k is at least 2 and fits on the board.
func Sized(width, height, k int) (games.Spec, error) {
	return rules{width: width, height: height, k: k}.checkedSpec(
		fmt.Sprintf("tictactoe:%dx%dx%d", width, height, k),
		fmt.Sprintf("%d in a row on a %d×%d board", k, width, height))
}

// Gomoku returns standard gomoku: exactly five in a row on 15×15. A longer row
// is legal for both sides, but does not win. Its variant "WxH" is another board.
func Gomoku() games.Spec { return gomokuRules.gomokuSpec("gomoku", "Gomoku: exactly five in a row") }

// GomokuFreestyle is like [Gomoku], but five or more in a row win.
func GomokuFreestyle() games.Spec {
	return freestyleRules.gomokuSpec("gomokufreestyle", "Freestyle gomoku: five or more in a row")
}

func (r rules) gomokuSpec(name, about string) games.Spec {
	on := func(r rules) string { return fmt.Sprintf("%s on %d×%d", about, r.width, r.height) }
	spec := r.uciSpec(name, on(r))
	spec.Variants = "WxH"
	spec.Variant = func(parameters string) (games.Spec, error) {
		size, err := board.ParseSize(parameters, spec.Variants)
		if err != nil {
			return games.Spec{}, err
		}
		sized := r
		if sized.width, sized.height = size[0], size[1]; sized == r {
			return spec, nil
		}
		return sized.checkedSpec(fmt.Sprintf("%s:%dx%d", name, size[0], size[1]), on(sized))
	}
	return spec
}

func (r rules) checkedSpec(name, about string) (games.Spec, error) {
	longest := max(r.width, r.height)
	if min(r.width, r.height) < 1 || longest > MaxSide {
		return games.Spec{}, fmt.Errorf("a board of %dx%d: each side must be 1 to %d", r.width, r.height, MaxSide)
	}
	if r.k < 2 || r.k > longest {
		return games.Spec{}, fmt.Errorf("%d in a row on %dx%d: it must be at least 2, and fit on the board", r.k, r.width, r.height)
	}
	return r.spec(name, about), nil
}

func (r rules) uciSpec(name, about string) games.Spec {
	spec := r.spec(name, about)
	spec.UCIVariant, spec.UCIStyle = name, games.Drops
	return spec
}

func (r rules) spec(name, about string) games.Spec {
	shape := sync.OnceValue(func() *geometry { return newGeometry(r) })
	game := func(b board.Board) games.Game {
		if r == classicRules {
			return &classic{newGrid(shape(), b)}
		}
		if r.isGomoku() {
			return newGomoku(newGrid(shape(), b))
		}
		return &mnk{grid: newGrid(shape(), b)}
	}
	spec := games.Spec{
		Name:  name,
		About: about,
		Start: func() games.Game { return game(board.New(r.width, r.height)) },
		Parse: func(text string) (games.Game, error) {
			b, err := board.Parse(text, r.width, r.height)
			if err == nil {
				err = b.Check(board.Rules{Line: r.k, Exact: r.exact})
			}
			if err != nil {
				return nil, err
			}
			return game(b), nil
		},
	}
	if r.isGomoku() {
		spec.LearnsAs = GomokuFreestyle
	}
	return spec
}
