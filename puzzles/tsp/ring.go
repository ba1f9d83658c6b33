package tsp

// ring is a tour in an array, which can take back its changes.
type ring struct {
	order, position []int32
	// backwards says that travel goes down the array. Turning it over lets a
	// reversal move whichever part of the ring is shorter.
	backwards bool
	// changes are the reversals since keep, when travel was keptBackwards.
	changes       []stretch
	keptBackwards bool
}

// stretch is a run of positions, which may wrap round.
type stretch struct{ first, count int }

func newRing(tour []int) ring {
	r := ring{order: make([]int32, len(tour)), position: make([]int32, len(tour))}
	for i, city := range tour {
		r.order[i], r.position[city] = int32(city), int32(i)
	}
	return r
}

func (r *ring) beside(city int, down bool) int {
	at := int(r.position[city]) + 1
	if down {
		at += len(r.order) - 2
	}
	if at >= len(r.order) {
		at -= len(r.order)
	}
	return int(r.order[at])
}

func (r *ring) next(city int) int     { return r.beside(city, r.backwards) }
func (r *ring) previous(city int) int { return r.beside(city, !r.backwards) }

// legs returns how many lead from one city to another.
func (r *ring) legs(from, to int) int {
	n := int(r.position[to] - r.position[from])
	if r.backwards {
		n = -n
	}
	if n < 0 {
		n += len(r.order)
	}
	return n
}

// passes reports whether the way from one city to another includes via.
func (r *ring) passes(from, via, to int) bool { return r.legs(from, via) <= r.legs(from, to) }

// reverse turns round the way from one city to another.
func (r *ring) reverse(from, to int) {
	s := stretch{int(r.position[from]), r.legs(from, to) + 1}
	if r.backwards {
		s.first = int(r.position[to])
	}
	if 2*s.count > len(r.order) {
		s, r.backwards = stretch{(s.first + s.count) % len(r.order), len(r.order) - s.count}, !r.backwards
	}
	r.flip(s)
	r.changes = append(r.changes, s)
}

func (r *ring) flip(s stretch) {
	order, position := r.order, r.position
	i, j := s.first, (s.first+s.count+len(order)-1)%len(order)
	for swaps := s.count / 2; swaps > 0; swaps-- {
		a, b := order[j], order[i]
		order[i], order[j], position[a], position[b] = a, b, int32(i), int32(j)
		if i++; i == len(order) {
			i = 0
		}
		if j--; j < 0 {
			j = len(order) - 1
		}
	}
}

func (r *ring) keep() { r.changes, r.keptBackwards = r.changes[:0], r.backwards }

// revert takes back the changes since keep.
func (r *ring) revert() {
	for i := len(r.changes) - 1; i >= 0; i-- {
		r.flip(r.changes[i])
	}
	r.changes, r.backwards = r.changes[:0], r.keptBackwards
}

// tour lists the cities from city 0.
func (r *ring) tour() []int {
	tour := make([]int, len(r.order))
	for i := 1; i < len(tour); i++ {
		tour[i] = r.next(tour[i-1])
	}
	return tour
}
