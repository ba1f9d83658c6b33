package alphabeta

import "slices"

// ticket is a move's rank and index in one word, so that the greatest ticket is
// the best move, and among equals the first. The lowest bits are for the queue
// to note where the ticket stands.
type ticket int64

const (
	placeBits = 9
	indexBits = 27

	placeMask = 1<<placeBits - 1
	indexMask = 1<<indexBits - 1
)

func ticketOf(rank int32, index int) ticket {
	return ticket(rank)<<(indexBits+placeBits) | ticket(indexMask-index)<<placeBits
}

func (t ticket) rank() int32         { return int32(t >> (indexBits + placeBits)) }
func (t ticket) index() int          { return int(^t >> placeBits & indexMask) }
func (t ticket) at(place int) ticket { return t&^placeMask | ticket(place) }

// queue hands out tickets, best first. Most nodes want only the first few, so
// only a very long queue is sorted.
type queue []ticket

const (
	shortQueue = 8
	longQueue  = placeMask + 1
)

// ready must be called before pop, and after any other change.
func (q queue) ready() queue {
	if len(q) > shortQueue {
		q.notePlaces()
	}
	return q
}

func (q queue) notePlaces() {
	if len(q) > longQueue {
		slices.Sort(q)
		q = q[:longQueue]
	}
	for i, t := range q {
		q[i] = t.at(i)
	}
}

// pop returns the best ticket and the rest, leaving the place after them free.
// No comparison of tickets compiles to a branch.
func (q queue) pop() (ticket, queue) {
	last := len(q) - 1
	best := q[last]
	switch {
	case last < shortQueue:
		for i, t := range q[:last] {
			q[i], best = min(t, best), max(t, best)
		}
	case last < longQueue:
		a, b, c := q[last-1], q[last-2], q[last-3]
		for rest := q; len(rest) > 4; rest = rest[4:] {
			a, b, c, best = max(a, rest[0]), max(b, rest[1]), max(c, rest[2]), max(best, rest[3])
		}
		best = max(a, b, c, best)
		place := int(best & placeMask)
		q[place] = q[last].at(place)
	}
	return best, q[:last]
}
