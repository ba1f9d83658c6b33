package tsp

import (
	"slices"
	"unsafe"
)

// tours is the set of tours that take some links, and otherwise only open ones.
// It is a goal if it is one tour.
type tours struct {
	taken, open []link
	// bound is a length that none of them falls short of, as tolls show.
	bound float64
	tolls []float64
	// disputed are the open links that its successors differ in.
	disputed []link
	goal     bool
}

func (t *tours) bytes() int64 {
	return 2 * int64(int(unsafe.Sizeof(*t))+2*(cap(t.taken)+cap(t.open))+8*cap(t.tolls))
}

func (t *tours) degrees() (degrees [maxNodes]int8) {
	for _, l := range t.taken {
		degrees[l.a]++
		degrees[l.b]++
	}
	return degrees
}

// deduce takes and drops the open links that leave no choice, as each node has
// two. It reports false if some node cannot.
func (t *tours) deduce(nodes int) bool {
	for before := -1; before != len(t.open); {
		before = len(t.open)
		taken := t.degrees()
		var possible [maxNodes]int16
		for _, l := range t.open {
			possible[l.a]++
			possible[l.b]++
		}
		for node := range nodes {
			if possible[node] += int16(taken[node]); taken[node] > 2 || possible[node] < 2 {
				return false
			}
		}
		t.open = slices.DeleteFunc(t.open, func(l link) bool {
			full, needed := taken[l.a] == 2 || taken[l.b] == 2, possible[l.a] == 2 || possible[l.b] == 2
			if needed && !full {
				t.taken = append(t.taken, l)
				taken[l.a]++
				taken[l.b]++
			}
			return needed || full
		})
	}
	return true
}
