package reduction

import (
	"cmp"
	"context"
	"fmt"
	"math/bits"
	"time"

	"github.com/boyi-engine/boyi/andor"
	"github.com/boyi-engine/boyi/puzzles"
	"github.com/boyi-engine/boyi/statespace"
)

// The largest Hanoi that is reduced.
const (
	maxDiscs = 64
	maxPegs  = 16
)

// tower is the problem of moving a pile of discs between two pegs.
type tower struct {
	discs, from, to int
	// spare has a bit for each other peg that holds no smaller disc.
	spare uint32
}

// towers is Hanoi as an AND/OR graph, whose nodes are the names of towers. A
// single disc is terminal, and the connector that uses it pays for its move.
type towers struct {
	pegs  int
	named map[string]tower
}

func (t towers) name(w tower) string {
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

func (t towers) Terminal(name string) bool { return t.named[name].discs == 1 }

// Reduce parks the top discs on a spare peg, moves the rest without that peg,
// and brings the top ones over. With one spare peg, the rest is a single disc.
func (t towers) Reduce(name string, buf []andor.Connector[string]) []andor.Connector[string] {
	w := t.named[name]
	park := bits.TrailingZeros32(w.spare)
	others := w.spare &^ (1 << park)
	for top := w.discs - 1; top > 0 && (others != 0 || top == w.discs-1); top-- {
		var c andor.Connector[string]
		for _, part := range []tower{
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
func (t towers) estimate(name string) float64 { return float64(2*t.named[name].discs - 1) }

// Hanoi moves discs from the first of pegs to the last, by reducing the task to
// three ordered subproblems. With more than three pegs there are several ways
// to divide a pile, and AO* finds the best: the Frame–Stewart solution, which is
// proved optimal for four pegs only.
func Hanoi(ctx context.Context, discs, pegs int, r puzzles.Request) (puzzles.Solution, error) {
	if discs < 1 || discs > maxDiscs || pegs < 3 || pegs > maxPegs {
		return puzzles.Solution{}, fmt.Errorf("%s takes 1 to %d discs and 3 to %d pegs", AOStar, maxDiscs, maxPegs)
	}
	o, err := optionsFor(r)
	if err != nil {
		return puzzles.Solution{}, err
	}
	t := towers{pegs, map[string]tower{}}
	root := t.name(tower{discs, 1, pegs, 1<<pegs - 4})
	o.Heuristic = statespace.Heuristic[string]{Estimate: t.estimate, Admissible: true}
	// Depth counts moves, as for every other algorithm, and each move costs 1.
	moves := float64(o.Limits.Depth)
	byDepth := moves > 0 && (o.Limits.Cost == 0 || moves < o.Limits.Cost)
	if o.Limits.Depth = 0; byDepth {
		o.Limits.Cost = moves
	}
	result, err := andor.Search(ctx, t, root, o)
	if err != nil {
		return puzzles.Solution{}, err
	}
	if byDepth && result.Limit == statespace.CostLimit {
		result.Limit = statespace.DepthLimit
	}
	solution := puzzles.Solution{Summary: result.Summary, Algorithm: AOStar}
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
	case pegs > 4 && solution.Length > 2*discs-1:
		solution.Optimal = false
		solution.Notes = []string{"This is the Frame–Stewart solution, which is not proved optimal for five pegs or more."}
	}
	return solution, nil
}

// unfold lists a solution graph's terminals from left to right, once for each
// use, or returns the limit that forbids it.
func unfold(ctx context.Context, r andor.Result[string], limits statespace.Limits) ([]string, statespace.Limit) {
	// The caller keeps a state for each move, to check and draw it.
	const bytesPerMove = 128
	if r.Cost*bytesPerMove > float64(cmp.Or(limits.Memory, statespace.DefaultMemory)) {
		return nil, statespace.MemoryLimit
	}
	parts := map[string][]string{}
	for _, n := range r.Solution {
		parts[n.Problem] = n.Parts()
	}
	meter := statespace.NewMeter(ctx, statespace.Limits{MoveTime: min(limits.MoveTime, max(limits.MoveTime-r.Elapsed, 1))})
	moves := make([]string, 0, int(r.Cost))
	for stack := []string{r.Solution[0].Problem}; len(stack) > 0; {
		if limit := meter.Check(int64(len(moves)), 0); limit != statespace.NoLimit {
			return moves, limit
		}
		name := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		if p := parts[name]; p != nil {
			stack = append(stack, p[2], p[1], p[0])
		} else {
			moves = append(moves, name)
		}
	}
	return moves, statespace.NoLimit
}
