package tsp

import (
	"math/rand/v2"
	"slices"
)

// improver finds a short tour, with no proof, by iterated local search. A cut
// at position i of the tour takes out the leg from there to the next.
type improver struct {
	*errand
	tour, position []int
	// unsettled are the cities whose legs may be worth cutting.
	unsettled []int
	// least is the least gain that is more than a rounding error.
	least float64
}

// shortTour returns the best tour that it finds before ended reports true.
func (e *errand) shortTour(ended func() bool) []int {
	n := len(e.distance)
	s := &improver{errand: e, tour: make([]int, n), position: make([]int, n)}
	for i := range s.tour {
		s.tour[i] = i
	}
	s.least, s.unsettled = 1e-13*e.longest, slices.Clone(s.tour)
	s.place(0, n)
	s.settle()
	best, bestLength := slices.Clone(s.tour), e.length(s.tour)
	rng := rand.New(rand.NewPCG(0, 0))
	for kicks := n * n / 8; kicks > 0 && n-e.pinned >= 4 && !ended(); kicks-- {
		s.kick(rng)
		s.settle()
		if length := e.length(s.tour); length <= bestLength {
			bestLength = length
			copy(best, s.tour)
		} else {
			copy(s.tour, best)
			s.place(0, n)
		}
	}
	return best
}

func (s *improver) place(first, end int) {
	for i := first; i < end; i++ {
		s.position[s.tour[i]] = i
	}
}

func (s *improver) next(i int) int {
	if i++; i < len(s.tour) {
		return i
	}
	return 0
}

func (s *improver) unsettle(cuts ...int) {
	for _, i := range cuts {
		s.unsettled = append(s.unsettled, s.tour[i], s.tour[s.next(i)])
	}
}

// rearrange reverses the order of the stretches between cuts, which are sorted,
// and keeps the direction of each.
func (s *improver) rearrange(cuts ...int) {
	s.unsettle(cuts...)
	for i, cut := range cuts[1:] {
		slices.Reverse(s.tour[cuts[i]+1 : cut+1])
	}
	s.reverse(cuts[0], cuts[len(cuts)-1])
}

func (s *improver) reverse(i, j int) {
	slices.Reverse(s.tour[i+1 : j+1])
	s.place(i+1, j+1)
}

// kick makes a double bridge, which no single improvement undoes.
func (s *improver) kick(rng *rand.Rand) {
	var cuts [4]int
	for i := range cuts {
		cuts[i] = s.pinned + rng.IntN(len(s.tour)-s.pinned)
	}
	slices.Sort(cuts[:])
	s.rearrange(cuts[:]...)
}

func (s *improver) settle() {
	for len(s.unsettled) > 0 {
		i := s.position[s.unsettled[len(s.unsettled)-1]]
		if i < s.pinned || !s.uncross(i) && !s.exchange(i) {
			s.unsettled = s.unsettled[:len(s.unsettled)-1]
		}
	}
}

// uncross shortens the tour by travelling a stretch beside cut i backwards, if it can.
func (s *improver) uncross(i int) bool {
	d, a, afterA := s.distance, s.tour[i], s.tour[s.next(i)]
	for j := s.pinned; j < len(s.tour) && s.symmetric; j++ {
		b, afterB := s.tour[j], s.tour[s.next(j)]
		if d[a][afterA]+d[b][afterB]-d[a][b]-d[afterA][afterB] > s.least && i != j {
			s.unsettle(i, j)
			s.reverse(min(i, j), max(i, j))
			return true
		}
	}
	return false
}

// exchange shortens the tour by swapping the two stretches after cut i, if it can.
func (s *improver) exchange(i int) bool {
	d, a, afterA := s.distance, s.tour[i], s.tour[s.next(i)]
	for j := s.next(i); s.next(j) != i && j != i; j = s.next(j) {
		b, afterB := s.tour[j], s.tour[s.next(j)]
		gain := d[a][afterA] - d[a][afterB]
		if gain <= 0 || j < s.pinned {
			continue
		}
		for k := s.next(j); k != i; k = s.next(k) {
			c, afterC := s.tour[k], s.tour[s.next(k)]
			if gain+d[b][afterB]-d[b][afterC]+d[c][afterC]-d[c][afterA] > s.least && k >= s.pinned {
				cuts := []int{i, j, k}
				slices.Sort(cuts)
				s.rearrange(cuts...)
				return true
			}
		}
	}
	return false
}
