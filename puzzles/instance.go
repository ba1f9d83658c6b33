// Package puzzles joins puzzles to the programs that offer them: the command
// line, the protocol loop and the explainer. Those know only this package, and
// it runs the searches for them.
//
// A [Spec] names a puzzle and reads its instances. An [Instance] hides the type
// of its states behind text. [New] makes one from any [statespace.Problem].
package puzzles

import (
	"context"
	"math/rand/v2"
	"time"

	"github.com/boyi-engine/boyi/statespace"
)

// Instance is one problem to solve. It never changes, and may be used by
// several goroutines at once.
type Instance interface {
	// Text returns one line that [Spec.Setup] reads back, naming no file.
	Text() string
	// Diagram draws the instance as lines of text, each ending in a newline.
	Diagram() string
	// Methods lists the ways to solve it.
	Methods() Methods
	// Solve searches until it is done, a limit is met or ctx ends. The error
	// is a [RequestError], or a fault that solving found in the instance.
	Solve(ctx context.Context, r Request) (Solution, error)
}

// Playable is an [Instance] that is a state space, so that moves can be made.
type Playable interface {
	Instance
	// State describes where the instance stands.
	State() State
	// Solved reports whether it stands at a goal.
	Solved() bool
	// Moves returns the names of the legal moves. Each is one word.
	Moves() []string
	// Play returns the instance that starts after moves, which may be in any
	// letter case, or an error that names the first illegal one.
	Play(moves ...string) (Playable, error)
	// Shuffle returns a random, solvable instance like this one, or false if
	// the puzzle has none.
	Shuffle(rng *rand.Rand) (Playable, bool)
	// Explore returns the first maxStates states that can be reached.
	Explore(ctx context.Context, maxStates int) Graph
}

// Solution is what solving an instance found.
type Solution struct {
	statespace.Summary
	// Moves lead to a goal, or are the best partial path. Length differs from
	// their number if the search's steps are not moves, as with jump points.
	Moves []string
	// Titles, if set, are the moves as their user wrote them, spaces and all.
	Titles []string
	// Algorithm and Heuristic are the ones used. A blind search has no Heuristic.
	Algorithm, Heuristic string
	// LowerBound, if it is not 0, is a cost that no solution is below, where none was proved optimal.
	LowerBound float64
	// Preparation is the time spent on the heuristic's tables, which Elapsed
	// leaves out.
	Preparation time.Duration
	// Notes are sentences for the user: why there is no solution, why it is
	// not called optimal, what to try after a limit.
	Notes []string
	// Advice is the one of Notes, if any, that says which settings to change.
	Advice string
	// Conventions, set by a search of the states, returns a sentence that names
	// the operator order, the tie-break and the goal test.
	Conventions func() string
	// Draw, if set, returns the moves as a person would draw them.
	Draw func() string
}

// State describes one state.
type State struct {
	// Label is one short line that no other state of the instance has.
	Label string
	// Diagram is lines of text, each ending in a newline. Where a drawing
	// would be large, as in a maze, events and graphs repeat the label.
	Diagram string
}

// Event is one thing that a search did to one node.
type Event struct {
	statespace.Event[State]
	// MoveText names the move from Parent. It is empty for the start.
	MoveText string
}

// Graph is the states that can be reached from an instance.
type Graph struct {
	statespace.Graph[State]
	// MoveTexts names the move of each of Edges.
	MoveTexts []string
}
