package tictactoe

import (
	_ "embed" // The network.
	"slices"

	"github.com/boyi-engine/boyi/eval/nnue"
	"github.com/boyi-engine/boyi/games"
)

// gomoku is five in a row on a large board. It adds to mnk's threats the patterns
// from which a network evaluates positions and orders moves.
type gomoku struct {
	mnk
	// stones lists all on the board. The first given came with the position, in no order.
	stones []stone
	given  int
	// patterns is made and brought up to date only on demand, since a proof has
	// no use for it. Its first agreed stones are those of the position.
	patterns *patterns
	agreed   int
	// changes is working memory for pairs of a feature that comes and one that goes.
	changes [maxChanges]uint32
}

func newGomoku(from grid) *gomoku {
	g := &gomoku{mnk: mnk{grid: from}}
	for c := range cell(g.cells) {
		if !g.free.has(c) {
			g.stones = append(g.stones, stone{c, g.owner[c]})
		}
	}
	g.given = len(g.stones)
	return g
}

// Clone implements [games.Game].
func (g *gomoku) Clone() games.Game {
	return &gomoku{mnk: mnk{grid: g.clone()}, stones: slices.Clone(g.stones), given: g.given}
}

// Play implements [games.Game].
func (g *gomoku) Play(m games.Move) {
	played := stone{m, g.turn}
	// FeatureChanges has often placed the stone already.
	if p := g.patterns; p != nil && g.agreed == len(g.stones) && g.agreed < len(p.layers) && p.layers[g.agreed].stone == played {
		g.agreed++
	}
	g.stones = append(g.stones, played)
	g.mnk.Play(m)
}

// Undo implements [games.Game].
func (g *gomoku) Undo(m games.Move) {
	g.stones = g.stones[:len(g.stones)-1]
	g.agreed = min(g.agreed, len(g.stones))
	g.mnk.Undo(m)
}

// currentPatterns returns the patterns of the position.
func (g *gomoku) currentPatterns() *patterns {
	if g.patterns == nil {
		s := g.surroundings()
		g.patterns = &patterns{surroundings: s, sites: s.empty}
	}
	p := g.patterns
	for len(p.layers) > g.agreed {
		p.removeLast()
	}
	for ; g.agreed < len(g.stones); g.agreed++ {
		p.add(g.stones[g.agreed])
	}
	return p
}

//go:embed gomoku.nnue
var weights []byte

var network = nnue.Embedded(weights, GomokuFreestyle())

// Network implements [nnue.Networked]. It has learned from self-play alone, and
// serves both rules and every size of board.
func (g *gomoku) Network() *nnue.Network { return network() }

// Evaluate implements [games.Evaluator].
func (g *gomoku) Evaluate() games.Score { return network().Evaluate(g) }
