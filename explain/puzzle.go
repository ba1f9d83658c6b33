package explain

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/boyi-engine/boyi/explain/internal/picture"
	"github.com/boyi-engine/boyi/puzzles"
	"github.com/boyi-engine/boyi/statespace"
)

// stateGraph is the algorithm that draws a puzzle's states and no search.
const stateGraph = "states"

var algorithmTitles = map[string]string{
	"astar": "A*", "bfs": "Breadth-first search", "dfs": "Depth-first search", "ucs": "Uniform-cost search",
	"greedy": "Greedy search", "dls": "Depth-limited search", "ids": "Iterative deepening", "idastar": "IDA*",
	"smastar": "SMA*", "hill": "Hill climbing", "backtrack": "Backtracking", aoStar: "AO*", "exhaustive": "Exhaustive search",
}

func (x Explainer) puzzle(ctx context.Context, spec puzzles.Spec, r Request) (*picture.Picture, error) {
	if x.Env.Goal != "" && !spec.TakesGoal {
		return nil, refusef("%s takes no separate goal", spec.Name)
	}
	instance, err := spec.Setup(r.Instance, x.Env)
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
		r.Algorithm, methods.Textbook = "", puzzles.Method{}
	}
	request, err := r.forPuzzle(methods)
	switch {
	case err != nil:
		return nil, err
	case wantsStates:
		return drawStates(ctx, playable, "The states of "+subject, request, r.Size)
	}

	algorithm, _ := methods.Search(request.Algorithm)
	tree := newSearchWatcher(algorithm, r.Size)
	// Under a depth limit, one state may have several nodes.
	if playable != nil && tree.keepsClosed && request.Algorithm == algorithm.String() && r.Depth == 0 {
		if g := playable.Explore(ctx, min(r.Size, smallGraph)); g.Complete {
			if whole := newStateDrawing(g, r.Size); len(whole.p.Edges) <= smallGraph && whole.p.Cut == "" {
				tree.overlay(whole)
			}
		}
	}
	reduction := newReductionWatcher("", r.Size, func(name string) picture.Node { return picture.Node{Label: name, Round: true} })
	watched := request
	watched.Listen, watched.ListenAndOr = tree.watch, reduction.watch
	solution, err := instance.Solve(ctx, watched)
	tree.flush()
	if err == nil && (tree.p.Cut != "" || reduction.p.Cut != "") {
		solution, err = instance.Solve(ctx, request) // for the outcome
	}
	if err != nil {
		return nil, err
	}
	p := tree.p
	if len(reduction.p.Nodes) > 0 {
		p = reduction.p
		reduction.conclude(solution.Summary)
	} else {
		tree.conclude(playable, solution)
	}
	p.Title = cmp.Or(algorithmTitles[solution.Algorithm], solution.Algorithm) + " on " + subject
	if solution.Heuristic != "" && solution.Heuristic != "given" {
		p.Title += ", with the heuristic " + solution.Heuristic
	}
	p.Summary = append(p.Summary, solution.Notes...)
	return p, nil
}

// forPuzzle returns r as a puzzle takes it. Where the puzzle's defaults are
// built for speed, it takes the textbook's, whose steps a reader can follow.
func (r Request) forPuzzle(m puzzles.Methods) (puzzles.Request, error) {
	return m.Resolve(puzzles.Request{
		Algorithm: cmp.Or(r.Algorithm, m.Textbook.Algorithm), Heuristic: cmp.Or(r.Heuristic, m.Textbook.Heuristic),
		Weight: r.Weight, Capacity: r.Capacity, Limits: r.limits(),
	})
}

// outcome says what a search of a state space found.
func outcome(s puzzles.Solution) string {
	switch s.Status {
	case statespace.Solved:
		text := fmt.Sprintf("Solved in %s at a cost of %s%s", count(len(s.Moves), "move", "moves"), number(s.Cost), optimality(s.Summary))
		if s.Titles != nil {
			s.Moves = s.Titles
		}
		if len(s.Moves) > 0 {
			text += ": " + line(s.Moves)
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
