package alphabeta

import (
	"math/bits"
	"slices"

	"github.com/boyi-engine/boyi/games"
)

const (
	historyColumns = 1 << games.HistoryBits
	// maxHistory bounds one counter, and is the scale of all margins on them.
	maxHistory = 1 << 14
	// maxTried is how many failed moves a node remembers, to blame them.
	maxTried = 32

	// A row holds a counter for each move. Each side has rows of butterfly
	// history, by a quiet move's exposure or else the rest of its bits; of capture
	// history, by the victim; and of continuation history, by a move that came before.
	foldedRows       = 64
	butterflyRows    = 0
	captureRows      = butterflyRows + 2*foldedRows
	continuationRows = captureRows + 2*foldedRows
)

// historyRow is as long as the moves so far need, and 0 beyond.
type historyRow []int16

func (r historyRow) of(m games.Move) int32 {
	if column := int(m % historyColumns); column < len(r) {
		return int32(r[column])
	}
	return 0
}

// history counts how often moves caused a cutoff. It grows with use, so a game
// with few moves takes little memory.
type history struct {
	rows []historyRow
	// written lists the rows in use, so that a short search is cheap to forget.
	written []int
}

func (h *history) row(row int) historyRow {
	if row < len(h.rows) {
		return h.rows[row]
	}
	return nil
}

func (h *history) clear() {
	for _, row := range h.written {
		h.rows[row] = h.rows[row][:0]
	}
	h.written = h.written[:0]
}

func (h *history) adjust(row int, m games.Move, bonus int) {
	column := int(m % historyColumns)
	if column >= len(h.row(row)) {
		h.grow(row, column)
	}
	gravitate(&h.rows[row][column], bonus, maxHistory)
}

func (h *history) grow(row, column int) {
	if row >= len(h.rows) {
		h.rows = append(h.rows, make([]historyRow, row+1-len(h.rows))...)
	}
	if len(h.rows[row]) == 0 {
		h.written = append(h.written, row)
	}
	old, size := len(h.rows[row]), 1<<bits.Len(uint(column)|63)
	h.rows[row] = slices.Grow(h.rows[row], size-old)[:size]
	clear(h.rows[row][old:])
}

// gravitate moves a counter by bonus, less as it nears its limit, so that old
// lessons fade.
func gravitate(counter *int16, bonus, limit int) {
	*counter += int16(bonus - int(*counter)*max(bonus, -bonus)/limit)
}

func foldedRow(m games.Move, side uint8) int {
	rest := m >> games.HistoryBits
	return int(side)*foldedRows + int((rest^rest>>6^rest>>12)%foldedRows)
}

func (w *worker) butterflyRow(m games.Move) int {
	side := w.frames[w.ply].side
	if w.exposer == nil {
		return butterflyRows + foldedRow(m, side)
	}
	w.nextMove[0] = m
	w.exposer.Exposures(w.nextMove[:], w.nextExposure[:])
	return butterflyRows + int(side)*foldedRows + int(w.nextExposure[0]%foldedRows)
}

func (w *worker) captureRow(m games.Move) int {
	side := w.frames[w.ply].side
	if w.capturer == nil {
		return captureRows + foldedRow(m, side)
	}
	return captureRows + int(side)*foldedRows + int(w.capturer.Victim(m)%foldedRows)
}

// continuationRow is the row for moves at ply that follow the one made back plies before.
func (w *worker) continuationRow(ply, back int) int {
	before := &w.frames[max(ply-back, 0)]
	// Adding 1 gives NoMove the first row, not the last, so a game of small moves needs few.
	return continuationRows + int((before.played+1)%historyColumns)<<2 + int(before.side<<1|w.frames[ply].side)
}

// continuations returns the rows for moves that follow those made one, two and four plies before.
func (w *worker) continuations() (counter, followUp, far historyRow) {
	if !w.selective {
		return nil, nil, nil
	}
	h := &w.history
	if w.params.FarHistory > 0 {
		far = h.row(w.continuationRow(w.ply, 4))
	}
	return h.row(w.continuationRow(w.ply, 1)), h.row(w.continuationRow(w.ply, 2)), far
}

// addQuietHistory adds to ranks what has been learned about quiet moves.
func (w *worker) addQuietHistory(moves []games.Move, ranks []int32) {
	h, f := &w.history, &w.frames[w.ply]
	counter, followUp, far := w.continuations()
	first := butterflyRows + foldedRow(0, f.side)
	ranks = ranks[:len(moves)]
	if w.exposer != nil {
		exposures := f.exposures[:len(moves)]
		w.exposer.Exposures(moves, exposures)
		for i, m := range moves {
			ranks[i] += h.row(first+int(exposures[i]%foldedRows)).of(m) + counter.of(m) + followUp.of(m) + far.of(m)/2
		}
		return
	}
	// In most games all moves are small, and so in one row.
	usual := h.row(first)
	for i, m := range moves {
		butterfly := usual
		if m >= historyColumns {
			butterfly = h.row(butterflyRows + foldedRow(m, f.side))
		}
		ranks[i] += butterfly.of(m) + counter.of(m) + followUp.of(m) + far.of(m)/2
	}
}

func (w *worker) quietHistory(m games.Move) int {
	counter, followUp, far := w.continuations()
	return int(w.history.row(w.butterflyRow(m)).of(m) + counter.of(m) + followUp.of(m) + far.of(m)/2)
}

func (w *worker) captureHistory(m games.Move) int32 { return w.history.row(w.captureRow(m)).of(m) }

func (w *worker) historyBonus(depth int) int {
	return min(w.params.HistoryBonus*(5*depth-2)/5, w.params.MaxHistoryBonus)
}

// creditCutoff rewards the move that caused a cutoff, and blames those tried in
// vain before it. A noisy move's success says nothing against quiet ones.
func (w *worker) creditCutoff(best games.Move, tried []games.Move, depth int) {
	bonus := w.historyBonus(depth)
	bestIsQuiet := !w.noisy(best)
	if bestIsQuiet {
		w.frames[w.ply].killer = best
		w.creditQuiet(w.ply, w.butterflyRow(best), best, bonus)
	} else {
		w.history.adjust(w.captureRow(best), best, bonus)
	}
	malus := -bonus * w.params.HistoryMalus / 100
	for _, m := range tried {
		if w.noisy(m) {
			w.history.adjust(w.captureRow(m), m, malus)
		} else if bestIsQuiet {
			w.creditQuiet(w.ply, w.butterflyRow(m), m, malus)
		}
	}
}

// creditTableCutoff rewards a quiet move whose cutoff the table repeats.
func (w *worker) creditTableCutoff(n *node) {
	if w.selective && w.distinctKeys && n.stored.score() >= n.beta {
		if m := w.tableMove(n.stored); m != games.NoMove && !w.noisy(m) {
			w.creditQuiet(w.ply, w.butterflyRow(m), m, w.historyBonus(n.depth)/2)
		}
	}
}

// creditFailLow rewards the quiet move that led here, since it was expected to
// be refuted and was not.
func (w *worker) creditFailLow(depth int) {
	if before := &w.frames[w.ply-1]; before.played != games.NoMove && !before.noisy {
		w.creditQuiet(w.ply-1, before.butterfly, before.played, min(w.params.FailLowBonus*depth, w.params.MaxHistoryBonus))
	}
}

// creditGain rewards the quiet move that led here by what it added to the evaluation.
func (w *worker) creditGain(gain games.Score) {
	// Any move hands the other side the turn, which is worth about tempo.
	const tempo, most = 30, 100
	if before := &w.frames[w.ply-1]; !before.noisy {
		w.history.adjust(before.butterfly, before.played, int(clamp(gain+tempo, -most, most))*w.params.GainBonus)
	}
}

func (w *worker) creditQuiet(ply, butterfly int, m games.Move, bonus int) {
	w.history.adjust(butterfly, m, bonus)
	if w.selective {
		w.history.adjust(w.continuationRow(ply, 1), m, bonus)
		w.history.adjust(w.continuationRow(ply, 2), m, bonus)
		if share := w.params.FarHistory; share > 0 {
			w.history.adjust(w.continuationRow(ply, 4), m, bonus*share/100)
		}
	}
}
