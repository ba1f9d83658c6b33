package train

import (
	"math/rand/v2"

	"github.com/boyi-engine/boyi/eval"
	"github.com/boyi-engine/boyi/games"
)

// replayer turns stored games back into samples.
type replayer struct {
	*subject
	random  *rand.Rand
	imitate bool

	// start is a game at its start, which is quicker to wind back than to set up again.
	start       games.Game
	reader      reader
	sample      sample
	moves, line []games.Move
}

// begin returns a game at the start of game, for the reader to follow.
func (r *replayer) begin(game labelledGame) games.Game {
	if r.start == nil {
		r.start, r.reader.shape = r.spec.Start(), r.inputs.Shape(0)
	}
	g := r.start
	if game.start != "" {
		g, _ = startOf(r.spec, game.start) // Labelling has read it.
	}
	r.reader.Attach(g)
	return g
}

// rewind takes back the plies of game that were played since begin.
func (r *replayer) rewind(game labelledGame, played int) {
	for i := played - 1; i >= 0 && game.start == ""; i-- {
		r.start.Undo(game.plies[i].move)
	}
}

// replay passes visit the positions of game from one ply up to another.
func (r *replayer) replay(game labelledGame, from, to int, visit func(*sample)) {
	g, played := r.begin(game), 0
	defer func() { r.rewind(game, played) }()
	for i := from; i < to; i++ {
		if r.sample.target = game.plies[i].target; r.sample.target < 0 && !r.imitate {
			continue
		}
		for ; played < i; played++ {
			g.Play(game.plies[played].move)
		}
		if !r.imitate || r.stray(g) {
			r.sample.read(&r.reader, games.TurnOf(g, i+len(r.line)))
			visit(&r.sample)
		}
		games.TakeBack(g, r.line)
		r.line = r.line[:0]
	}
}

// stray plays a few random moves, as a search would, and takes the game's
// evaluation there as the target. It reports whether that can be trusted.
func (r *replayer) stray(g games.Game) bool {
	tactical, _ := g.(games.Tactical)
	for range 1 + r.random.IntN(4) {
		r.moves = r.moves[:0]
		if tactical != nil && r.random.IntN(3) == 0 {
			r.moves = tactical.NoisyMoves(r.moves)
		}
		if len(r.moves) == 0 {
			r.moves = g.Moves(r.moves)
		}
		if len(r.moves) == 0 {
			return false
		}
		m := r.moves[r.random.IntN(len(r.moves))]
		g.Play(m)
		r.line = append(r.line, m)
	}
	if tactical != nil && tactical.InCheck() || g.Outcome() != games.Ongoing {
		return false
	}
	r.sample.target = float32(eval.Expectation(g.(games.Evaluator).Evaluate()))
	return true
}
