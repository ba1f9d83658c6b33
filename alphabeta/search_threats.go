package alphabeta

import "github.com/boyi-engine/boyi/games"

// winsByThreats is threat-space search: it tries sequences of threats, each with
// its one answer, and evaluates nothing. If it finds a win that beats alpha, it
// sets score and the frame's line. A shorter win may exist.
func (w *worker) winsByThreats(alpha games.Score, score *games.Score) bool {
	if win := w.threaten(games.NoMove, w.params.ThreatSequenceDepth); win >= games.Winning && win > alpha {
		*score = win
		return true
	}
	w.frames[w.ply].line = w.frames[w.ply].line[:0]
	return false
}

// threaten returns the score of a win by up to depth threats that follow up
// last, or else 0.
func (w *worker) threaten(last games.Move, depth int) games.Score {
	f := &w.frames[w.ply]
	if depth == 0 || w.height()+2 > w.maxHeight {
		return 0
	}
	threats := w.threatener.Threats(last, f.moves[:0])
	if len(threats) == 0 || !w.hold(f, threats) {
		return 0
	}
	for _, m := range threats {
		var score games.Score
		if again := w.play(m); !again && w.visit() {
			score = (-w.answerThreat(m, depth)).Earlier()
		}
		if w.undo(m); score >= games.Winning {
			f.line = append(append(f.line[:0], m), w.frames[w.ply+1].line...)
			return score
		}
	}
	return 0
}

// answerThreat returns the score of a loss that follows from threat, or else 0.
func (w *worker) answerThreat(threat games.Move, depth int) (score games.Score) {
	f, child := &w.frames[w.ply], &w.frames[w.ply+1]
	f.line, child.line = f.line[:0], child.line[:0]
	if lo, hi := w.plainBounds(); lo >= 0 || hi <= -games.Winning {
		return min(hi, 0)
	}
	answers := w.candidates(f.moves[:0])
	if len(answers) != 1 || !w.hold(f, answers) {
		return 0
	}
	m := answers[0]
	if again := w.play(m); !again && w.visit() && (w.drawRules == nil || !w.drawRules.Drawn(w.height())) {
		lo, hi := w.plainBounds()
		if lo < games.Winning && hi >= games.Winning {
			lo = w.threaten(threat, depth-1)
		}
		if lo >= games.Winning {
			score, f.line = (-lo).Earlier(), append(append(f.line, m), child.line...)
		}
	}
	w.undo(m)
	return score
}
