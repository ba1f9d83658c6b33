package tsp

import (
	"cmp"
	"math"
	"slices"
)

// arc is an open link, its cost, and the groups of nodes that it would join.
type arc struct {
	cost float64
	link
	from, to uint8
}

// forest finds the cheapest 1-tree of a set of tours: a spanning tree of the
// nodes but 0, and two links to 0. Every tour is such a tree.
type forest struct {
	*errand
	// Links that are taken join nodes into groups, and count towards the
	// length and each node's degree.
	takenLength float64
	takenDegree [maxNodes]int8
	groups      int
	// inner and home are the open links that avoid node 0, and that end there.
	inner, home []arc

	// chosen are the open links of the last tree, with their tolls; the last
	// atHome of them end at 0. excess is each node's degree less 2.
	chosen []arc
	atHome int
	excess [maxNodes]int16
	work   []arc
}

// partition is a union-find structure.
type partition [maxNodes]uint8

func singletons(n int) (p partition) {
	for i := range n {
		p[i] = uint8(i)
	}
	return p
}

func (p *partition) find(n uint8) uint8 {
	for p[n] != n {
		p[n], n = p[p[n]], p[n]
	}
	return n
}

// renumber numbers the parts of the first n elements from 0, and counts them.
func (p *partition) renumber(n int) (part partition, parts int) {
	for i := range n {
		if p[i] == uint8(i) {
			part[i] = uint8(parts)
			parts++
		}
	}
	for i := range n {
		part[i] = part[p.find(uint8(i))]
	}
	return part, parts
}

// load prepares for the trees of t, and reports false if its taken links form a
// ring that leaves 0 out.
func (f *forest) load(t *tours) bool {
	joined := singletons(f.nodes())
	f.takenLength, f.takenDegree = 0, t.degrees()
	for _, l := range t.taken {
		f.takenLength += f.lengthOf(l)
		if l.a == 0 || l.b == 0 {
			continue
		}
		a, b := joined.find(l.a), joined.find(l.b)
		if a == b {
			return false
		}
		joined[a] = b
	}
	var group partition
	group, f.groups = joined.renumber(f.nodes())
	f.inner, f.home = f.inner[:0], f.home[:0]
	for _, l := range t.open {
		switch a := (arc{f.lengthOf(l), l, group[l.a], group[l.b]}); {
		case l.a == 0 || l.b == 0:
			f.home = append(f.home, a)
		case a.from != a.to:
			f.inner = append(f.inner, a)
		}
	}
	return true
}

func (a arc) tolled(tolls *[maxNodes]float64) arc {
	a.cost += tolls[a.a] + tolls[a.b]
	return a
}

// grow finds the cheapest tree under tolls, and returns the bound that it puts
// on the tours: +Inf if there is no tree.
func (f *forest) grow(tolls *[maxNodes]float64) (bound float64) {
	f.chosen, f.atHome = f.chosen[:0], 2-int(f.takenDegree[0])
	if !f.span(tolls) || len(f.home) < f.atHome {
		return math.Inf(1)
	}
	cheapest := [2]arc{{cost: math.Inf(1)}, {cost: math.Inf(1)}}
	for _, a := range f.home {
		if a = a.tolled(tolls); a.cost < cheapest[0].cost {
			cheapest = [2]arc{a, cheapest[0]}
		} else if a.cost < cheapest[1].cost {
			cheapest[1] = a
		}
	}
	f.chosen = append(f.chosen, cheapest[:f.atHome]...)
	bound = f.takenLength
	for node, degree := range f.takenDegree[:f.nodes()] {
		f.excess[node] = int16(degree) - 2
		bound += tolls[node] * float64(degree-2)
	}
	for _, a := range f.chosen {
		bound += a.cost
		f.excess[a.a]++
		f.excess[a.b]++
	}
	return bound
}

// span chooses a spanning tree by Borůvka's method, which needs no sorting: each
// group takes its cheapest arc, the earliest of equals. Node 0 stays alone.
func (f *forest) span(tolls *[maxNodes]float64) bool {
	work := slices.Grow(f.work[:0], len(f.inner))[:len(f.inner)]
	for i := range f.inner {
		work[i] = f.inner[i].tolled(tolls)
	}
	f.work = work
	var least [maxNodes]float64
	var cheapest [maxNodes]int32
	for groups := f.groups; groups > 2; {
		for g := range groups {
			least[g] = math.Inf(1)
		}
		for i := range work {
			a := &work[i]
			if a.cost < least[a.from] {
				least[a.from], cheapest[a.from] = a.cost, int32(i)
			}
			if a.cost < least[a.to] {
				least[a.to], cheapest[a.to] = a.cost, int32(i)
			}
		}
		joined := singletons(groups)
		for g := 1; g < groups; g++ {
			if math.IsInf(least[g], 1) {
				return false
			}
			a := work[cheapest[g]]
			if from, to := joined.find(a.from), joined.find(a.to); from != to {
				joined[from], f.chosen = to, append(f.chosen, a)
			}
		}
		var group partition
		group, groups = joined.renumber(groups)
		kept := 0
		for _, a := range work {
			a.from, a.to = group[a.from], group[a.to]
			if work[kept] = a; a.from != a.to {
				kept++
			}
		}
		work = work[:kept]
	}
	return true
}

// affordable appends to buf the open links that the last tree could take in,
// in place of one of its own, for no more than spare.
func (f *forest) affordable(tolls *[maxNodes]float64, spare float64, buf []link) []link {
	// The tree's links are joined again, cheapest first. A link would replace
	// the one that first connects its ends.
	inner := slices.Clone(f.chosen[:len(f.chosen)-f.atHome])
	slices.SortFunc(inner, func(a, b arc) int { return cmp.Compare(a.cost, b.cost) })
	var group, rank partition
	for _, a := range f.inner {
		group[a.a], group[a.b] = a.from, a.to
	}
	var joinedAt [maxNodes]int
	for g := range f.groups {
		joinedAt[g] = len(inner)
	}
	parent := singletons(f.groups)
	root := func(g uint8) uint8 {
		for parent[g] != g {
			g = parent[g]
		}
		return g
	}
	for i, a := range inner {
		low, high := root(group[a.a]), root(group[a.b])
		if rank[low] > rank[high] {
			low, high = high, low
		}
		parent[low], joinedAt[low], rank[high] = high, i, max(rank[high], rank[low]+1)
	}
	for _, a := range f.inner {
		replaced := 0
		for low, high := a.from, a.to; low != high; low = parent[low] {
			if joinedAt[low] > joinedAt[high] {
				low, high = high, low
			}
			replaced = joinedAt[low]
		}
		if a.tolled(tolls).cost-inner[replaced].cost <= spare {
			buf = append(buf, a.link)
		}
	}
	for _, a := range f.home {
		if f.atHome > 0 && a.tolled(tolls).cost-f.chosen[len(f.chosen)-1].cost <= spare {
			buf = append(buf, a.link)
		}
	}
	return buf
}
