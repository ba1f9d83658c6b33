package alphabeta

import (
	"slices"

	"github.com/boyi-engine/boyi/games"
)

// tablebaseWin is the score of a win that endgame tables give at the root. It
// is an estimate, since tables know no distance to the end; a nearer way into
// them scores higher.
const tablebaseWin = games.MaxEval - 1

func tablebaseScore(outcome games.Outcome, height int) games.Score {
	return outcome.Score() / games.Won * (tablebaseWin - games.Score(height))
}

// probeTablebase returns n's score if the endgame tables hold it.
func (w *worker) probeTablebase(n *node, hash uint64) (games.Score, bool) {
	outcome := w.tablebase.Probe(w.game)
	if outcome == games.Ongoing {
		return 0, false
	}
	w.job.tablebaseHits.Add(1)
	// A win may be worth a mate, and a loss as little.
	score, b := tablebaseScore(outcome, w.height()), exactly
	switch {
	case outcome == games.Win && n.beta >= games.Winning, outcome == games.Loss && n.alpha <= -games.Winning:
		if !n.principal {
			return 0, false
		}
	case outcome == games.Win:
		b = atLeast
	case outcome == games.Loss:
		b = atMost
	}
	// A probe costs more than a look-up, so the entry answers deeper searches too.
	w.storeEstimate(n, hash, games.NoMove, score, b, min(n.depth+6, MaxDepth))
	return score, true
}

// rankByTablebase keeps the root moves that the endgame tables rank highest, as
// many as lines are wanted. The search then only chooses among them, and looks
// for mates.
func (j *job) rankByTablebase() {
	if j.tablebase == nil {
		return
	}
	moves := make([]games.Move, len(j.root))
	for i := range j.root {
		moves[i] = j.root[i].move
	}
	values := j.tablebase.RankMoves(j.main().game, moves)
	if values == nil {
		return
	}
	j.tablebaseHits.Add(int64(len(values)))
	for i := range j.root {
		j.root[i].tableValue = values[i]
	}
	slices.SortStableFunc(j.root, func(a, b rootMove) int { return b.tableValue.Rank - a.tableValue.Rank })
	kept := j.wanted
	for kept < len(j.root) && j.root[kept].tableValue.Rank == j.root[0].tableValue.Rank {
		kept++
	}
	// A move that is left out may mate sooner.
	j.cut = j.cut || kept < len(j.root)
	j.root, j.tablebase, j.main().tablebase = j.root[:kept], nil, nil
}

// heedTablebase returns a root move's score in the light of what the tables say of it.
func (r *rootMove) heedTablebase(score games.Score) games.Score {
	if outcome := r.tableValue.Outcome; outcome != games.Ongoing && (outcome == games.Draw || !score.Decisive()) {
		return tablebaseScore(outcome, 0)
	}
	return score
}
