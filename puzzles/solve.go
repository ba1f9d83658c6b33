package puzzles

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/boyi-engine/boyi/internal/searchkit/rounding"
	"github.com/boyi-engine/boyi/statespace"
)

func (in *instance[S]) Solve(ctx context.Context, asked Request) (Solution, error) {
	m := in.model
	if strings.TrimSpace(asked.Algorithm) == "" {
		asked.Algorithm = m.algorithmFor(asked)
	}
	r, err := in.Methods().Resolve(asked)
	if err != nil {
		return Solution{}, err
	}
	if at := slices.IndexFunc(m.Solvers, func(s Solver[S]) bool { return s.Name == r.Algorithm }); at >= 0 {
		return in.delegate(ctx, m.Solvers[at], r)
	}
	rule := m.rule(r.Algorithm)
	if rule.Unfold != nil && r.Limits.Depth > 0 {
		rule = m.rule(rule.Algorithm.String())
	}
	solution, path, err := in.search(ctx, rule, r, asked.Heuristic != "")
	if err != nil {
		return Solution{}, err
	}
	solution.Moves = m.moveTexts(path)
	if m.MoveTitle != nil {
		for _, step := range path {
			solution.Titles = append(solution.Titles, m.MoveTitle(step))
		}
	}
	solution.Draw = func() string { return m.draw(in.at, path, len(path)) }
	if m.Remark != nil {
		solution.note(m.Remark(in.at, solution))
	}
	solution.Advice = advice(solution, rule.Algorithm)
	solution.note(solution.Advice)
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

// search runs a rule. Unless the heuristic was asked for by name, a count does
// without one that could make it wrong.
func (in *instance[S]) search(ctx context.Context, rule Rule[S], r Request, named bool) (Solution, []statespace.Step[S], error) {
	solution := Solution{Algorithm: rule.Name}
	options := statespace.Options[S]{
		Algorithm: rule.Algorithm, Weight: r.Weight, Limits: r.Limits, Capacity: r.Capacity, Count: r.Count,
		TieBreak: r.Conventions.TieBreak, Name: in.model.Label, GoalTest: r.Conventions.GoalTest,
	}
	order, err := in.operatorOrder(r.Conventions.Order)
	if err = cmp.Or(err, options.Validate()); err != nil {
		return Solution{}, nil, RequestError{err}
	}
	options.Order = order.arrange
	conventions := r.Conventions
	solution.Conventions = func() string { return conventions.describe(rule.Algorithm, order.describe()) }
	if r.Listen != nil {
		options.Listen = func(e statespace.Event[S]) bool { return r.Listen(in.model.event(e, r.Undescribed)) }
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
	if err := options.Validate(); err != nil && named {
		return Solution{}, nil, RequestError{err}
	} else if err != nil {
		solution.Heuristic, options.Heuristic = zero, statespace.Heuristic[S]{}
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

// delegate runs a solver, and holds its solution to the limits.
func (in *instance[S]) delegate(ctx context.Context, solver Solver[S], r Request) (s Solution, err error) {
	if in.Solved() {
		s.Status, s.Optimal = statespace.Solved, true
	} else if s, err = solver.Solve(ctx, in.at, r); err != nil {
		return Solution{}, err
	}
	s.Algorithm = solver.Name
	switch {
	case s.Status != statespace.Solved:
	case r.Limits.Depth > 0 && len(s.Moves) > r.Limits.Depth:
		s.reject(statespace.DepthLimit)
	case r.Limits.Cost > 0 && s.Cost > rounding.Up(r.Limits.Cost):
		s.reject(statespace.CostLimit)
	}
	if moves := s.Moves; s.Draw == nil {
		s.Draw = func() string { return in.drawMoves(moves) }
	}
	return s, nil
}

// reject gives up a solution that lies beyond a limit.
func (s *Solution) reject(limit statespace.Limit) {
	s.Status, s.Limit, s.Optimal = statespace.Limited, limit, false
	s.Moves, s.Titles, s.Draw, s.Cost, s.Length = nil, nil, nil, 0, 0
	s.Advice = advice(*s, statespace.AStar)
	s.Notes = []string{s.Advice}
}

func (m *Model[S]) event(e statespace.Event[S], bare bool) Event {
	described := Event{Event: statespace.Event[State]{
		Kind: e.Kind, Node: e.Node, Parent: e.Parent, Move: e.Move,
		Depth: e.Depth, G: e.G, H: e.H, F: e.F,
	}}
	if bare {
		return described
	}
	if described.State = m.describe(e.State); e.Parent != statespace.NoNode {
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
	case s.Limit != statespace.NodeLimit && s.Limit != statespace.TimeLimit:
		return ""
	case s.Solutions > 0, a == statespace.Backtracking:
		return "Raise the limit."
	default:
		return "Raise the limit, or give astar a weight above 1 for a quicker solution that may not be optimal."
	}
}
