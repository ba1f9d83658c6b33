package puzzles

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/boyi-engine/boyi/statespace"
)

func (in *instance[S]) Methods() Methods {
	m := in.model
	algorithms := []string{cmp.Or(m.Algorithm, statespace.AStar.String())}
	add := func(name string) {
		if name != algorithms[0] {
			algorithms = append(algorithms, name)
		}
	}
	for _, a := range statespace.Algorithms() {
		add(a.String())
	}
	for _, rule := range m.Rules {
		add(rule.Name)
	}
	for _, solver := range m.Solvers {
		add(solver.Name)
	}
	heuristics := make([]string, len(m.Heuristics))
	for i, h := range m.Heuristics {
		heuristics[i] = h.Name
	}
	return Methods{algorithms, heuristics}
}

// Resolve returns r with its algorithm and heuristic named as in m, the
// defaults filled in, or an error that lists the choices.
func (m Methods) Resolve(r Request) (Request, error) {
	var err error
	if r.Algorithm, err = choose("algorithm", r.Algorithm, m.Algorithms); err != nil {
		return r, err
	}
	r.Heuristic, err = choose("heuristic", r.Heuristic, m.Heuristics)
	return r, err
}

func choose(what, name string, names []string) (string, error) {
	if name = strings.TrimSpace(name); name == "" && len(names) > 0 {
		return names[0], nil
	}
	if at := indexFold(names, name); at >= 0 {
		return names[at], nil
	}
	if name == "" {
		return "", nil
	}
	return "", RequestError{fmt.Errorf("unknown %s %.40q: this puzzle has %s", what, name, cmp.Or(strings.Join(names, ", "), "none"))}
}

func (in *instance[S]) Solve(ctx context.Context, asked Request) (Solution, error) {
	r, err := in.Methods().Resolve(asked)
	if err != nil {
		return Solution{}, err
	}
	m := in.model
	if at := slices.IndexFunc(m.Solvers, func(s Solver[S]) bool { return s.Name == r.Algorithm }); at >= 0 {
		return in.delegate(ctx, m.Solvers[at], r)
	}
	rule := m.rule(r.Algorithm)
	if asked.Algorithm == "" {
		rule = m.suit(rule, r)
	}
	if rule.Unfold != nil && r.Limits.Depth > 0 {
		rule = m.rule(rule.Algorithm.String())
	}
	solution, path, err := in.search(ctx, rule, r)
	if err != nil {
		return Solution{}, err
	}
	solution.Moves = m.moveTexts(path)
	if m.MoveTitle != nil {
		for _, step := range path {
			solution.Titles = append(solution.Titles, m.MoveTitle(step))
		}
	}
	solution.Draw = func() string { return m.draw(in.at, path) }
	if m.Remark != nil {
		solution.note(m.Remark(in.at, solution))
	}
	solution.note(advice(solution, rule.Algorithm))
	return solution, nil
}

// rule returns the way to search that name, one of the model's algorithms, selects.
func (m *Model[S]) rule(name string) Rule[S] {
	if at := slices.IndexFunc(m.Rules, func(r Rule[S]) bool { return r.Name == name }); at >= 0 {
		return m.Rules[at]
	}
	algorithm, _ := statespace.ParseAlgorithm(name)
	return Rule[S]{Name: name, Algorithm: algorithm, Problem: m.Problem}
}

func (m *Model[S]) heuristic(name string) Heuristic[S] {
	for _, h := range m.Heuristics {
		if h.Name == name {
			return h
		}
	}
	return Heuristic[S]{}
}

// suit replaces the default rule if it cannot do what r asks.
func (m *Model[S]) suit(rule Rule[S], r Request) Rule[S] {
	switch {
	case r.Count && rule.Algorithm == statespace.Backtracking:
		return m.rule(rule.Algorithm.String())
	case r.Count:
		return m.rule(statespace.IDAStar.String())
	case r.Weight != 0 && r.Weight != 1 && rule.Algorithm != statespace.AStar:
		// Weighted depth-first search wanders; OPEN keeps it on course.
		return m.rule(statespace.AStar.String())
	}
	return rule
}

func (in *instance[S]) search(ctx context.Context, rule Rule[S], r Request) (Solution, []statespace.Step[S], error) {
	solution := Solution{Algorithm: rule.Name}
	options := statespace.Options[S]{
		Algorithm: rule.Algorithm, Weight: r.Weight, Limits: r.Limits, Capacity: r.Capacity, Count: r.Count,
	}
	if err := options.Validate(); err != nil {
		return Solution{}, nil, RequestError{err}
	}
	if r.Listen != nil {
		options.Listen = func(e statespace.Event[S]) bool { return r.Listen(in.model.event(e)) }
	}
	if rule.Algorithm.Informed() {
		solution.Heuristic = r.Heuristic
		began := time.Now()
		limit, err := in.prepare(ctx, &solution.Heuristic, &options)
		solution.Preparation = time.Since(began)
		if err != nil || limit != statespace.NoLimit {
			solution.Status, solution.Limit = statespace.Limited, limit
			return solution, nil, err
		}
	}
	if rule.Unfold != nil {
		options.Heuristic.Walk = nil // It would walk the model's own successors.
	}
	result, err := statespace.Search(ctx, rule.Problem, in.at, options)
	solution.Summary = result.Summary
	if rule.Unfold != nil {
		result.Path, solution.Cost = rule.Unfold(in.at, result.Path), 0
		for _, step := range result.Path {
			solution.Cost += step.Cost
		}
	}
	return solution, result.Path, err
}

// prepare gives options the heuristic called name, which it replaces if that
// one chooses another, and takes the time that this needs from their time
// limit. It returns the limit that ended it, if one did.
func (in *instance[S]) prepare(ctx context.Context, name *string, options *statespace.Options[S]) (statespace.Limit, error) {
	timed, deadline := ctx, time.Now().Add(options.Limits.MoveTime)
	if options.Limits.MoveTime > 0 {
		var cancel context.CancelFunc
		timed, cancel = context.WithDeadline(ctx, deadline)
		defer cancel()
	}
	h := in.model.heuristic(*name)
	if h.Choose != nil {
		*name = h.Choose(timed, in.at)
		h = in.model.heuristic(*name)
	}
	if h.Prepare == nil {
		return statespace.NoLimit, fmt.Errorf("the heuristic %q has no Prepare function", *name)
	}
	if screener, ok := in.model.Problem.(statespace.Screener[S]); ok && screener.Unsolvable(in.at) {
		return statespace.NoLimit, nil
	}
	var err error
	options.Heuristic, err = h.Prepare(timed, in.at)
	if options.Limits.MoveTime > 0 {
		options.Limits.MoveTime = max(time.Until(deadline), 1)
	}
	switch {
	case errors.Is(err, context.Canceled), errors.Is(err, context.DeadlineExceeded) && ctx.Err() != nil:
		return statespace.Cancelled, nil
	case errors.Is(err, context.DeadlineExceeded):
		return statespace.TimeLimit, nil
	}
	return statespace.NoLimit, err
}

// delegate runs a solver, and checks and draws its moves.
func (in *instance[S]) delegate(ctx context.Context, solver Solver[S], r Request) (Solution, error) {
	solution, err := solver.Solve(ctx, in.at, r)
	if err != nil {
		return Solution{}, err
	}
	path, err := in.follow(solution.Moves)
	if err != nil {
		return Solution{}, fmt.Errorf("%s: %w", solver.Name, err)
	}
	solution.Algorithm = solver.Name
	if solution.Draw == nil {
		solution.Draw = func() string { return in.model.draw(in.at, path) }
	}
	return solution, nil
}

func (m *Model[S]) event(e statespace.Event[S]) Event {
	described := Event{Event: statespace.Event[State]{
		Kind: e.Kind, Node: e.Node, Parent: e.Parent, State: m.describe(e.State), Move: e.Move,
		Depth: e.Depth, G: e.G, H: e.H, F: e.F,
	}}
	if e.Parent != statespace.NoNode {
		described.MoveText = m.MoveText(statespace.Step[S]{To: e.State, Move: e.Move})
	}
	return described
}

func (s *Solution) note(sentence string) {
	if sentence != "" {
		s.Notes = append(s.Notes, sentence)
	}
}

// advice says what to try after a search that gave no answer.
func advice(s Solution, a statespace.Algorithm) string {
	switch {
	case s.Status == statespace.Stuck:
		return "Hill climbing found no way on: try backtrack or astar."
	case s.Limit == statespace.MemoryLimit && a == statespace.SMAStar:
		return "No solution fits in memory: allow more memory or a larger capacity."
	case s.Limit == statespace.MemoryLimit && a.KeepsClosed():
		return "The search filled its memory: allow more, try idastar or smastar, or give astar a weight above 1 for a solution that may not be optimal."
	case s.Limit == statespace.MemoryLimit:
		return "The path filled the memory: set a depth limit, or try idastar."
	case s.Limit == statespace.DepthLimit, s.Limit == statespace.CostLimit:
		return fmt.Sprintf("No solution was found within the %s limit: raise it.", s.Limit)
	case s.Limit == statespace.NodeLimit, s.Limit == statespace.TimeLimit:
		return "Raise the limit, or give astar a weight above 1 for a quicker solution that may not be optimal."
	}
	return ""
}
