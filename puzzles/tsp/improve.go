package tsp

import (
	"math/rand/v2"
	"slices"
)

// improver finds a short tour, with no proof, by iterated local search: 2-opt and
// 3-opt moves among neighbours until none helps, and then a double-bridge kick.
type improver struct {
	*space
	ring
	near [][]neighbour
	// cost is the distance, but makes a pinned leg too good to give up.
	cost func(from, to int) float64
	// unsettled are the cities whose legs may be worth cutting; waiting marks them.
	unsettled []int
	waiting   []bool
	// gain is what the changes since the last kick have saved.
	gain float64
	// least is the least gain that is more than a rounding error.
	least float64
	rng   *rand.Rand
}

// newImprover starts from the tour that always goes to the nearest city left.
func newImprover(s *space, root *region) *improver {
	m := &improver{space: s, near: s.neighbours(root), cost: s.distance, waiting: make([]bool, s.size), least: 1e-13 * s.longest, rng: rand.New(rand.NewPCG(0, 0))}
	if s.pinned {
		bonus := -float64(s.size+8)*s.longest - 1
		m.least = -1e-13 * bonus
		m.cost = func(from, to int) float64 {
			if from+to == 1 && (from == 0 || s.symmetric) {
				return bonus
			}
			return s.distance(from, to)
		}
	}
	tour := m.nearestFirst()
	m.ring = newRing(tour)
	m.unsettle(tour...)
	return m
}

func (m *improver) nearestFirst() []int {
	// The cities to come are kept after the tour so far.
	tour, position := numbers(m.size), numbers(m.size)
	for i := 1; i < len(tour); i++ {
		from, to := tour[i-1], tour[i]
		if at := slices.IndexFunc(m.near[from], func(n neighbour) bool { return position[n.city] >= i }); at >= 0 {
			to = m.near[from][at].city
		} else {
			least := m.distance(from, to)
			for _, other := range tour[i:] {
				if d := m.distance(from, other); d < least {
					least, to = d, other
				}
			}
		}
		if i > 1 || !m.pinned {
			j := position[to]
			tour[i], tour[j], position[to], position[tour[i]] = to, tour[i], i, j
		}
	}
	return tour
}

// improve settles the tour, and then tries so many kicks, unless ended reports
// true first. It returns the number that it tried.
func (m *improver) improve(kicks int64, ended func() bool) (tried int64) {
	for m.settle(ended); tried < kicks && m.size >= 8 && !ended(); tried++ {
		m.gain = 0
		m.keep()
		m.kick()
		if m.settle(ended); m.gain < 0 {
			m.revert()
		}
	}
	return tried
}

// best returns the tour from city 0.
func (m *improver) best() []int {
	if m.pinned && m.next(0) != 1 {
		m.backwards = !m.backwards
	}
	return m.tour()
}

func (m *improver) unsettle(cities ...int) {
	for _, city := range cities {
		if !m.waiting[city] {
			m.waiting[city], m.unsettled = true, append(m.unsettled, city)
		}
	}
}

// kick makes a double bridge, which no single move undoes, among cities near each other.
func (m *improver) kick() {
	const walk = 10
	var cuts [4]int
	cuts[0] = m.rng.IntN(m.size)
	for i := 1; i < len(cuts); i++ {
		city := cuts[i-1]
		for range walk {
			city = m.near[city][m.rng.IntN(len(m.near[city]))].city
		}
		for slices.Contains(cuts[:i], city) {
			city = m.next(city)
		}
		cuts[i] = city
	}
	slices.SortFunc(cuts[1:], func(a, b int) int { return m.legs(cuts[0], a) - m.legs(cuts[0], b) })
	var after [4]int
	for i, city := range cuts {
		after[i] = m.next(city)
	}
	for i, city := range cuts {
		m.gain += m.cost(city, after[i]) - m.cost(city, after[(i+2)%4])
		m.unsettle(city, after[i])
	}
	for i := range 3 {
		m.reverse(after[i], cuts[i+1])
	}
	m.reverse(cuts[1], after[2])
}

func (m *improver) settle(ended func() bool) {
	for next := 0; next < len(m.unsettled); next++ { //nolint:intrange // Moves add to the list.
		city := m.unsettled[next]
		m.waiting[city] = false
		if next%256 == 255 && ended() {
			for _, city := range m.unsettled {
				m.waiting[city] = false
			}
			break
		}
		if !m.move(city) && m.symmetric {
			m.backwards = !m.backwards
			m.move(city)
		}
	}
	m.unsettled = m.unsettled[:0]
}

// move makes the first move that shortens the tour by going from a to a
// neighbour c, instead of to the next city b, and reports whether there is one.
func (m *improver) move(a int) bool {
	b := m.next(a)
	given := m.cost(a, b)
	for _, c := range m.near[a] {
		if c.distance >= given {
			break
		}
		if gain := given - c.distance; c.city != b && (m.symmetric && m.twist(a, b, c.city, gain) || m.splice(a, b, c.city, gain)) {
			return true
		}
	}
	return false
}

// accept reports whether a move gains enough, and if so unsettles its cities.
func (m *improver) accept(gain float64, cities ...int) bool {
	if gain <= m.least {
		return false
	}
	m.gain += gain
	m.unsettle(cities...)
	return true
}

// twist cuts the leg from c to d. Joining b to d is 2-opt; or d goes to a
// neighbour e, whose leg to f is cut instead.
func (m *improver) twist(a, b, c int, gain float64) bool {
	d := m.next(c)
	gain += m.cost(c, d)
	if d != a && m.accept(gain-m.cost(b, d), a, b, c, d) {
		m.reverse(b, c)
		return true
	}
	for _, n := range m.near[d] {
		if n.distance >= gain {
			break
		}
		e, f := n.city, m.previous(n.city)
		if m.passes(b, e, c) {
			f = m.next(e)
		}
		if e != b && e != c && f != d && m.accept(gain-n.distance+m.cost(e, f)-m.cost(f, b), a, b, c, d, e, f) {
			m.reverse(b, c)
			m.reverse(d, f)
			return true
		}
	}
	return false
}

// splice cuts the leg from d to c, and puts the stretch from b to d beside a
// neighbour e of d. Before e, the stretch keeps its direction.
func (m *improver) splice(a, b, c int, gain float64) bool {
	d := m.previous(c)
	gain += m.cost(d, c)
	for _, n := range m.near[d] {
		e := n.city
		if n.distance >= gain {
			break
		}
		if !m.passes(c, e, a) {
			continue
		}
		if f := m.previous(e); e != c && m.accept(gain-n.distance+m.cost(f, e)-m.cost(f, b), a, b, c, d, e, f) {
			m.reverse(b, f)
			m.reverse(f, c)
			m.reverse(d, b)
			return true
		}
		if f := m.next(e); m.symmetric && e != a && m.accept(gain-n.distance+m.cost(e, f)-m.cost(b, f), a, b, c, d, e, f) {
			m.reverse(b, e)
			m.reverse(e, c)
			return true
		}
	}
	return false
}
