package puzzles

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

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
	// MoveText names a step in one word. The default is the move's number.
	MoveText func(step statespace.Step[S]) string
	// MoveTitle, if set, names a step where one word is not required.
	MoveTitle func(step statespace.Step[S]) string
	// Label describes a state in one line. The default is fmt.Sprint.
	Label func(s S) string
	// Diagram draws a state, each line ending in a newline. The default is the
	// label.
	Diagram func(s S) string
	// Large says that events and graphs should show labels, not diagrams.
	Large bool
	// DrawPath draws a whole path. The default is the diagram of each state.
	DrawPath func(start S, path []statespace.Step[S]) string
	// Algorithm names the default algorithm, or is empty for A*.
	Algorithm string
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
	Name  string
	Solve func(ctx context.Context, start S, r Request) (Solution, error)
}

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
	m.Heuristics = append(slices.Clip(m.Heuristics), Ready("zero", statespace.Heuristic[S]{}))
	return &instance[S]{model: &m, at: m.Start}
}

// instance is a model, standing at the state that played leads to.
type instance[S comparable] struct {
	model  *Model[S]
	at     S
	played []string
	// source is the text that the instance was read from, if that is known.
	source string
}

func (in *instance[S]) readFrom(source string) Instance {
	return &instance[S]{in.model, in.at, in.played, source}
}

func (in *instance[S]) Text() string {
	if in.model.TextAt != nil {
		return in.model.TextAt(in.at)
	}
	text := cmp.Or(in.source, "startpos")
	if in.model.Text != nil {
		text = in.model.Text()
	}
	if len(in.played) > 0 {
		text += " moves " + strings.Join(in.played, " ")
	}
	return text
}

func (in *instance[S]) Diagram() string { return in.model.Diagram(in.at) }

func (in *instance[S]) State() State { return State{in.model.Label(in.at), in.Diagram()} }

func (in *instance[S]) Solved() bool { return in.model.Problem.IsGoal(in.at) }

func (in *instance[S]) Moves() []string {
	return in.model.moveTexts(in.model.Problem.Successors(in.at, nil))
}

func (in *instance[S]) Play(moves ...string) (Playable, error) {
	path, err := in.follow(moves)
	if err != nil {
		return nil, err
	}
	return &instance[S]{in.model, End(in.at, path), slices.Concat(in.played, in.model.moveTexts(path)), in.source}, nil
}

// End returns the state in which a path from start ends.
func End[S any](start S, path []statespace.Step[S]) S {
	if len(path) == 0 {
		return start
	}
	return path[len(path)-1].To
}

// follow returns the steps that moves name. Of several with one name it takes
// the first, preferring the same letter case.
func (in *instance[S]) follow(moves []string) ([]statespace.Step[S], error) {
	path := make([]statespace.Step[S], len(moves))
	var steps []statespace.Step[S]
	state := in.at
	for i, move := range moves {
		steps = in.model.Problem.Successors(state, steps[:0])
		names := in.model.moveTexts(steps)
		at := slices.Index(names, move)
		if at < 0 {
			at = indexFold(names, move)
		}
		switch {
		case len(names) == 0:
			return nil, fmt.Errorf("move %d: illegal move %.40q: no move is possible", i+1, move)
		case at < 0:
			return nil, fmt.Errorf("move %d: illegal move %.40q: a legal one is %s", i+1, move, names[0])
		}
		path[i], state = steps[at], steps[at].To
	}
	return path, nil
}

func indexFold(names []string, name string) int {
	return slices.IndexFunc(names, func(n string) bool { return strings.EqualFold(n, name) })
}

func (in *instance[S]) Shuffle(rng *rand.Rand) (Playable, bool) {
	if in.model.Shuffle == nil || in.model.TextAt == nil {
		return nil, false
	}
	return &instance[S]{model: in.model, at: in.model.Shuffle(rng)}, true
}

func (in *instance[S]) Explore(ctx context.Context, maxStates int) Graph {
	found := statespace.Explore(ctx, in.model.Problem, in.at, maxStates)
	g := Graph{Graph: statespace.Graph[State]{Goals: found.Goals, Edges: found.Edges, Complete: found.Complete}}
	for _, s := range found.States {
		g.States = append(g.States, in.model.describe(s))
	}
	for _, e := range found.Edges {
		g.MoveTexts = append(g.MoveTexts, in.model.MoveText(statespace.Step[S]{To: found.States[e.To], Move: e.Move}))
	}
	return g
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
