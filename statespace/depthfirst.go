package statespace

import (
	"cmp"
	"math"
	"slices"

	"github.com/boyi-engine/boyi/internal/searchkit/rounding"
)

// level is one node on the path of a depth-first search.
type level struct {
	via Child
	g   float64
	// Its children that are still to be tried are children[next:end].
	next, end int
}

// depthFirst is the search that keeps only its path. What it bounds, and how
// it orders children, makes the algorithm.
type depthFirst struct {
	*control
	walker   Walker
	levels   []level
	children []Child
	// levelBytes and childBytes are the memory that each of those takes.
	levelBytes, childBytes int64
	// A child is pruned if its f exceeds bound; overflow is the least such f.
	bound, overflow float64
	// kept is the solution or the best partial path. Its first shared steps
	// are those of the current path.
	kept   []Child
	shared int
	best   frontrunner
	// trace, if set, is told of an event at the last of depth steps.
	trace func(kind EventKind, depth int, via Child, g, f float64)
	// isGoal, if set, tests each child of the node at depth as it is made.
	isGoal func(depth int, c Child) bool
	// boundOnly says that nothing but the bound decides which children are tried.
	boundOnly bool
}

// run searches from a start whose estimate is h.
func (d *depthFirst) run(h float64) {
	root := Child{H: h}
	d.best, d.bound = noFrontrunner(), math.Inf(1)
	d.boundOnly = d.algorithm == IDAStar && d.trace == nil && d.isGoal == nil && d.limits.Cost == math.MaxFloat64
	deepens := d.algorithm == IDAStar || d.algorithm == IterativeDeepening
	if deepens {
		d.bound = d.value(0, 0, h)
	}
	if d.hopeless(0, h) {
		d.exhausted()
		return
	}
	for {
		if d.count {
			d.bound = rounding.Up(d.bound) // Equally cheap paths must end in one round.
		}
		if deepens && d.trace != nil {
			d.trace(Iterate, 0, root, 0, d.bound)
		}
		d.overflow = math.Inf(1)
		switch {
		case d.round(root):
		case d.Solutions > 0:
			d.Status = Solved
		case d.algorithm == HillClimbing && d.hiddenBy == NoLimit:
			d.Status = Stuck
		case math.IsInf(d.overflow, 1):
			d.exhausted()
		default:
			d.bound = d.overflow
			continue
		}
		return
	}
}

// value returns f, by which nodes are bounded or ordered.
func (d *depthFirst) value(depth int, g, h float64) float64 {
	switch d.algorithm {
	case IDAStar:
		return g + d.weight*h
	case HillClimbing, Backtracking:
		return h
	default:
		return float64(depth)
	}
}

// round searches every path within the bound, and reports whether the search
// ended before it was through.
func (d *depthFirst) round(root Child) bool {
	if d.trace != nil {
		d.trace(Generate, 0, root, 0, d.value(0, 0, root.H))
	}
	if len(d.levels) == 0 {
		d.levels = make([]level, 64)
	}
	d.levels[0] = level{via: root}
	d.children = d.children[:0]
	for depth := 0; ; {
		if d.visit(depth) {
			return true
		}
		at := &d.levels[depth]
		for at.next == at.end {
			if d.algorithm == HillClimbing {
				return false
			}
			if d.trace != nil {
				d.report(Retreat, depth)
			}
			if depth == 0 {
				return false
			}
			depth--
			at = &d.levels[depth]
		}
		d.shared = min(d.shared, depth)
		d.children = d.children[:at.end]
		via := &d.children[at.next]
		at.next++
		g := at.g + via.Cost
		if depth++; depth == len(d.levels) {
			d.levels = append(d.levels, level{})
		}
		at = &d.levels[depth]
		at.via, at.g = *via, g
	}
}

// visit tests the node at depth and expands it. It reports whether the search
// has ended.
func (d *depthFirst) visit(depth int) bool {
	at := &d.levels[depth]
	first := len(d.children)
	at.next, at.end = first, first
	if at.via.H <= d.best.h && depth > 0 && d.best.beatenBy(at.g, at.via.H, depth) {
		d.keep(depth)
	}
	stopped := d.stopped(int64(depth)*d.levelBytes + int64(first)*d.childBytes + d.walkerBytes)
	slack := d.bound - at.g
	if d.algorithm != IDAStar || d.weight < 1 {
		slack = math.Inf(1)
	}
	atBound := d.algorithm == IterativeDeepening && float64(depth+1) > d.bound
	if stopped || atBound || depth >= d.limits.Depth {
		slack = -1
	}
	children, goal := d.walker.Visit(depth, at.via.Slot, slack, d.children)
	switch {
	case goal:
		return d.reachGoal(depth) || stopped
	case stopped:
		return true
	case slack < 0:
		d.cutOff(depth)
		return false
	}
	d.Expanded++
	d.Generated += int64(len(children) - first)
	if d.boundOnly {
		at.end = first + d.withinBound(children[first:], at.g)
	} else {
		at.end = first + d.choose(children[first:], depth)
	}
	d.children = children[:at.end]
	return false
}

// withinBound moves the children whose f is within the bound to the front, and
// returns their number. Which ones are is too random for a branch.
func (d *depthFirst) withinBound(children []Child, g float64) (n int) {
	// Numbers that are not negative order as their bits do.
	bound, overflow := math.Float64bits(d.bound), math.Float64bits(d.overflow)
	for i := range children {
		c := &children[i]
		f := math.Float64bits(g + c.Cost + d.weight*c.H)
		children[n] = *c
		within := uint64(int64(f-bound-1) >> 63)
		n -= int(within)
		overflow = min(overflow, f|within)
	}
	d.overflow = math.Float64frombits(overflow)
	return n
}

// choose moves the children to be tried to the front, in order, and returns
// their number.
func (d *depthFirst) choose(children []Child, depth int) (n int) {
	at, goal := &d.levels[depth], -1
	if d.isGoal != nil {
		goal = slices.IndexFunc(children, func(c Child) bool { return d.isGoal(depth, c) && d.admits(c, at.g) })
	}
	if goal >= 0 {
		d.Generated -= int64(len(children) - goal - 1)
		children = children[:goal+1]
	}
	if d.trace != nil {
		d.report(Expand, depth)
		for _, c := range children {
			d.trace(Generate, depth+1, c, at.g+c.Cost, d.value(depth+1, at.g+c.Cost, c.H))
		}
	}
	if goal >= 0 {
		children[0] = children[goal]
		return 1
	}
	climbs := d.algorithm == HillClimbing
	if (climbs || d.algorithm == Backtracking) && !slices.IsSortedFunc(children, byEstimate) {
		slices.SortStableFunc(children, byEstimate)
	}
	for _, c := range children {
		g := at.g + c.Cost
		passedOver := climbs && (n > 0 || c.H > at.via.H)
		if !passedOver && d.admits(c, at.g) {
			children[n] = c
			n++
		} else if d.trace != nil {
			d.trace(Prune, depth+1, c, g, d.value(depth+1, g, c.H))
		}
	}
	return n
}

// admits reports whether c, a child of a node that costs g, is within the bounds.
func (d *depthFirst) admits(c Child, g float64) bool {
	return !d.hopeless(g+c.Cost, c.H) && (d.algorithm != IDAStar || d.withinBound([]Child{c}, g) == 1)
}

func byEstimate(a, b Child) int { return cmp.Or(cmp.Compare(a.H, b.H), cmp.Compare(a.Cost, b.Cost)) }

// cutOff gives up the node at depth, which is as deep as a path may go.
func (d *depthFirst) cutOff(depth int) {
	if at := &d.levels[depth]; depth >= d.limits.Depth {
		d.hide(DepthLimit, at.g, at.via.H)
	} else {
		d.overflow = float64(depth + 1)
	}
	if d.trace != nil {
		d.report(Prune, depth)
	}
}

// reachGoal records the solution that ends at depth, and reports whether that
// ends the search.
func (d *depthFirst) reachGoal(depth int) bool {
	if d.trace != nil {
		d.report(Goal, depth)
	}
	if d.Solutions == 0 {
		d.keep(depth)
		d.best.h = -1 // No partial path replaces it.
	}
	if d.count {
		d.Solutions++
		return false
	}
	d.Status, d.Limit = Solved, NoLimit
	return true
}

// keep remembers the current path, copying only the steps that changed.
func (d *depthFirst) keep(depth int) {
	d.kept = d.kept[:d.shared]
	for _, l := range d.levels[d.shared+1 : depth+1] {
		d.kept = append(d.kept, l.via)
	}
	d.shared = depth
}

func (d *depthFirst) report(kind EventKind, depth int) {
	at := &d.levels[depth]
	d.trace(kind, depth, at.via, at.g, d.value(depth, at.g, at.via.H))
}
