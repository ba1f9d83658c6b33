package alphabeta

import "github.com/boyi-engine/boyi/games"

const (
	historyColumns = 1 << games.HistoryBits
	// maxHistory bounds one counter, and is the scale of all margins on them.
	maxHistory = 1 << 14
	// maxTried is how many failed moves a node remembers, to blame them.
	maxTried = 32

	// A row holds a counter for each move. There are rows for each side: by
	// the rest of the move's bits, for quiet and for noisy moves, and by the
	// move that came before.
	foldedRows    = 64
	quietRows     = 0
	noisyRows     = quietRows + 2*foldedRows
	followingRows = noisyRows + 2*foldedRows
	allRows       = followingRows + 2*historyColumns
)

type historyRow [historyColumns]int16

// history counts how often moves caused a cutoff.
type history struct {
	rows []historyRow
	// written lists the rows in use, so that a short search is cheap to forget.
	written   []uint16
	isWritten [allRows]bool
}

func (h *history) reserve(following bool) {
	size := followingRows
	if following {
		size = allRows
	}
	if len(h.rows) != size {
		*h = history{rows: make([]historyRow, size), written: make([]uint16, 0, size)}
	}
}

func (h *history) clear() {
	for _, row := range h.written {
		h.rows[row], h.isWritten[row] = historyRow{}, false
	}
	h.written = h.written[:0]
}

// adjust moves a counter by bonus, less as it nears its bound, so that old
// lessons fade.
func (h *history) adjust(row int, m games.Move, bonus int) {
	if !h.isWritten[row] {
		h.isWritten[row] = true
		h.written = append(h.written, uint16(row))
	}
	counter := &h.rows[row][m%historyColumns]
	*counter += int16(bonus - int(*counter)*max(bonus, -bonus)/maxHistory)
}

func foldedRow(m games.Move, side uint8) int {
	rest := m >> games.HistoryBits
	return int(side)*foldedRows + int((rest^rest>>6^rest>>12)%foldedRows)
}

// followingRow is the row for replies to the move made back plies ago.
func (w *worker) followingRow(back int) int {
	return followingRows + int(w.frames[w.ply].side)*historyColumns + int(w.frames[w.ply-back].played%historyColumns)
}

// addQuietHistory adds to ranks what has been learned about quiet moves.
func (w *worker) addQuietHistory(moves []games.Move, ranks []int32) {
	rows, side := w.history.rows, w.frames[w.ply].side
	ranks = ranks[:len(moves)]
	if w.tactical == nil {
		for i, m := range moves {
			ranks[i] += int32(rows[quietRows+foldedRow(m, side)][m%historyColumns])
		}
		return
	}
	counter, followUp := &rows[w.followingRow(1)], &rows[w.followingRow(2)]
	for i, m := range moves {
		column := m % historyColumns
		ranks[i] += int32(rows[quietRows+foldedRow(m, side)][column]) + int32(counter[column]) + int32(followUp[column])
	}
}

func (w *worker) quietHistory(m games.Move) int {
	moves, ranks := [1]games.Move{m}, [1]int32{}
	w.addQuietHistory(moves[:], ranks[:])
	return int(ranks[0])
}

func (w *worker) noisyHistory(m games.Move) int32 {
	return int32(w.history.rows[noisyRows+foldedRow(m, w.frames[w.ply].side)][m%historyColumns])
}

// learn credits the move that caused a cutoff, and blames those tried in vain
// before it. A noisy move's success says nothing against quiet ones.
func (w *worker) learn(best games.Move, tried []games.Move, depth int) {
	bonus := min(220*depth-90, 2000)
	bestIsQuiet := !w.noisy(best)
	if bestIsQuiet {
		w.frames[w.ply].killer = best
	}
	w.credit(best, bestIsQuiet, bonus)
	for _, m := range tried {
		if quiet := !w.noisy(m); bestIsQuiet || !quiet {
			w.credit(m, quiet, -bonus)
		}
	}
}

func (w *worker) noisy(m games.Move) bool { return w.tactical != nil && w.tactical.Noisy(m) }

func (w *worker) credit(m games.Move, quiet bool, bonus int) {
	row := foldedRow(m, w.frames[w.ply].side)
	if !quiet {
		w.history.adjust(noisyRows+row, m, bonus)
		return
	}
	w.history.adjust(quietRows+row, m, bonus)
	if w.tactical != nil {
		w.history.adjust(w.followingRow(1), m, bonus)
		w.history.adjust(w.followingRow(2), m, bonus)
	}
}
