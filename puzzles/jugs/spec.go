package jugs

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/boyi-engine/boyi/internal/format/textio"
	"github.com/boyi-engine/boyi/puzzles"
	"github.com/boyi-engine/boyi/statespace"
)

// Spec returns the puzzle "jugs".
func Spec() puzzles.Spec {
	return puzzles.Spec{
		Name:      "jugs",
		About:     "water jugs; f1 fills the first, e2 empties the second and 1>2 pours",
		Syntax:    "CAPACITY,… [from AMOUNT,…] to AMOUNT|*,…",
		Example:   "4,3 to 2,*",
		TakesGoal: true,
		Parse:     parse,
	}
}

func parse(text string, env puzzles.Env) (puzzles.Instance, error) {
	text, wanted, found := textio.CutWord(text, "to")
	if !found {
		if wanted = env.Goal; wanted == "" {
			return nil, errors.New(`say which amounts are wanted, as in "4,3 to 2,*"`)
		}
	}
	text, held, found := textio.CutWord(text, "from")
	words := puzzles.Fields(text)
	if len(words) < 1 || len(words) > MaxJugs {
		return nil, fmt.Errorf("there must be 1 to %d jugs, not %d", MaxJugs, len(words))
	}
	if !found {
		held = strings.Repeat("0 ", len(words))
	}
	p := Puzzle{Capacities: make([]int, len(words)), Wanted: make([]int, len(words))}
	start, heldWords, wantedWords := make([]int, len(words)), puzzles.Fields(held), puzzles.Fields(wanted)
	if len(heldWords) != len(words) || len(wantedWords) != len(words) {
		return nil, fmt.Errorf("each of the %d jugs needs one amount; after \"to\", * stands for any", len(words))
	}
	for jug, word := range words {
		var err error
		if p.Capacities[jug], err = puzzles.Number(word, "a capacity", 1, MaxCapacity); err != nil {
			return nil, err
		}
		if start[jug], err = puzzles.Number(heldWords[jug], fmt.Sprint("the amount in jug ", jug+1), 0, p.Capacities[jug]); err != nil {
			return nil, err
		}
		if p.Wanted[jug] = Any; wantedWords[jug] != "*" {
			if p.Wanted[jug], err = puzzles.Number(wantedWords[jug], "a wanted amount", 0, MaxCapacity); err != nil {
				return nil, err
			}
		}
	}
	return puzzles.New(p.model(Pack(start...))), nil
}

func (p Puzzle) model(start Amounts) puzzles.Model[Amounts] {
	heuristics := []puzzles.Heuristic[Amounts]{puzzles.Admissible("mismatch", p.Mismatch)}
	if len(p.Capacities) == 2 {
		heuristics = append(heuristics, puzzles.Ready("textbook", statespace.Heuristic[Amounts]{Estimate: p.Textbook}))
	}
	return puzzles.Model[Amounts]{
		Problem:    p,
		Start:      start,
		TextAt:     p.text,
		MoveText:   func(step statespace.Step[Amounts]) string { return MoveText(step.Move) },
		Label:      func(a Amounts) string { return "(" + p.list(a.In) + ")" },
		Diagram:    p.diagram,
		Heuristics: heuristics,
		Remark:     func(a Amounts, _ puzzles.Solution) string { return p.obstacle(a) },
	}
}

// list joins an amount for each jug.
func (p Puzzle) list(amount func(jug int) int) string {
	words := make([]string, len(p.Capacities))
	for jug := range words {
		if words[jug] = strconv.Itoa(amount(jug)); amount(jug) == Any {
			words[jug] = "*"
		}
	}
	return strings.Join(words, ",")
}

func (p Puzzle) text(a Amounts) string {
	text := p.list(func(jug int) int { return p.Capacities[jug] })
	if strings.Trim(string(a), "\x00") != "" {
		text += " from " + p.list(a.In)
	}
	return text + " to " + p.list(func(jug int) int { return p.Wanted[jug] })
}

// diagram draws the jugs on their sides, a mark to a litre if they are small.
func (p Puzzle) diagram(a Amounts) string {
	const mostDrawn = 12
	jugs := make([]string, len(p.Capacities))
	for jug, capacity := range p.Capacities {
		jugs[jug] = fmt.Sprintf("%*d/%d", len(strconv.Itoa(capacity)), a.In(jug), capacity)
		if capacity <= mostDrawn {
			jugs[jug] = fmt.Sprintf("[%-*s] %s", capacity, strings.Repeat("~", a.In(jug)), jugs[jug])
		}
	}
	return strings.Join(jugs, "   ") + "\n"
}
