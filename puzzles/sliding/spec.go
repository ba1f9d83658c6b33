package sliding

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"sync"
	"sync/atomic"

	"github.com/boyi-engine/boyi/internal/format/textio"
	"github.com/boyi-engine/boyi/puzzles"
	"github.com/boyi-engine/boyi/statespace"
)

// Spec returns the puzzle "sliding". Its instances share their tables.
func Spec() puzzles.Spec {
	s := &shared{}
	spec := puzzles.Spec{
		Name:      "sliding",
		Title:     "sliding tiles",
		About:     "sliding tiles, up to 5x5; U, D, L and R move the blank",
		Syntax:    "ROW/ROW/… [to ROW/ROW/…]",
		Example:   "2,8,3/1,6,4/7,0,5 to 1,2,3/8,0,4/7,6,5",
		TakesGoal: true,
		Parse:     s.parse,
		BuildTables: func(ctx context.Context, text string, env puzzles.Env, progress func(done, total int64)) (string, error) {
			_, goal, err := parseTask(cmp.Or(text, env.Goal, "1,2,3,4/5,6,7,8/9,10,11,12/13,14,15,0"), env.Goal)
			if err != nil {
				return "", err
			}
			return s.tablesIn(env.CacheDir).Build(ctx, goal, progress)
		},
	}
	spec.ParseFile = func(_, text string, env puzzles.Env) iter.Seq[puzzles.Entry] { return parseFile(spec, text, env) }
	return spec
}

// shared is what the instances of one Spec have in common.
type shared struct {
	// tables holds a *Tables for each folder.
	tables sync.Map
	// last is the puzzle of the last instance, whose goal the next likely has.
	last       atomic.Pointer[Puzzle]
	trialSpent atomic.Int64
}

func (s *shared) tablesIn(dir string) *Tables {
	tables, _ := s.tables.LoadOrStore(dir, &Tables{Dir: dir})
	return tables.(*Tables)
}

func parseTask(text, defaultGoal string) (start, goal Board, err error) {
	text, goalText, hasGoal := textio.CutWord(text, "to")
	if start, err = ParseBoard(text); err != nil {
		return start, goal, err
	}
	if !hasGoal && defaultGoal == "" {
		return start, start.Solved(), nil
	}
	if !hasGoal {
		goalText = defaultGoal
	}
	if goal, err = parseBoard(goalText, int(start.width)); err != nil {
		return start, goal, fmt.Errorf("the goal: %w", err)
	}
	if goal.shape != start.shape {
		return start, goal, fmt.Errorf("the board is %v, but the goal is %v", start.shape, goal.shape)
	}
	return start, goal, nil
}

func (s *shared) parse(text string, env puzzles.Env) (puzzles.Instance, error) {
	start, goal, err := parseTask(text, env.Goal)
	if err != nil {
		return nil, err
	}
	p := s.last.Load()
	if p == nil || p.goal != goal {
		p = New(goal)
		s.last.Store(p)
	}
	tables, conflict := s.tablesIn(env.CacheDir), p.LinearConflict()
	return puzzles.New(puzzles.Model[Board]{
		Problem:   p,
		Start:     start,
		TextAt:    func(b Board) string { return b.String() + " to " + goal.String() },
		MoveText:  func(step statespace.Step[Board]) string { return moveNames[step.Move:][:1] },
		Operators: operators,
		Diagram:   Board.Diagram,
		Shuffle:   p.Shuffle,
		Algorithm: statespace.IDAStar.String(),
		Textbook:  puzzles.Method{Algorithm: statespace.AStar.String(), Heuristic: "manhattan"},
		Heuristics: []puzzles.Heuristic[Board]{
			{Name: "auto", Choose: func(ctx context.Context, b Board) string {
				if tables.ready(goal) == nil && s.isEasy(ctx, p, b, conflict) {
					return "conflict"
				}
				return "pdb"
			}},
			{Name: "pdb", Prepare: func(ctx context.Context, _ Board) (statespace.Heuristic[Board], error) {
				return p.Patterns(ctx, tables)
			}},
			puzzles.Ready("conflict", conflict),
			puzzles.Ready("manhattan", p.Manhattan()),
			puzzles.Ready("misplaced", p.Misplaced()),
		},
		Remark: func(b Board, solution puzzles.Solution) string { return remark(p, b, tables, solution) },
	}), nil
}

// isEasy reports whether a short trial solves b without tables. Once trials
// have cost about what the tables do, no board is easy.
func (s *shared) isEasy(ctx context.Context, p *Puzzle, b Board, h statespace.Heuristic[Board]) bool {
	const smallCells, trials = 12, 30
	trialNodes := int64(100_000)
	if b.cells() < smallCells {
		trialNodes = 5000
	}
	if s.trialSpent.Load() > trials*trialNodes {
		return p.Unsolvable(b)
	}
	trial, err := statespace.Search(ctx, p, b, statespace.Options[Board]{
		Algorithm: statespace.IDAStar, Heuristic: h, Limits: statespace.Limits{Nodes: trialNodes},
	})
	s.trialSpent.Add(trial.Expanded)
	return err == nil && trial.Status != statespace.Limited
}

func remark(p *Puzzle, b Board, tables *Tables, solution puzzles.Solution) string {
	set := tables.ready(p.goal)
	_, storable := largeLayout(b.shape, 0)
	switch {
	case p.Unsolvable(b) && b.isLine():
		return "Tiles in a single line cannot pass each other."
	case p.Unsolvable(b):
		return "The board and the goal differ in parity, which no move changes."
	case set == nil || solution.Heuristic != "pdb":
		return ""
	case set.damage != nil:
		return fmt.Sprintf("Small tables were used, as the stored ones cannot be (%v): build them again with --build-tables.", set.damage)
	case storable && !set.stored && solution.Status == statespace.Limited:
		return "Stored tables (engine solve sliding --build-tables) make this search much faster."
	}
	return ""
}
