// Package statespace finds paths from a start state to a goal.
//
// A puzzle implements [Problem], two methods, and [Search] runs any
// [Algorithm] on it. Everything else is an optional capability that a search
// detects once and that makes it faster or lets it promise more.
package statespace

// Move labels an operator, as its problem likes. Searches only hand it back.
type Move int32

// MaxCost is the largest cost of a step, so that no sum of costs overflows.
const MaxCost = 1e100

// Step is one operator applied to a state.
type Step[S any] struct {
	// To is the state that the operator leads to.
	To S
	// Move says which operator it is.
	Move Move
	// Cost is from 0 to [MaxCost].
	Cost float64
}

// Problem is a space of states of type S. States are values: two are the same
// state when they are equal, and a search never changes one.
type Problem[S comparable] interface {
	// Successors appends the steps that leave s to buf and returns it. Their
	// order must depend on s alone.
	Successors(s S, buf []Step[S]) []Step[S]
	// IsGoal reports whether a path may end at s.
	IsGoal(s S) bool
}

// Heuristic estimates the cost from a state to the nearest goal. The zero
// value estimates 0 everywhere, which is admissible.
type Heuristic[S any] struct {
	// Estimate returns h(s), which is not negative. An admissible estimate of
	// +Inf says that no goal can be reached.
	Estimate func(s S) float64
	// Admissible promises that Estimate never exceeds the true cost. Without
	// that promise no result that relies on Estimate is called optimal.
	Admissible bool
	// Walk, if set, returns a faster way than Successors and Estimate for
	// depth-first searches to move through the states below start.
	Walk func(start S) Walker
}

func (h Heuristic[S]) admissible() bool { return h.Admissible || h.Estimate == nil }

// Traits are facts about a whole problem. The zero value is always safe.
type Traits struct {
	// EqualCosts says that all steps cost the same, so that a path with the
	// fewest steps is optimal.
	EqualCosts bool
	// EqualSolutions says that all solutions cost the same, so each is optimal.
	EqualSolutions bool
	// Acyclic says that no path returns to a state, which spares depth-first
	// searches from looking for repeats.
	Acyclic bool
}

// Describer is a [Problem] that has [Traits].
type Describer interface {
	Traits() Traits
}

// Holder is a problem whose own memory grows as it is searched, as when its
// states point to more. That memory then counts towards the limit.
type Holder interface {
	// HeldBytes returns about how much it holds. It is asked often.
	HeldBytes() int64
}

// Screener is a [Problem] that can tell some hopeless starts without search.
type Screener[S any] interface {
	// Unsolvable returns true only if no goal can be reached from start.
	Unsolvable(start S) bool
}

// Indexer is a [Problem] whose states are numbered, which lets graph search
// find them in an array instead of a hash table.
type Indexer[S any] interface {
	// Index returns a number that no other state has. Memory is set aside for
	// each run of 1,024 numbers in use, so neighbours should be close.
	Index(s S) uint32
}

// Pruner is a [Problem] whose useful steps depend on how a state was reached,
// as with jump points on a grid. Graph search asks it at every state but the
// start.
type Pruner[S any] interface {
	// SuccessorsAfter appends to buf the steps worth trying from s when move
	// led to it. They must keep some optimal path, whichever of several
	// equally cheap moves into s the search happens to hold.
	SuccessorsAfter(s S, move Move, buf []Step[S]) []Step[S]
}

// Child is a step as a [Walker] offers it.
type Child struct {
	// Move is the step's label, which no other step from its state shares.
	Move Move
	// Slot is handed back to the walker when the search takes this step.
	Slot int32
	// Cost is the cost of the step, and H the estimate after it.
	Cost, H float64
}

// Walker keeps the current path of a depth-first search in whatever form is
// fastest, so that it can change a state in place and update h step by step.
//
// [IDAStar] uses it for one solution, and then it may leave out steps as long
// as an optimal path remains. If the problem is acyclic, every depth-first
// search uses it, and it must offer every step.
type Walker interface {
	// Visit ends the path at depth with the child in slot of the node at
	// depth-1; at depth 0 the path is just the start. It reports whether that
	// state is a goal. If it is not, and slack is not negative, Visit appends
	// the state's children to buf.
	//
	// A child whose Cost+H exceeds slack is never visited, so its H may be any
	// lesser estimate that still shows this.
	Visit(depth int, slot int32, slack float64, buf []Child) (children []Child, goal bool)
}
