package alphabeta

import (
	"time"

	"github.com/boyi-engine/boyi/games"
)

// report hands the caller the result so far.
func (j *job) report() {
	if j.request.Progress != nil {
		j.request.Progress(j.result())
	}
}

func (j *job) result() Result {
	w := j.main()
	result := Result{
		Lines:         make([]Line, max(j.wanted, 1)),
		Depth:         j.depth,
		SelDepth:      w.selDepth - framesBelowRoot,
		Nodes:         j.nodes.Load() + w.nodes - w.published,
		TablebaseHits: j.tablebaseHits.Load(),
	}
	if len(j.root) == 0 {
		result.Lines[0] = j.lineWithoutMoves()
	}
	for i := range j.wanted {
		result.Lines[i] = j.line(i)
	}
	if best := result.Lines[0]; best.Exact && len(j.root) > 0 {
		plies, _ := best.Plies()
		result.Depth = max(result.Depth, plies, len(best.Moves))
	}
	result.SelDepth = max(result.SelDepth, result.Depth)
	result.Elapsed = time.Since(j.started)
	return result
}

func (j *job) lineWithoutMoves() Line {
	outcome := j.main().game.Outcome()
	if outcome == games.Ongoing {
		return Line{Score: j.staticScore(), AtLeast: -games.Won, AtMost: games.Won}
	}
	score := outcome.Score()
	return Line{Score: score, AtLeast: score, AtMost: score, Proved: outcome, Exact: true, HasMate: outcome != games.Draw}
}

func (j *job) staticScore() games.Score {
	if !j.prepared {
		return 0
	}
	if j.static == noEval {
		j.static = j.main().evaluate()
	}
	return j.static
}

// line describes root[i], and claims no more than is proved.
func (j *job) line(i int) Line {
	r := &j.root[i]
	line := Line{Moves: append(append(make([]games.Move, 0, 1+len(r.line)), r.move), r.line...), Score: r.score}
	lo, hi := r.lo, r.hi
	if i == 0 {
		// The first line speaks for the position, which any move may improve.
		for k := range j.root {
			hi = max(hi, j.root[k].hi)
		}
		if j.cut {
			hi = max(hi, j.known.hi)
		}
	}
	line.AtLeast, line.AtMost = lo, hi
	switch {
	case lo >= games.Winning:
		line.Proved = games.Win
	case hi <= -games.Winning:
		line.Proved = games.Loss
	case lo == 0 && hi == 0:
		line.Proved = games.Draw
	}
	line.Exact = lo == hi && lo != games.Winning && lo != -games.Winning
	switch {
	case line.Exact:
		line.Score = lo
		if !r.lineIsProved && r.score != lo || j.request.FirstMoveOnly && j.main().turner == nil {
			line.Moves = line.Moves[:1]
		}
	case i == 0 && j.cut && r.score != noEval && r.value() <= -games.Winning:
		line.Score = min(-games.MaxEval, max(hi, -games.Winning)) // A move that was not listed may hold out longer.
	case line.Proved != games.Ongoing && (r.score == noEval || !r.score.Decisive() || r.score != r.value()):
		line.Score = clamp(line.Proved.Score(), -games.Winning, games.Winning)
	case r.score == noEval:
		line.Score = clamp(clamp(min(j.staticScore(), r.ceiling), lo, hi), -games.MaxEval, games.MaxEval)
	default:
		line.Score = clamp(r.score, lo, hi)
	}
	line.Score = r.heedTablebase(line.Score)
	if j.countMate(&line); j.playingOn {
		line.Proved, line.Exact, line.AtLeast, line.AtMost = games.Ongoing, false, -games.Won, games.Won
	}
	return line
}

// countMate turns a distance in plies into the winner's moves.
func (j *job) countMate(line *Line) {
	w := j.main()
	plies, ok := line.Score.Plies()
	if !ok {
		return
	}
	// A score clamped to a proved bound can match a line's length by chance.
	whole := len(line.Moves) == plies && (w.tactical == nil || w.endsGame(line.Moves))
	switch {
	case j.traits.WholeMates && !whole && (!line.Exact || !j.request.FirstMoveOnly):
		if line.Exact {
			return
		}
		limit := games.MaxEval
		if line.Proved != games.Ongoing {
			limit = games.Winning
		}
		line.Score = clamp(line.Score, -limit, limit)
	case w.turner == nil && line.Score > 0:
		line.Mate, line.HasMate = (plies+1)/2, true
	case w.turner == nil:
		// Where a move can lose by itself, the winner may have none to make.
		line.Mate, line.HasMate = -max(plies/2, 1), true
	case whole:
		line.Mate, line.HasMate = max(w.movesBy(line.Score > 0, line.Moves), 1), true
		if line.Score < 0 {
			line.Mate = -line.Mate
		}
	}
}

// endsGame reports whether line ends in a win or a loss.
func (w *worker) endsGame(line []games.Move) bool {
	for _, m := range line {
		w.game.Play(m)
	}
	outcome := w.game.Outcome()
	games.TakeBack(w.game, line)
	return outcome == games.Win || outcome == games.Loss
}

// movesBy counts the moves in line that the side to move makes, or else its opponent.
func (w *worker) movesBy(mover bool, line []games.Move) (moves int) {
	side := w.turner.Turn()
	for _, m := range line {
		moves += count((w.turner.Turn() == side) == mover)
		w.game.Play(m)
	}
	games.TakeBack(w.game, line)
	return moves
}
