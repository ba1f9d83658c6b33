package puzzles

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"

	"github.com/boyi-engine/boyi/statespace"
)

// Model describes an instance whose states have type S. Problem is required.
type Model[S comparable] struct {
	Problem statespace.Problem[S]
	Start   S
	// Text returns the instance's one line. Moves made since are added to it,
	// unless TextAt can write the line for any start. The default is the text
	// that [Spec.Setup] was given.
	Text   func() string
	TextAt func(start S) string
	// MoveText names a step in one word, which no other step from its state
	// has. The default is the move's number.
	MoveText func(step statespace.Step[S]) string
	// MoveTitle, if set, names a step where one word is not required.
	MoveTitle func(step statespace.Step[S]) string
	// Operators, if set, returns every move that there is, for a user to put in
	// order. Without it, they are looked for among the states near the start.
	Operators func() []Operator
	// OwnOrder says in what order the successors come, if not in that of
	// Operators. It completes "operators …".
	OwnOrder string
	// Label describes a state in one line. The default is fmt.Sprint.
	Label func(s S) string
	// Diagram draws a state, each line ending in a newline. The default is the
	// label.
	Diagram func(s S) string
	// Large says that events and graphs should show labels, not diagrams.
	Large bool
	// DrawPath draws a whole path. The default is the diagram of each state.
	DrawPath func(start S, path []statespace.Step[S]) string
	// Algorithm names the default search or rule, or is empty for A*.
	Algorithm string
	// Textbook replaces the default search and heuristic where they are explained.
	Textbook Method
	// Heuristics start with the default. "zero" is always offered as well.
	Heuristics []Heuristic[S]
	// Rules are algorithms that search with other successors than Problem's.
	Rules []Rule[S]
	// Solvers are algorithms that do not search this state space.
	Solvers []Solver[S]
	// Shuffle returns a random start from which a goal can be reached. It
	// needs TextAt.
	Shuffle func(rng *rand.Rand) S
	// Remark may return a sentence to add to a solution's notes.
	Remark func(start S, s Solution) string
}

// Heuristic is a named heuristic that is set up only when it is used.
type Heuristic[S any] struct {
	Name string
	// Prepare returns the heuristic for searches from start. If ctx ends
	// first, it returns an error.
	Prepare func(ctx context.Context, start S) (statespace.Heuristic[S], error)
	// Choose, if set instead of Prepare, names the heuristic to use for start.
	Choose func(ctx context.Context, start S) string
}

// Admissible returns a heuristic that needs no setting up, and that never
// exceeds the true cost.
func Admissible[S any](name string, estimate func(S) float64) Heuristic[S] {
	return Ready(name, statespace.Heuristic[S]{Estimate: estimate, Admissible: true})
}

// Ready names a heuristic that needs no setting up.
func Ready[S any](name string, h statespace.Heuristic[S]) Heuristic[S] {
	return Heuristic[S]{Name: name, Prepare: func(context.Context, S) (statespace.Heuristic[S], error) { return h, nil }}
}

// Rule is an algorithm run with a successor rule of its own, as A* is with
// jump points.
type Rule[S comparable] struct {
	Name      string
	Algorithm statespace.Algorithm
	// Problem has the model's states and goals.
	Problem statespace.Problem[S]
	// Unfold, if set, turns a path of Problem into single moves of the model.
	// Such a rule cannot count moves, so it gives way to the model's own
	// successors under a depth limit.
	Unfold func(start S, path []statespace.Step[S]) []statespace.Step[S]
}

// Solver is an algorithm that solves an instance in its own way.
type Solver[S any] struct {
	Name string
	// Solve is given no weight, capacity or count, and no start that is a goal.
	// It may ignore the depth and cost limits, which then apply to its solution.
	Solve func(ctx context.Context, start S, r Request) (Solution, error)
	// Applies, if set, reports whether Solve accepts start.
	Applies func(start S) bool
	// Preferred, if set, reports whether this is the default algorithm for start.
	Preferred func(start S) bool
}

// zero names the heuristic that every model has.
const zero = "zero"

// New returns the instance that m describes.
func New[S comparable](m Model[S]) Playable {
	if m.MoveText == nil {
		m.MoveText = func(step statespace.Step[S]) string { return strconv.Itoa(int(step.Move)) }
	}
	if m.Label == nil {
		m.Label = func(s S) string { return fmt.Sprint(s) }
	}
	if m.Diagram == nil {
		m.Diagram = func(s S) string { return m.Label(s) + "\n" }
	}
	m.Algorithm = cmp.Or(m.Algorithm, statespace.AStar.String())
	m.Textbook.Algorithm = cmp.Or(m.Textbook.Algorithm, m.Algorithm)
	m.Heuristics = append(slices.Clip(m.Heuristics), Ready(zero, statespace.Heuristic[S]{}))
	return &instance[S]{model: &m, at: m.Start}
}

// describe returns s as events and graphs show it.
func (m *Model[S]) describe(s S) State {
	label := m.Label(s)
	if m.Large {
		return State{label, label + "\n"}
	}
	return State{label, m.Diagram(s)}
}

func (m *Model[S]) moveTexts(steps []statespace.Step[S]) []string {
	names := make([]string, len(steps))
	for i, step := range steps {
		names[i] = m.MoveText(step)
	}
	return names
}
