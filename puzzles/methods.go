package puzzles

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/boyi-engine/boyi/andor"
	"github.com/boyi-engine/boyi/statespace"
)

// Methods are the algorithms and heuristics that an instance can be solved with.
type Methods struct {
	// Algorithms and Heuristics each start with the default.
	Algorithms, Heuristics []string
	// Inapplicable are those of Algorithms that refuse to start from where the
	// instance stands.
	Inapplicable []string
	// Textbook is the method whose steps a reader can follow, where the default
	// is built for speed. An empty name means the default.
	Textbook Method
	// Rules holds the search that each of the puzzle's own [Rule]s runs.
	Rules map[string]statespace.Algorithm
}

// Method names an algorithm and a heuristic.
type Method struct{ Algorithm, Heuristic string }

// Request says how to solve an instance. The zero value asks for its fastest
// optimal method.
type Request struct {
	// Algorithm and Heuristic are among the instance's [Methods], in any letter
	// case, and A* is astar. Empty means the default, or the nearest method to it that can do
	// what the other fields ask.
	Algorithm, Heuristic string
	// Weight, Limits, Capacity and Count are as in [statespace.Options].
	Weight      float64
	Limits      statespace.Limits
	Capacity    int
	Count       bool
	Conventions Conventions
	// Listen, if set, is told each event, and returns false to stop the search.
	Listen func(Event) bool
	// Undescribed leaves each event's State and MoveText empty, which is faster.
	Undescribed bool
	// ListenAndOr takes Listen's place in an algorithm that reduces problems.
	ListenAndOr func(andor.Event[string]) bool
}

// RequestError is a request that cannot be served, as opposed to a fault in the
// instance.
type RequestError struct{ Err error }

// Error returns the cause's text.
func (e RequestError) Error() string { return e.Err.Error() }

// Unwrap returns the cause.
func (e RequestError) Unwrap() error { return e.Err }

// Resolve returns r with its algorithm and heuristic named as in m and the
// defaults filled in, or a [RequestError]. It refuses what only the searches of
// package statespace can do, unless the algorithm is one of those or of m.Rules.
func (m Methods) Resolve(r Request) (Request, error) {
	var algorithmErr, heuristicErr error
	r.Algorithm, algorithmErr = choose("algorithm", r.Algorithm, m.Algorithms)
	r.Heuristic, heuristicErr = choose("heuristic", r.Heuristic, m.Heuristics)
	err := cmp.Or(algorithmErr, heuristicErr, r.Limits.Validate())
	if _, searches := m.Search(r.Algorithm); err == nil && !searches && r.shapesSearch() {
		err = errors.New(r.Algorithm + " takes no weight or capacity, and does not count solutions")
	}
	if _, searches := m.Search(r.Algorithm); err == nil && !searches && !r.Conventions.IsDefault() {
		err = errors.New(r.Algorithm + " takes no operator order, tie-break or goal test")
	}
	if err != nil {
		return r, RequestError{err}
	}
	return r, nil
}

// Search returns the search of the instance's states that an algorithm runs, or
// false if it solves the instance in some other way.
func (m Methods) Search(algorithm string) (statespace.Algorithm, bool) {
	if a, ok := m.Rules[algorithm]; ok {
		return a, true
	}
	a, err := statespace.ParseAlgorithm(algorithm)
	return a, err == nil
}

func (r Request) weighted() bool { return r.Weight != 0 && r.Weight != 1 }

func (r Request) shapesSearch() bool { return r.weighted() || r.Count || r.Capacity != 0 }

func choose(what, name string, names []string) (string, error) {
	if name = strings.TrimSpace(name); name == "" && len(names) > 0 {
		return names[0], nil
	}
	for _, spelling := range [...]string{name, statespace.ShortName(name)} {
		if at := indexFold(names, spelling); at >= 0 {
			return names[at], nil
		}
	}
	if name == "" {
		return "", nil
	}
	return "", fmt.Errorf("unknown %s %.40q: this puzzle has %s", what, name, cmp.Or(strings.Join(names, ", "), "none"))
}

func indexFold(names []string, name string) int {
	return slices.IndexFunc(names, func(n string) bool { return strings.EqualFold(n, name) })
}

func (in *instance[S]) Methods() Methods {
	m := in.model
	methods := Methods{Textbook: m.Textbook, Algorithms: []string{m.Algorithm}}
	if at := slices.IndexFunc(m.Solvers, func(s Solver[S]) bool { return s.Preferred != nil && s.Preferred(in.at) }); at >= 0 {
		methods.Algorithms[0] = m.Solvers[at].Name
	}
	add := func(name string) {
		if name != methods.Algorithms[0] {
			methods.Algorithms = append(methods.Algorithms, name)
		}
	}
	searches := statespace.Algorithms()
	methods.Algorithms = slices.Grow(methods.Algorithms, len(searches)+len(m.Rules)+len(m.Solvers))
	for _, a := range searches {
		add(a.String())
	}
	for _, rule := range m.Rules {
		if add(rule.Name); methods.Rules == nil {
			methods.Rules = map[string]statespace.Algorithm{}
		}
		methods.Rules[rule.Name] = rule.Algorithm
	}
	for _, solver := range m.Solvers {
		if add(solver.Name); solver.Applies != nil && !solver.Applies(in.at) {
			methods.Inapplicable = append(methods.Inapplicable, solver.Name)
		}
	}
	for _, h := range m.Heuristics {
		methods.Heuristics = append(methods.Heuristics, h.Name)
	}
	return methods
}

// algorithmFor returns the algorithm nearest to the default that can do what r
// asks, or "" if the default can.
func (m *Model[S]) algorithmFor(r Request) string {
	usual := m.rule(m.Algorithm).Algorithm
	switch {
	case r.Count && usual == statespace.Backtracking:
		return usual.String()
	case r.Count:
		return statespace.IDAStar.String()
	case r.Capacity != 0:
		return statespace.SMAStar.String()
	case r.weighted() && usual != statespace.AStar:
		// Weighted depth-first search wanders; OPEN keeps it on course.
		return statespace.AStar.String()
	case !r.Conventions.TieBreak.IsDefault() && !m.rule(m.Textbook.Algorithm).Algorithm.KeepsClosed():
		return statespace.AStar.String()
	case !r.Conventions.IsDefault():
		return m.Textbook.Algorithm
	case r.weighted(), r.Heuristic != "", r.Listen != nil:
		return m.Algorithm
	}
	return ""
}
