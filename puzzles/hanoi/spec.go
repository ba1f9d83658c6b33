package hanoi

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/boyi-engine/boyi/puzzles"
	"github.com/boyi-engine/boyi/statespace"
)

// Spec returns the puzzle "hanoi".
func Spec() puzzles.Spec {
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
			return puzzles.New(p.model()), nil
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

func (p Puzzle) model() puzzles.Model[Towers] {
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
		Solvers: []puzzles.Solver[Towers]{{
			Name: "aostar", Solve: p.reduce, Applies: func(t Towers) bool { return t == Towers{} },
			Preferred: func(t Towers) bool { return t == Towers{} && p.reductionIsOptimal() },
		}},
		Remark: func(t Towers, s puzzles.Solution) string {
			if t != (Towers{}) || s.Status != statespace.Limited || p.reductionIsOptimal() {
				return ""
			}
			return "The algorithm aostar finds the Frame–Stewart solution at once, but does not prove it optimal."
		},
	}
	if p.Pegs == 3 {
		m.Heuristics = append([]puzzles.Heuristic[Towers]{puzzles.Admissible("exact", p.exact)}, m.Heuristics...)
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
