package puzzles

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/boyi-engine/boyi/statespace"
)

// Operator is the text of a move, and then any other names that it goes by.
type Operator []string

const (
	// mostNamed is the most operators that a sentence lists.
	mostNamed = 12
	// mostSampled is the most steps that are made in looking for operators.
	mostSampled = 20_000
)

// operatorOrder is the order in which a search tries the moves from a state.
type operatorOrder[S any] struct {
	// arrange is nil for the puzzle's own order.
	arrange  func(steps []statespace.Step[S])
	describe func() string
}

// operatorOrder reads [Conventions.Order].
func (in *instance[S]) operatorOrder(text string) (operatorOrder[S], error) {
	switch text = strings.TrimSpace(text); strings.ToLower(text) {
	case "":
		return operatorOrder[S]{describe: in.ownOrder}, nil
	case Reverse:
		return operatorOrder[S]{slices.Reverse[[]statespace.Step[S]], func() string { return in.ownOrder() + ", reversed" }}, nil
	case ByName, "alphabetical":
		return operatorOrder[S]{in.model.sortBy(statespace.CompareNames), func() string { return "in alphabetical order" }}, nil
	}
	operators := in.operators()
	listed, err := parseOrder(text, operators)
	places := map[string]int{} // Those not listed have 0, and so come last.
	for i, move := range listed {
		places[move] = i - len(listed)
	}
	description := "in the order " + someOf(listed)
	if len(listed) < len(operators) {
		description += ", then the rest"
	}
	byPlace := func(a, b string) int { return cmp.Compare(places[a], places[b]) }
	return operatorOrder[S]{in.model.sortBy(byPlace), func() string { return description }}, err
}

func (m *Model[S]) sortBy(compare func(a, b string) int) func([]statespace.Step[S]) {
	return func(steps []statespace.Step[S]) {
		slices.SortStableFunc(steps, func(a, b statespace.Step[S]) int { return compare(m.MoveText(a), m.MoveText(b)) })
	}
}

func (in *instance[S]) ownOrder() string {
	switch m := in.model; {
	case m.OwnOrder != "":
		return m.OwnOrder
	case m.Operators != nil:
		return "in the order " + someOf(moveTextsOf(m.Operators()))
	}
	return "in the puzzle's order (at the start: " + someOf(in.Moves()) + ")"
}

// operators returns the model's operators, or else the moves near the start.
func (in *instance[S]) operators() (found []Operator) {
	if in.model.Operators != nil {
		return in.model.Operators()
	}
	queue, seen, named := []S{in.at}, map[S]bool{in.at: true}, map[string]bool{}
	for made := 0; len(queue) > 0 && made < mostSampled; queue = queue[1:] {
		for _, step := range in.model.Problem.Successors(queue[0], nil) {
			if made++; !seen[step.To] {
				queue, seen[step.To] = append(queue, step.To), true
			}
			if move := in.model.MoveText(step); !named[move] {
				found, named[move] = append(found, Operator{move}), true
			}
		}
	}
	return found
}

// parseOrder returns the texts of the moves that text lists.
func parseOrder(text string, operators []Operator) (listed []string, err error) {
	moves := map[string]string{}
	// A name in its own letter case wins over one that differs only in case.
	for _, spell := range []func(string) string{strings.ToLower, strings.Clone} {
		for _, operator := range operators {
			for _, name := range operator {
				moves[spell(name)] = operator[0]
			}
		}
	}
	find := func(name string) string {
		return cmp.Or(moves[name], moves[strings.ToLower(name)], moves[strings.ReplaceAll(name, " ", "")])
	}
	unknown := func(name string) bool { return find(name) == "" }
	for _, item := range splitList(text) {
		readings := [][]string{{item}, strings.Fields(item), strings.Split(item, "")}
		at := slices.IndexFunc(readings, func(names []string) bool { return !slices.ContainsFunc(names, unknown) })
		if at < 0 {
			words := readings[1]
			return nil, fmt.Errorf("unknown operator %.40q in the order: give %s, %s, or a list of %s",
				words[slices.IndexFunc(words, unknown)], ByName, Reverse, someOf(moveTextsOf(operators)))
		}
		for _, name := range readings[at] {
			if slices.Contains(listed, find(name)) {
				return nil, fmt.Errorf("the order has the operator %.40q twice", find(name))
			}
			listed = append(listed, find(name))
		}
	}
	if listed == nil {
		return nil, fmt.Errorf("the order %.40q names no operator", text)
	}
	return listed, nil
}

// splitList cuts text at commas and semicolons, but not within a move such as L(1,1).
func splitList(text string) (items []string) {
	depth, item := 0, []rune{}
	for _, r := range text + "\x00" {
		switch {
		case r == 0, depth == 0 && strings.ContainsRune(",;，；、", r):
			if word := strings.TrimSpace(string(item)); word != "" {
				items = append(items, word)
			}
			item = item[:0]
			continue
		case r == '(':
			depth++
		case r == ')':
			depth--
		}
		item = append(item, r)
	}
	return items
}

func moveTextsOf(operators []Operator) (moves []string) {
	for _, operator := range operators {
		moves = append(moves, operator[0])
	}
	return moves
}

func someOf(moves []string) string {
	if len(moves) > mostNamed {
		moves = append(moves[:mostNamed:mostNamed], "…")
	}
	return cmp.Or(strings.Join(moves, ", "), "none")
}
