// Package river holds the river crossings: missionaries and cannibals, and the
// farmer with a fox, a sheep and vegetables.
package river

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"github.com/boyi-engine/boyi/puzzles"
	"github.com/boyi-engine/boyi/statespace"
)

// The largest numbers of pairs and of seats.
const (
	MaxPairs = 1_000_000
	MaxSeats = 1000
)

// Missionaries is the task of taking Pairs missionaries and as many cannibals
// from the left bank to the right in a boat with Seats seats. Missionaries may
// never be outnumbered, on a bank or in the boat.
type Missionaries struct{ Pairs, Seats int }

// Bank is who is on the left bank.
type Bank struct {
	Missionaries, Cannibals int32
	Boat                    bool
}

// A move packs the load, and whether it leaves the left bank.
const (
	loadBits = 12
	loadMask = 1<<loadBits - 1
	fromLeft = 1 << (2 * loadBits)
)

// Start returns the state in which all are on the left bank.
func (p Missionaries) Start() Bank { return Bank{int32(p.Pairs), int32(p.Pairs), true} }

// Legal reports whether no missionary is outnumbered on either bank.
func (p Missionaries) Legal(b Bank) bool {
	return b.Missionaries == 0 || int(b.Missionaries) == p.Pairs || b.Missionaries == b.Cannibals
}

// Successors implements statespace.Problem.
func (p Missionaries) Successors(b Bank, buf []statespace.Step[Bank]) []statespace.Step[Bank] {
	pairs, seats := int32(p.Pairs), int32(p.Seats)
	m, c, sign, side := b.Missionaries, b.Cannibals, int32(-1), int32(fromLeft)
	if !b.Boat {
		m, c, sign, side = pairs-m, pairs-c, 1, 0
	}
	for x := range min(m, seats) + 1 {
		least, most := max(1-x, 0), min(c, seats-x)
		if x > 0 {
			most = min(most, x)
		}
		if stay := m - x; stay != 0 && stay != pairs {
			// With missionaries on both banks, each has as many cannibals.
			least, most = max(least, c-stay), min(most, c-stay)
		}
		for y := least; y <= most; y++ {
			to := Bank{b.Missionaries + sign*x, b.Cannibals + sign*y, !b.Boat}
			buf = append(buf, statespace.Step[Bank]{To: to, Move: statespace.Move(side | x<<loadBits | y), Cost: 1})
		}
	}
	return buf
}

// IsGoal implements statespace.Problem.
func (Missionaries) IsGoal(b Bank) bool { return b.Missionaries+b.Cannibals == 0 }

// Traits implements statespace.Describer.
func (Missionaries) Traits() statespace.Traits { return statespace.Traits{EqualCosts: true} }

// Index implements statespace.Indexer, for legal states. Their missionaries are
// all on one bank, or else as many as the cannibals.
func (p Missionaries) Index(b Bank) uint32 {
	kind := bit(b.Missionaries > 0) + bit(int(b.Missionaries) == p.Pairs)
	return uint32(6*int(b.Cannibals) + 2*kind + bit(b.Boat))
}

// Crossings returns the crossings that would be needed if nobody were ever
// eaten, which is an admissible heuristic.
func (p Missionaries) Crossings(b Bank) float64 {
	return crossings(int(b.Missionaries+b.Cannibals), p.Seats, b.Boat)
}

// crossings returns the fewest that empty the left bank, when one person must
// row the boat back.
func crossings(people, seats int, boatIsLeft bool) float64 {
	switch {
	case people == 0:
		return 0
	case !boatIsLeft:
		return 1 + crossings(people+1, seats, true)
	case people <= seats:
		return 1
	case seats == 1:
		return math.Inf(1)
	}
	return float64(1 + 2*((people-2)/(seats-1)))
}

// MissionariesSpec returns the puzzle "missionaries".
func MissionariesSpec() puzzles.Spec {
	return puzzles.Spec{
		Name:    "missionaries",
		About:   "missionaries and cannibals; L(x,y) takes x and y of them from the left bank",
		Syntax:  "PAIRS,SEATS",
		Example: "3,2",
		Parse:   parseMissionaries,
	}
}

func parseMissionaries(text string, _ puzzles.Env) (puzzles.Instance, error) {
	words := puzzles.Fields(text)
	if len(words) != 2 {
		return nil, fmt.Errorf("expected the number of pairs and of seats, such as 3,2, not %.40q", text)
	}
	pairs, pairsErr := puzzles.Number(words[0], "the number of pairs", 1, MaxPairs)
	seats, seatsErr := puzzles.Number(words[1], "the number of seats", 1, MaxSeats)
	if err := cmp.Or(pairsErr, seatsErr); err != nil {
		return nil, err
	}
	p := Missionaries{pairs, seats}
	return puzzles.New(puzzles.Model[Bank]{
		Problem: p,
		Start:   p.Start(),
		Text:    func() string { return fmt.Sprintf("%d,%d", pairs, seats) },
		MoveText: func(step statespace.Step[Bank]) string {
			return fmt.Sprintf("%s(%d,%d)", sideName(step.Move&fromLeft != 0), step.Move>>loadBits&loadMask, step.Move&loadMask)
		},
		Label:      func(b Bank) string { return fmt.Sprintf("(%d,%d,%d)", b.Missionaries, b.Cannibals, bit(b.Boat)) },
		Diagram:    p.diagram,
		Heuristics: []puzzles.Heuristic[Bank]{puzzles.Admissible("crossings", p.Crossings)},
	}), nil
}

func (p Missionaries) diagram(b Bank) string {
	const mostDrawn = 10
	crowd := func(m, c int) string {
		if p.Pairs > mostDrawn {
			digits := len(fmt.Sprint(p.Pairs))
			return fmt.Sprintf("%*d M %*d C", digits, m, digits, c)
		}
		return fmt.Sprintf("%-*s %-*s", p.Pairs, strings.Repeat("M", m), p.Pairs, strings.Repeat("C", c))
	}
	m, c := int(b.Missionaries), int(b.Cannibals)
	return drawRiver(crowd(m, c), crowd(p.Pairs-m, p.Pairs-c), b.Boat)
}

func drawRiver(left, right string, boatIsLeft bool) string {
	water := `|~~~~~\_/|`
	if boatIsLeft {
		water = `|\_/~~~~~|`
	}
	return strings.TrimRight(left+" "+water+" "+right, " ") + "\n"
}

func sideName(isLeft bool) string {
	if isLeft {
		return "L"
	}
	return "R"
}

func bit(b bool) int {
	if b {
		return 1
	}
	return 0
}
