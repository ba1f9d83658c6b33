package alphabeta

import "github.com/boyi-engine/boyi/games"

// Correction history remembers by how much searches have disagreed with the
// static evaluation in positions of the same structure, and adds that to it.
const (
	correctionBits = 13
	maxCorrection  = 1024
	// The last table is for the two moves that led to the position.
	correctionTables = games.StructureKeys + 1
)

type corrections struct {
	counters [correctionTables][1 << correctionBits]int16
	written  bool
}

func (c *corrections) clear() {
	if c != nil && c.written {
		*c = corrections{}
	}
}

// corrected returns the static evaluation with its correction, and notes in the
// frame which counters that came from.
func (w *worker) corrected(static games.Score) games.Score {
	if w.structured == nil {
		return static
	}
	f := &w.frames[w.ply]
	a, b, c := w.structured.Structure()
	moves := uint64(w.frames[w.ply-1].played%historyColumns)<<16 | uint64(w.frames[w.ply-2].played%historyColumns)
	sum := 0
	for i, key := range [correctionTables]uint64{a, b, c, moves} {
		at := uint16(hashOf(key)>>(64-correctionBits)) ^ uint16(f.side)
		f.correctedBy[i] = at
		sum += int(w.corrections.counters[i][at%(1<<correctionBits)])
	}
	return clamp(static+games.Score(sum*w.params.CorrectionWeight/maxCorrection), -games.MaxEval, games.MaxEval)
}

// learnCorrection moves the position's counters towards a search's score, if
// its bound shows that the evaluation was off.
func (w *worker) learnCorrection(score games.Score, b bound, depth int) {
	f := &w.frames[w.ply]
	if b == atLeast && score <= f.eval || b == atMost && score >= f.eval || score.Decisive() {
		return
	}
	bonus := min(max(int(score-f.eval)*depth/8, -maxCorrection/4), maxCorrection/4)
	for i, at := range f.correctedBy {
		gravitate(&w.corrections.counters[i][at%(1<<correctionBits)], bonus, maxCorrection)
	}
	w.corrections.written = true
}

// doubt is by how much n's evaluation was corrected, which says how little it can be trusted.
func (w *worker) doubt(n *node) games.Score {
	if n.inCheck || n.static == noEval {
		return 0
	}
	correction := w.frames[w.ply].eval - n.static
	return max(correction, -correction)
}
