package web

import (
	"context"
	"errors"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/boyi-engine/boyi/puzzles"
	"github.com/boyi-engine/boyi/statespace"
)

const (
	solveTime   = 2 * time.Minute
	compareTime = time.Second
	// The most moves and the longest diagram that a frame holds.
	mostFrameMoves = 1024
	longestDiagram = 10_000
)

// task is a puzzle as it was set up, and the moves made by hand since.
type task struct {
	Puzzle, From string
	Moves        []string
}

// walk is the instance that a page has open, and how far along a path it was last shown.
type walk struct {
	puzzle, from string
	start, at    puzzles.Instance
	path         []string
	cost         float64
	// solution goes on from the moves solvedAfter. It stays here because it
	// may be longer than a page's message can be.
	solvedAfter, solution []string
}

// open makes t's instance the one that d walks.
func (d *desk) open(t task) error {
	if d.walk.start != nil && d.walk.puzzle == t.Puzzle && d.walk.from == t.From {
		return nil
	}
	spec, err := d.engine.Puzzles.Find(t.Puzzle)
	if err != nil {
		return err
	}
	start, err := spec.Setup(t.From, d.engine.PuzzleEnv)
	if err == nil {
		d.walk = walk{puzzle: t.Puzzle, from: t.From, start: start, at: start}
	}
	return err
}

// follow goes to the end of path, from where w stands if that is on the way.
func (w *walk) follow(path []string) error {
	if len(path) < len(w.path) || !slices.Equal(path[:len(w.path)], w.path) {
		w.at, w.path, w.cost = w.start, nil, 0
	}
	rest := path[len(w.path):]
	if len(rest) == 0 {
		return nil
	}
	from, ok := w.at.(puzzles.Playable)
	if !ok {
		return errors.New("this puzzle has no moves to make")
	}
	to, err := from.Play(rest...)
	if err != nil {
		return err
	}
	w.at, w.path, w.cost = to, path, w.cost+pathCost(from, rest)
	return nil
}

// pathCost returns what legal moves cost, or NaN if the puzzle does not say.
func pathCost(from puzzles.Playable, moves []string) float64 {
	if pricer, ok := from.(puzzles.Pricer); ok {
		if cost, err := pricer.PathCost(moves...); err == nil {
			return cost
		}
	}
	return math.NaN()
}

func costText(cost float64) string {
	if math.IsNaN(cost) {
		return ""
	}
	return puzzles.FormatCost(cost)
}

type frameArguments struct {
	task
	// Solved is how many moves of the last solution follow those made by hand.
	Solved int
}

// frame is one state on a path.
type frame struct {
	Label   string   `json:"label"`
	Diagram string   `json:"diagram"`
	Moves   []string `json:"moves"`
	Goal    bool     `json:"goal"`
	// Cost is that of the path so far, if the puzzle says.
	Cost    string  `json:"cost"`
	Choices choices `json:"choices"`
}

func (d *desk) frame(_ context.Context, a frameArguments) (any, error) {
	if err := d.open(a.task); err != nil {
		return nil, err
	}
	w := &d.walk
	if a.Solved < 0 || a.Solved > len(w.solution) || a.Solved > 0 && !slices.Equal(a.Moves, w.solvedAfter) {
		return nil, errors.New("the engine no longer has this solution: press Solve again")
	}
	if err := w.follow(slices.Concat(a.Moves, w.solution[:a.Solved])); err != nil {
		return nil, err
	}
	f := frame{Diagram: w.at.Diagram(), Moves: []string{}, Cost: costText(w.cost), Choices: choicesOf(w.at)}
	if len(f.Diagram) > longestDiagram {
		f.Diagram = strings.ToValidUTF8(f.Diagram[:longestDiagram], "") + "…"
	}
	if playable, ok := w.at.(puzzles.Playable); ok {
		moves := playable.Moves()
		f.Label, f.Goal, f.Moves = playable.State().Label, playable.Solved(), append(f.Moves, moves[:min(len(moves), mostFrameMoves)]...)
	}
	return f, nil
}

type solveArguments struct {
	task
	method
	// Compare asks for a short search, and for no moves.
	Compare bool
}

// outcome is what a search made of a task.
type outcome struct {
	Status    statespace.Status `json:"status"`
	Limit     statespace.Limit  `json:"limit"`
	Algorithm string            `json:"algorithm"`
	Heuristic string            `json:"heuristic"`
	// Method holds the fields that the algorithm took.
	Method method `json:"method"`
	// Moves reach a goal at Cost, or both are empty. Total adds the moves made by hand.
	Moves     []string `json:"moves"`
	Cost      string   `json:"cost"`
	Total     string   `json:"total"`
	Optimal   bool     `json:"optimal"`
	Expanded  int64    `json:"expanded"`
	Generated int64    `json:"generated"`
	MS        int64    `json:"ms"`
	Notes     []string `json:"notes"`
}

func (d *desk) solve(ctx context.Context, a solveArguments) (any, error) {
	w := &d.walk
	if err := d.open(a.task); err != nil {
		return nil, err
	}
	if err := w.follow(a.Moves); err != nil {
		return nil, err
	}
	m := choicesOf(w.at).fit(a.method)
	m.Depth = d.depthFor(ctx, w.at, m)
	limits := statespace.Limits{Depth: m.Depth, MoveTime: solveTime, Memory: d.memory()}
	if a.Compare {
		limits.MoveTime = compareTime
	}
	s, err := w.at.Solve(ctx, puzzles.Request{Algorithm: m.Algorithm, Heuristic: m.Heuristic, Weight: m.Weight, Conventions: m.conventions(), Limits: limits})
	if err != nil {
		return nil, err
	}
	o := outcome{
		Status: s.Status, Limit: s.Limit, Algorithm: s.Algorithm, Heuristic: s.Heuristic, Method: m, Moves: []string{}, Optimal: s.Optimal,
		Expanded: s.Expanded, Generated: s.Generated, MS: (s.Elapsed + s.Preparation).Milliseconds(), Notes: forThePage(s.Notes, s.Advice),
	}
	if s.Conventions != nil {
		o.Notes = append(o.Notes, s.Conventions())
	}
	if cost, ok := costToGoal(w.at, s); ok {
		o.Cost, o.Total = costText(cost), costText(w.cost+cost)
		if !a.Compare {
			o.Moves, w.solvedAfter, w.solution = append(o.Moves, s.Moves...), a.Moves, s.Moves
		}
	}
	return o, nil
}

// costToGoal returns the cost of s, if its moves reach a goal. They may do so
// after a limit too, as the best tour so far does.
func costToGoal(from puzzles.Instance, s puzzles.Solution) (float64, bool) {
	if playable, ok := from.(puzzles.Playable); ok && s.Status == statespace.Limited {
		if end, err := playable.Play(s.Moves...); err == nil && end.Solved() {
			cost := pathCost(playable, s.Moves)
			return cost, !math.IsNaN(cost)
		}
	}
	return s.Cost, s.Status == statespace.Solved
}

// forThePage leaves out the sentences that speak of the command line's settings.
func forThePage(sentences []string, advice string) []string {
	return slices.DeleteFunc(append([]string{}, sentences...), func(s string) bool { return s == advice || strings.Contains(s, " --build-tables") })
}
