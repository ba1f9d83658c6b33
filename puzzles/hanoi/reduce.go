package hanoi

import (
	"context"
	"errors"
	"fmt"
	"math/bits"
	"time"

	"github.com/boyi-engine/boyi/andor"
	"github.com/boyi-engine/boyi/internal/searchkit/meter"
	"github.com/boyi-engine/boyi/puzzles"
	"github.com/boyi-engine/boyi/statespace"
)

// pile is the problem of moving a pile of discs between two pegs.
type pile struct {
	discs, from, to int
	// spare has a bit for each other peg that holds no smaller disc.
	spare uint32
}

// piles is Hanoi as an AND/OR graph, whose nodes are the names of piles. A
// single disc is terminal, and the connector that uses it pays for its move.
type piles struct {
	pegs  int
	named map[string]pile
}

func (t piles) name(w pile) string {
	name := fmt.Sprintf("%d>%d", w.from, w.to)
	if w.discs > 1 {
		name = fmt.Sprintf("%d discs %s", w.discs, name)
	}
	if w.discs > 1 && t.pegs > 3 {
		separator := " via "
		for spare := w.spare; spare != 0; spare &= spare - 1 {
			name, separator = fmt.Sprint(name, separator, bits.TrailingZeros32(spare)), ","
		}
	}
	t.named[name] = w
	return name
}

func (t piles) IsTerminal(name string) bool { return t.named[name].discs == 1 }

// Reduce parks the top discs on a spare peg, moves the rest without that peg,
// and brings the top ones over. With one spare peg, the rest is a single disc.
func (t piles) Reduce(name string, buf []andor.Connector[string]) []andor.Connector[string] {
	w := t.named[name]
	park := bits.TrailingZeros32(w.spare)
	others := w.spare &^ (1 << park)
	for top := w.discs - 1; top > 0 && (others != 0 || top == w.discs-1); top-- {
		var c andor.Connector[string]
		for _, part := range []pile{
			{top, w.from, park, others | 1<<w.to}, {w.discs - top, w.from, w.to, others}, {top, park, w.to, others | 1<<w.from},
		} {
			if c.Parts = append(c.Parts, t.name(part)); part.discs == 1 {
				c.Cost++
			}
		}
		buf = append(buf, c)
	}
	return buf
}

// estimate relies on every disc but the largest moving at least twice.
func (t piles) estimate(name string) float64 { return float64(2*t.named[name].discs - 1) }

// reductionIsOptimal reports whether the Frame–Stewart solution is proved to be
// the shortest: up to four pegs, or if no disc moves more than twice.
func (p Puzzle) reductionIsOptimal() bool { return p.Pegs <= 4 || p.Discs < p.Pegs }

// reduce moves the tower by reducing the task to three ordered subproblems. With
// more than three pegs there are several ways to divide a pile, and AO* finds the
// best: the Frame–Stewart solution.
func (p Puzzle) reduce(ctx context.Context, start Towers, r puzzles.Request) (puzzles.Solution, error) {
	if start != (Towers{}) {
		return puzzles.Solution{}, puzzles.RequestError{Err: errors.New("aostar needs every disc on the first peg")}
	}
	t := piles{p.Pegs, map[string]pile{}}
	root := t.name(pile{p.Discs, 1, p.Pegs, 1<<p.Pegs - 4})
	r.Limits.Depth = 0 // It counts moves, not connectors.
	result, err := andor.Search(ctx, t, root, andor.Options[string]{
		Heuristic: statespace.Heuristic[string]{Estimate: t.estimate, Admissible: true}, Limits: r.Limits, Listen: r.ListenAndOr,
	})
	if err != nil {
		return puzzles.Solution{}, err
	}
	solution := puzzles.Solution{Summary: result.Summary}
	if result.Status == statespace.Solved {
		began := time.Now()
		solution.Moves, solution.Limit = unfold(ctx, result, r.Limits)
		solution.Elapsed += time.Since(began)
	}
	solution.Cost, solution.Length = float64(len(solution.Moves)), len(solution.Moves)
	switch {
	case result.Status != statespace.Solved:
	case solution.Limit != statespace.NoLimit:
		solution.Status, solution.Optimal = statespace.Limited, false
		solution.Notes = []string{fmt.Sprintf("The solution has %.0f moves, too many to list within the limits.", result.Cost)}
	case !p.reductionIsOptimal():
		solution.Optimal = false
		solution.Notes = []string{"This is the Frame–Stewart solution, which is not proved optimal for five pegs or more."}
	}
	return solution, nil
}

// unfold lists a solution graph's terminals from left to right, once for each
// use, or returns the limit that forbids it.
func unfold(ctx context.Context, r andor.Result[string], limits statespace.Limits) ([]string, statespace.Limit) {
	// A move is a string's header here, and about as much again where it is written.
	const bytesPerMove = 48
	if r.Cost*bytesPerMove > float64(meter.Allowed(limits.Memory)) {
		return nil, statespace.MemoryLimit
	}
	// Making room for the moves, and writing them out, cannot be stopped half way.
	const timePerMove = 100 * time.Nanosecond
	left := meter.Left(limits.MoveTime, r.Elapsed)
	if left > 0 && time.Duration(r.Cost)*timePerMove > left {
		return nil, statespace.TimeLimit
	}
	parts := map[string][]string{}
	for _, n := range r.Solution {
		parts[n.Problem] = n.Parts()
	}
	m := meter.New(ctx, 0, left, 0)
	moves := make([]string, 0, int(r.Cost))
	limit := statespace.NoLimit
	// A pile that has been unfolded before is copied, in pieces, to stay near the clock.
	const piece = 4096
	unfolded := map[string][]string{}
	var visit func(name string)
	visit = func(name string) {
		first := len(moves)
		switch before := unfolded[name]; {
		case parts[name] == nil:
			moves = append(moves, name)
		case before != nil && len(before) <= piece:
			moves = append(moves, before...)
		default:
			for _, part := range parts[name] {
				if limit = statespace.Limit(m.Check(int64(len(moves)), 0)); limit != statespace.NoLimit {
					return
				}
				visit(part)
			}
			unfolded[name] = moves[first:]
		}
	}
	visit(r.Solution[0].Problem)
	return moves, limit
}
