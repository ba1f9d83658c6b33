package tsp

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"github.com/boyi-engine/boyi/internal/searchkit/meter"
	"github.com/boyi-engine/boyi/internal/searchkit/rounding"
	"github.com/boyi-engine/boyi/puzzles"
	"github.com/boyi-engine/boyi/statespace"
)

const local = "local"

// large is an instance of more than [MaxCities], whose states are too big to search.
type large struct {
	*space
	text func() string
	// route is the cities so far, from city 0.
	route []int
}

func (l *large) Text() string {
	if len(l.route) == 1 {
		return l.text()
	}
	return l.text() + " moves " + strings.Join(cityNames(l.route[1:]), " ")
}

func cityNames(cities []int) []string {
	names := make([]string, len(cities))
	for i, city := range cities {
		names[i] = cityName(city)
	}
	return names
}

func (l *large) Diagram() string { return l.State().Diagram }

func (l *large) State() puzzles.State {
	at := l.route[len(l.route)-1]
	return puzzles.State{
		Label:   label(slices.Compact(slices.Sorted(slices.Values(l.route[:len(l.route)-1]))), at),
		Diagram: fmt.Sprintf("%d cities; at %s, with %d legs to go\n", l.size, cityName(at), l.size+1-len(l.route)),
	}
}

func (l *large) Solved() bool { return len(l.route) > l.size }

func (l *large) visited() []bool {
	visited := make([]bool, l.size)
	for _, city := range l.route {
		visited[city] = true
	}
	return visited
}

// unvisited returns the cities to come, other than home.
func (l *large) unvisited() []int {
	visited := l.visited()
	return slices.DeleteFunc(numbers(l.size), func(city int) bool { return visited[city] })
}

func (l *large) Moves() []string {
	if len(l.route) == l.size {
		return []string{cityName(0)}
	}
	return cityNames(l.unvisited())
}

func (l *large) Play(moves ...string) (puzzles.Playable, error) {
	next, visited := &large{l.space, l.text, slices.Clip(l.route)}, l.visited()
	for i, move := range moves {
		number, _ := strconv.Atoi(move)
		city := number - 1
		switch isHome := city == 0 && len(next.route) == l.size; {
		case next.Solved():
			return nil, fmt.Errorf("move %d: illegal move %.40q: no move is possible", i+1, move)
		case !isHome && (city < 0 || city >= l.size || visited[city]):
			return nil, fmt.Errorf("move %d: illegal move %.40q: a legal one is %s", i+1, move, next.Moves()[0])
		}
		visited[city], next.route = true, append(next.route, city)
	}
	return next, nil
}

func (l *large) PathCost(moves ...string) (cost float64, err error) {
	end, err := l.Play(moves...)
	if err != nil {
		return 0, err
	}
	legs := end.(*large).route[len(l.route)-1:]
	for i, city := range legs[1:] {
		cost += l.distance(legs[i], city)
	}
	return cost, nil
}

func (*large) Shuffle(*rand.Rand) (puzzles.Playable, bool) { return nil, false }

// Explore returns the one state, and says that there are more.
func (l *large) Explore(context.Context, int) (g puzzles.Graph) {
	g.States, g.Complete = []puzzles.State{l.State()}, l.Solved()
	if l.Solved() {
		g.Goals = []int{0}
	}
	return g
}

func (*large) Methods() puzzles.Methods {
	return puzzles.Methods{Algorithms: []string{local}, Heuristics: []string{oneTree, "zero"}}
}

func (l *large) Solve(ctx context.Context, r puzzles.Request) (puzzles.Solution, error) {
	r, err := l.Methods().Resolve(r)
	if err != nil {
		return puzzles.Solution{}, puzzles.RequestError{Err: fmt.Errorf("%w, as the other algorithms take at most %d cities", err, MaxCities)}
	}
	s := puzzles.Solution{Algorithm: local, Heuristic: r.Heuristic}
	s.Status, s.Optimal = statespace.Solved, true
	if l.Solved() {
		return s, nil
	}
	cities, rest := numbers(l.size), l.space
	if at := l.route[len(l.route)-1]; at != 0 {
		cities = slices.Concat([]int{0, at}, l.unvisited())
		rest = l.among(cities)
		rest.pinned = true
	}
	tour, bound := rest.searchLocally(ctx, r, &s.Summary)
	if s.Cost = rest.length(tour); bound < s.Cost {
		s.LowerBound = bound
	}
	for _, city := range append(tour[1+bit(rest.pinned):], 0) {
		s.Moves = append(s.Moves, cityName(cities[city]))
	}
	s.Length, s.Optimal = len(s.Moves), s.Cost <= bound
	s.Draw = l.Diagram
	s.Notes = describeGap(s.Cost, bound)
	if limit := exceeded(s.Summary, r.Limits); limit != statespace.NoLimit {
		s.Status, s.Limit, s.Optimal = statespace.Limited, limit, false
	}
	return s, nil
}

// searchLocally solves a small instance as if it were large.
func (c *Cities) searchLocally(ctx context.Context, start Tour, r puzzles.Request) (puzzles.Solution, error) {
	l := &large{space: matrixSpace(c.distance), route: append(c.left(start), int(start.city))}
	// Its only bound is the one-tree, which is never weaker than a spanning tree.
	request := puzzles.Request{Limits: r.Limits}
	if r.Heuristic == "zero" {
		request.Heuristic = r.Heuristic
	}
	s, err := l.Solve(ctx, request)
	s.Draw = nil
	return s, err
}

func exceeded(s statespace.Summary, limits statespace.Limits) statespace.Limit {
	switch {
	case limits.Depth > 0 && s.Length > limits.Depth:
		return statespace.DepthLimit
	case limits.Cost > 0 && s.Cost > rounding.Up(limits.Cost):
		return statespace.CostLimit
	}
	return statespace.NoLimit
}

func describeGap(cost, bound float64) []string {
	if cost <= bound || bound == 0 {
		return nil
	}
	return []string{fmt.Sprintf("The shortest tour found costs %s. The lower bound is %s, so it is at most %.2f%% too long.",
		puzzles.FormatCost(cost), puzzles.FormatCost(bound), math.Ceil(1e4*(cost/bound-1))/100)}
}

// searchLocally returns a short tour and a lower bound, and records its work. A
// node is a kick. A tour is there from the start, so a limit only cuts its improvement short.
func (s *space) searchLocally(ctx context.Context, r puzzles.Request, work *statespace.Summary) (tour []int, bound float64) {
	limits := r.Limits
	const kicksPerCity, mostKicks, boundSteps = 40, 150_000, 200
	clock, polls := meter.New(ctx, 0, limits.MoveTime, 0), int64(0)
	ended := func() bool { polls++; return clock.Check(polls, 0) != "" }
	root := s.regions()
	m := newImprover(s, root)
	m.improve(0, ended)
	if r.Heuristic == oneTree {
		// The bound gets at most half of the time that is left.
		half := meter.New(ctx, 0, meter.Left(limits.MoveTime, clock.Elapsed()+(limits.MoveTime-clock.Elapsed())/2), 0)
		bound = lowerBound(s, root, m.near, m.best(), boundSteps, func() bool { return half.Poll(0, 0) != "" })
	}
	if s.length(m.best()) > bound {
		work.Expanded = m.improve(cmp.Or(limits.Nodes, min(kicksPerCity*int64(s.size), mostKicks)), ended)
	}
	work.Elapsed = clock.Elapsed()
	return m.best(), bound
}
