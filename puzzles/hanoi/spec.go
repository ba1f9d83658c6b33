package hanoi

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/boyi-engine/boyi/puzzles"
	"github.com/boyi-engine/boyi/statespace"
)

// Solver is an algorithm that does not search the state space, such as problem
// reduction. Solve moves a whole tower from peg 1 to the last.
type Solver struct {
	Name  string
	Solve func(ctx context.Context, discs, pegs int, r puzzles.Request) (puzzles.Solution, error)
}

// Spec returns the puzzle "hanoi", which offers solvers beside the searches.
func Spec(solvers ...Solver) puzzles.Spec {
	return puzzles.Spec{
		Name:    "hanoi",
		About:   "the Tower of Hanoi; 1>3 moves a disc from the first peg to the third",
		Syntax:  "DISCS[,PEGS]",
		Example: "3",
		Parse: func(text string, _ puzzles.Env) (puzzles.Instance, error) {
			p, err := parse(text)
			if err != nil {
				return nil, err
			}
			return puzzles.New(p.model(solvers)), nil
		},
	}
}

func parse(text string) (p Puzzle, err error) {
	words := puzzles.Fields(text)
	if len(words) == 1 {
		words = append(words, "3")
	}
	if len(words) != 2 {
		return p, fmt.Errorf("expected the number of discs and perhaps of pegs, such as 10,4, not %.40q", text)
	}
	if p.Discs, err = puzzles.Number(words[0], "the number of discs", 1, MaxDiscs); err != nil {
		return p, err
	}
	p.Pegs, err = puzzles.Number(words[1], "the number of pegs", 3, MaxPegs)
	return p, err
}

func (p Puzzle) model(solvers []Solver) puzzles.Model[Towers] {
	m := puzzles.Model[Towers]{
		Problem: p,
		Text:    func() string { return fmt.Sprintf("%d,%d", p.Discs, p.Pegs) },
		MoveText: func(step statespace.Step[Towers]) string {
			return string([]byte{'1' + byte(step.Move/MaxPegs), '>', '1' + byte(step.Move%MaxPegs)})
		},
		Label:   p.label,
		Diagram: p.diagram,
		Heuristics: []puzzles.Heuristic[Towers]{
			{Name: "pdb", Prepare: func(ctx context.Context, _ Towers) (statespace.Heuristic[Towers], error) { return p.Patterns(ctx) }},
			puzzles.Admissible("misplaced", p.Misplaced),
		},
	}
	if p.Pegs == 3 {
		m.Heuristics = append([]puzzles.Heuristic[Towers]{puzzles.Admissible("exact", p.exact)}, m.Heuristics...)
	}
	for _, s := range solvers {
		m.Solvers = append(m.Solvers, puzzles.Solver[Towers]{
			Name: s.Name,
			Solve: func(ctx context.Context, start Towers, r puzzles.Request) (puzzles.Solution, error) {
				if start != 0 {
					return puzzles.Solution{}, puzzles.RequestError{Err: fmt.Errorf("%s needs every disc on the first peg", s.Name)}
				}
				return s.Solve(ctx, p.Discs, p.Pegs, r)
			},
		})
	}
	return m
}

// label lists the peg of each disc, the smallest first.
func (p Puzzle) label(t Towers) string {
	pegs := make([]string, p.Discs)
	for disc := range pegs {
		pegs[disc] = strconv.Itoa(t.Peg(disc) + 1)
	}
	return "(" + strings.Join(pegs, ",") + ")"
}

// diagram draws each disc as its number, on a base.
func (p Puzzle) diagram(t Towers) string {
	stacks := make([][]string, p.Pegs)
	for disc := p.Discs - 1; disc >= 0; disc-- {
		stacks[t.Peg(disc)] = append(stacks[t.Peg(disc)], strconv.Itoa(disc+1))
	}
	var text strings.Builder
	width := len(strconv.Itoa(p.Discs)) + 1
	for height := p.Discs - 1; height >= 0; height-- {
		for _, stack := range stacks {
			mark := "|"
			if height < len(stack) {
				mark = stack[height]
			}
			fmt.Fprintf(&text, "%*s", width, mark)
		}
		text.WriteByte('\n')
	}
	return text.String() + strings.Repeat("=", width*p.Pegs+1) + "\n"
}
