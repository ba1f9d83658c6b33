// Package puzzles is the contract between puzzles and the programs that offer
// them: the command line, the protocol loop and the explainer.
//
// A [Spec] names a puzzle and reads its instances. An [Instance] hides the type
// of its states behind text. [New] makes one from any statespace.Problem.
package puzzles

import (
	"context"
	"math/rand/v2"
	"time"

	"github.com/boyi-engine/boyi/andor"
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
	// is for a request that the instance cannot serve.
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

// Methods are the algorithms and heuristics that an instance can be solved with.
type Methods struct {
	// Algorithms and Heuristics each start with the default.
	Algorithms, Heuristics []string
}

// Request says how to solve an instance. The zero value asks for its fastest
// optimal method.
type Request struct {
	// Algorithm and Heuristic are among the instance's [Methods], in any letter
	// case. Empty means the default.
	Algorithm, Heuristic string
	// Weight, Limits, Capacity and Count are as in statespace.Options.
	Weight   float64
	Limits   statespace.Limits
	Capacity int
	Count    bool
	// Listen, if set, is told each event, and returns false to stop the search.
	Listen func(Event) bool
	// ListenAndOr takes Listen's place in an algorithm that reduces problems.
	ListenAndOr func(andor.Step[string]) bool
}

// RequestError is a request that an instance cannot serve, as opposed to a
// fault that solving found in the instance.
type RequestError struct{ Err error }

// Error returns the cause's text.
func (e RequestError) Error() string { return e.Err.Error() }

// Unwrap returns the cause.
func (e RequestError) Unwrap() error { return e.Err }

// Solution is what solving an instance found.
type Solution struct {
	statespace.Summary
	// Moves lead to a goal, or are the best partial path. They outnumber Length
	// if the search took several at a step, as jump point search does.
	Moves []string
	// Titles, if set, are the moves as their user wrote them, spaces and all.
	Titles []string
	// Algorithm and Heuristic are the ones used. A blind search has no Heuristic.
	Algorithm, Heuristic string
	// Preparation is the time spent on the heuristic's tables, which Elapsed
	// leaves out.
	Preparation time.Duration
	// Notes are sentences for the user: why there is no solution, why it is
	// not called optimal, what to try after a limit.
	Notes []string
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
