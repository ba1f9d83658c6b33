package explain

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/boyi-engine/boyi/andor"
	"github.com/boyi-engine/boyi/explain/internal/picture"
	"github.com/boyi-engine/boyi/internal/searchkit/rounding"
	"github.com/boyi-engine/boyi/puzzles"
	"github.com/boyi-engine/boyi/statespace"
)

// stateGraph is the algorithm that draws a puzzle's states and no search.
const stateGraph = "states"

var algorithmTitles = map[string]string{
	"astar": "A*", "bfs": "Breadth-first search", "dfs": "Depth-first search", "ucs": "Uniform-cost search",
	"greedy": "Greedy search", "dls": "Depth-limited search", "ids": "Iterative deepening", "idastar": "IDA*",
	"smastar": "SMA*", "hill": "Hill climbing", "backtrack": "Backtracking", aoStar: "AO*", "exhaustive": "Exhaustive search",
	"jps": "Jump point search", "mrv": "Backtracking by the tightest row", "branch": "Branch and bound", "local": "Local search",
	"stairs": "The staircase pattern",
}

func (x Explainer) puzzle(ctx context.Context, spec puzzles.Spec, r Request) (*Explanation, error) {
	switch {
	case x.Env.Goal != "" && !spec.TakesGoal:
		return nil, refusef("%s takes no separate goal", spec.Name)
	case r.MinRoot:
		return nil, refusef("a MIN root is for games and trees, not for %s", spec.Name)
	}
	instance, err := x.readInstance(spec, r.Instance)
	if err != nil {
		return nil, err
	}
	subject := cmp.Or(spec.Title, spec.Name)
	if text := strings.TrimSpace(cmp.Or(r.Instance, spec.Example)); text != "" && len(text) <= 40 && !strings.ContainsAny(text, "{/\\\n") && spec.Title == "" {
		subject += " " + text
	}
	playable, _ := instance.(puzzles.Playable)
	wantsStates := r.Algorithm == stateGraph && playable != nil
	methods := instance.Methods()
	if wantsStates {
		// No step of the search is shown, so it may as well be quick.
		r.Algorithm = ""
		if r.Conventions.IsDefault() {
			methods.Textbook = puzzles.Method{}
		}
	}
	request, err := r.forPuzzle(methods)
	switch {
	case err != nil:
		return nil, err
	case wantsStates:
		return drawnInFull(drawStates(ctx, playable, "The states of "+subject, request, r.Size))
	}
	title := func(s puzzles.Solution) string {
		text := cmp.Or(algorithmTitles[s.Algorithm], s.Algorithm) + " on " + subject
		if r.Depth > 0 {
			text += fmt.Sprint(", to depth ", r.Depth)
		}
		if s.Heuristic != "" && s.Heuristic != "given" {
			text += ", with the heuristic " + s.Heuristic
		}
		return text
	}
	algorithm, searches := methods.Search(request.Algorithm)
	search := puzzleSearch{instance, request, algorithm, r.Size}
	if searches {
		return search.explainStates(ctx, title)
	}
	return search.explainReduction(ctx, title)
}

// readInstance reads text as an instance or as a file's contents, or else the
// file that it names. Of several instances it takes the first.
func (x Explainer) readInstance(spec puzzles.Spec, text string) (puzzles.Instance, error) {
	instance, _, err := spec.First(text, x.Env)
	if err == nil {
		return instance, nil
	}
	if missing := x.find(text); missing != nil {
		return nil, err
	}
	return puzzles.ParseNamed(text, x.Env, func(contents string) (puzzles.Instance, error) {
		instance, _, err := puzzles.FirstOf(spec.Entries(text, contents, x.Env))
		return instance, err
	})
}

func (s puzzleSearch) explainStates(ctx context.Context, title func(puzzles.Solution) string) (*Explanation, error) {
	playable, _ := s.instance.(puzzles.Playable)
	w := newSearchWatcher(newLedger(s.algorithm, s.request.Conventions.TieBreak), s.size)
	// Under a depth limit, one state may have several nodes.
	if playable != nil && s.algorithm.KeepsClosed() && s.request.Algorithm == s.algorithm.String() && s.request.Limits.Depth == 0 {
		if g := playable.Explore(ctx, min(s.size, smallGraph)); g.Complete {
			if whole := newStateDrawing(g, s.size); len(whole.p.Edges) <= smallGraph && whole.p.Cut == "" {
				w.overlay(whole)
			}
		}
	}
	watched := s.request
	watched.Listen = w.watch
	solution, err := s.instance.Solve(ctx, watched)
	w.flush()
	// A heuristic that chooses another must not choose anew for each run.
	s.request.Heuristic = cmp.Or(solution.Heuristic, s.request.Heuristic)
	steps := 0
	if err == nil && w.p.Cut != "" {
		solution, steps, err = s.count(ctx)
		w.p.Cut = cutNote(s.size, fmt.Sprintf("it shows the first %d of %s", len(w.p.Steps), count(steps, "step", "steps")))
	}
	if err != nil {
		return nil, err
	}
	w.conclude(playable, solution)
	w.p.Title, w.p.Summary = title(solution), slices.Concat(w.p.Summary, solution.Notes, s.cheaperWay(ctx, solution))
	e := newExplanation(w.p).replayedBy(s.replay, steps)
	e.Advice = solution.Advice
	return e, nil
}

// cheaperWay returns a sentence on the optimum, if a short search shows that
// found has missed it.
func (s puzzleSearch) cheaperWay(ctx context.Context, found puzzles.Solution) []string {
	if found.Status != statespace.Solved || found.Optimal {
		return nil
	}
	best, err := s.instance.Solve(ctx, puzzles.Request{
		Algorithm: statespace.UniformCost.String(), Limits: statespace.Limits{Nodes: 20_000, Memory: 16 << 20},
	})
	if err != nil || !best.Optimal || rounding.Up(best.Cost) >= found.Cost {
		return nil
	}
	return []string{fmt.Sprintf("A cost of %s is possible: %s.", number(best.Cost), movesOf(best))}
}

// explainReduction explains an algorithm that is no search of the states. One
// that reduces no problems either shows only its result.
func (s puzzleSearch) explainReduction(ctx context.Context, title func(puzzles.Solution) string) (*Explanation, error) {
	reduction := reductionSearch[string, puzzles.Solution]{
		reductionLook: reductionLook[string]{size: s.size, node: func(name string) picture.Node { return picture.Node{Label: name, Round: true} }},
		run: func(ctx context.Context, listen func(andor.Event[string]) bool) (puzzles.Solution, error) {
			r := s.request
			r.ListenAndOr = listen
			return s.instance.Solve(ctx, r)
		},
	}
	w, solution, steps, err := reduction.draw(ctx)
	if err != nil {
		return nil, err
	}
	p := w.p
	if len(p.Nodes) > 0 {
		w.conclude(solution.Summary)
	} else {
		playable, _ := s.instance.(puzzles.Playable)
		result := newSearchWatcher(newLedger(s.algorithm, ""), s.size)
		result.conclude(playable, solution)
		p = result.p
	}
	p.Title, p.Summary = title(solution), append(p.Summary, solution.Notes...)
	return newExplanation(p).replayedBy(reduction.replayer(steps), steps), nil
}

// forPuzzle returns r as a puzzle takes it. Where the puzzle's defaults are
// built for speed, it takes the textbook's, whose steps a reader can follow.
func (r Request) forPuzzle(m puzzles.Methods) (puzzles.Request, error) {
	if a, _ := m.Search(m.Textbook.Algorithm); !a.KeepsClosed() && !r.Conventions.TieBreak.IsDefault() {
		m.Textbook.Algorithm = statespace.AStar.String()
	}
	return m.Resolve(puzzles.Request{
		Algorithm: cmp.Or(r.Algorithm, m.Textbook.Algorithm), Heuristic: cmp.Or(r.Heuristic, m.Textbook.Heuristic),
		Weight: r.Weight, Capacity: r.Capacity, Limits: r.limits(), Conventions: r.Conventions,
	})
}

func movesOf(s puzzles.Solution) string {
	if s.Titles != nil {
		return line(s.Titles)
	}
	return line(s.Moves)
}

// outcome says what a search of a state space found.
func outcome(s puzzles.Solution) string {
	switch s.Status {
	case statespace.Solved:
		text := fmt.Sprintf("Solved in %s at a cost of %s%s", count(len(s.Moves), "move", "moves"), number(s.Cost), optimality(s.Summary))
		if len(s.Moves) > 0 {
			text += ": " + movesOf(s)
		}
		return text + "."
	case statespace.Unsolvable:
		return "There is no solution."
	case statespace.Stuck:
		return "The search is stuck."
	default:
		return limitNote(s.Summary)
	}
}
