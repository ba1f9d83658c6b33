package train

import (
	"math/rand/v2"
	"slices"

	"github.com/boyi-engine/boyi/eval"
	"github.com/boyi-engine/boyi/games"
)

// replayer turns stored games back into samples.
type replayer struct {
	*subject
	random  *rand.Rand
	imitate bool

	// starts holds games at their starts, which are quicker to wind back than to set up again.
	starts      map[string]games.Game
	reader      reader
	sample      sample
	moves, line []games.Move
	// changes lead from the last sample to the position, and step is one move's part.
	changes, step [2]games.FeatureChange
}

// maxStarts is more than Chess960 has.
const maxStarts = 4096

// begin returns a game at the start of game, for the reader to follow. The caller
// must rewind it.
func (r *replayer) begin(game labelledGame) games.Game {
	g := r.starts[game.start]
	if g == nil {
		if len(r.starts)%maxStarts == 0 {
			r.starts, r.reader.shape = map[string]games.Game{}, r.inputs.Shape(0)
		}
		g, _ = startOf(r.spec, game.start) // Labelling has read it.
		r.starts[game.start] = g
	}
	r.reader.Attach(g)
	return g
}

// rewind takes back the plies that were played in g.
func rewind(g games.Game, played []labelledPly) {
	for _, ply := range slices.Backward(played) {
		g.Undo(ply.move)
	}
}

// replay passes visit the positions of game from one ply up to another. They
// must be visited as one run, since later ones may only say what has changed.
func (r *replayer) replay(game labelledGame, from, to int, visit func(*sample)) {
	g, played := r.begin(game), 0
	defer func() { rewind(g, game.plies[:played]) }()
	updater, updates := g.(games.FeatureUpdater)
	var changes *[2]games.FeatureChange
	for i := from; i < to; i++ {
		if r.sample.target = game.plies[i].target; r.sample.target < 0 && !r.imitate {
			continue
		}
		for ; played < i; played++ {
			if changes != nil {
				r.noteChanges(updater, game.plies[played].move)
			}
			g.Play(game.plies[played].move)
		}
		if !r.imitate || r.stray(g) {
			r.sample.read(&r.reader, games.TurnOf(g, i+len(r.line)), changes)
			visit(&r.sample)
		}
		if games.TakeBack(g, r.line); updates && !r.imitate {
			changes = emptied(&r.changes)
		}
		r.line = r.line[:0]
	}
}

func (r *replayer) noteChanges(updater games.FeatureUpdater, m games.Move) {
	updater.FeatureChanges(m, emptied(&r.step))
	for player := range r.changes {
		all, one := &r.changes[player], &r.step[player]
		all.Added, all.Removed, all.Refresh = append(all.Added, one.Added...), append(all.Removed, one.Removed...), all.Refresh || one.Refresh
	}
}

func emptied(changes *[2]games.FeatureChange) *[2]games.FeatureChange {
	changes[0].Reset()
	changes[1].Reset()
	return changes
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
