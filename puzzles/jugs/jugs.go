// Package jugs is the puzzle of measuring water with jugs that have no marks.
package jugs

import (
	"encoding/binary"
	"fmt"
	"strconv"

	"github.com/boyi-engine/boyi/statespace"
)

// The largest number of jugs, and the largest jug.
const (
	MaxJugs     = 64
	MaxCapacity = 1_000_000_000
)

// Any is wanted of a jug whose amount does not matter.
const Any = -1

// Amounts is the water in each jug, packed so that it can be compared.
type Amounts string

const amountBytes = 4

// Pack returns the state in which the jugs hold amounts.
func Pack(amounts ...int) Amounts {
	var packed []byte
	for _, amount := range amounts {
		packed = binary.LittleEndian.AppendUint32(packed, uint32(amount))
	}
	return Amounts(packed)
}

// In returns the amount in a jug, counting from 0.
func (a Amounts) In(jug int) int {
	return int(binary.LittleEndian.Uint32([]byte(a[amountBytes*jug:][:amountBytes])))
}

// with returns a with new amounts in two jugs, which may be the same.
func (a Amounts) with(jug, amount, other, otherAmount int) Amounts {
	var room [amountBytes * MaxJugs]byte // It spares an allocation.
	packed := append(room[:0], a...)
	binary.LittleEndian.PutUint32(packed[amountBytes*jug:], uint32(amount))
	binary.LittleEndian.PutUint32(packed[amountBytes*other:], uint32(otherAmount))
	return Amounts(packed)
}

// Puzzle is a statespace.Problem. A move fills a jug, empties one, or pours one
// into another until it is empty or the other is full.
type Puzzle struct {
	// Wanted has an amount, or Any, for each of Capacities.
	Capacities, Wanted []int
}

// A move packs where the water comes from and where it goes: a jug, or outside.
const (
	outside = MaxJugs
	places  = MaxJugs + 1
)

// Successors implements statespace.Problem.
func (p Puzzle) Successors(a Amounts, buf []statespace.Step[Amounts]) []statespace.Step[Amounts] {
	add := func(from, to int, next Amounts) {
		buf = append(buf, statespace.Step[Amounts]{To: next, Move: statespace.Move(from*places + to), Cost: 1})
	}
	for jug, capacity := range p.Capacities {
		if a.In(jug) < capacity {
			add(outside, jug, a.with(jug, capacity, jug, capacity))
		}
	}
	for from := range p.Capacities {
		if a.In(from) > 0 {
			add(from, outside, a.with(from, 0, from, 0))
		}
	}
	for from := range p.Capacities {
		for to, capacity := range p.Capacities {
			if poured := min(a.In(from), capacity-a.In(to)); poured > 0 && from != to {
				add(from, to, a.with(from, a.In(from)-poured, to, a.In(to)+poured))
			}
		}
	}
	return buf
}

// MoveText names a move: "f1" fills, "e2" empties and "1>2" pours.
func MoveText(m statespace.Move) string {
	switch from, to := int(m/places), int(m%places); {
	case from == outside:
		return "f" + strconv.Itoa(to+1)
	case to == outside:
		return "e" + strconv.Itoa(from+1)
	default:
		return strconv.Itoa(from+1) + ">" + strconv.Itoa(to+1)
	}
}

// IsGoal implements statespace.Problem.
func (p Puzzle) IsGoal(a Amounts) bool { return p.Mismatch(a) == 0 }

// Traits implements statespace.Describer.
func (Puzzle) Traits() statespace.Traits { return statespace.Traits{EqualCosts: true} }

// Unsolvable implements statespace.Screener.
func (p Puzzle) Unsolvable(start Amounts) bool { return p.obstacle(start) != "" }

// obstacle returns a reason why no goal can be reached, or "" if none is plain.
func (p Puzzle) obstacle(start Amounts) string {
	unit, allPartial := 0, true
	for jug, capacity := range p.Capacities {
		unit = gcd(gcd(unit, capacity), start.In(jug))
		allPartial = allPartial && 0 < p.Wanted[jug] && p.Wanted[jug] < capacity
	}
	for jug, wanted := range p.Wanted {
		if wanted > p.Capacities[jug] {
			return fmt.Sprintf("Jug %d cannot hold %d.", jug+1, wanted)
		}
		if wanted > 0 && wanted%unit != 0 {
			return fmt.Sprintf("Every amount stays a multiple of %d, and %d is not one.", unit, wanted)
		}
	}
	if allPartial && !p.IsGoal(start) {
		return "Every move leaves some jug empty or full."
	}
	return ""
}

func gcd(a, b int) int {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}

// Mismatch returns half the number of jugs with a wrong amount, rounded up. It
// is admissible, as a move changes at most two jugs.
func (p Puzzle) Mismatch(a Amounts) float64 {
	wrong := 0
	for jug, wanted := range p.Wanted {
		if wanted != Any && wanted != a.In(jug) {
			wrong++
		}
	}
	return float64((wrong + 1) / 2)
}

// Textbook returns the course's estimate for two jugs, which is not
// admissible: 2 when both are partly full, 4 when one is, 10 when both are
// empty or both full, and otherwise 8; but 0 at a goal.
func (p Puzzle) Textbook(a Amounts) float64 {
	empty, full := 0, 0
	for jug, capacity := range p.Capacities {
		switch a.In(jug) {
		case 0:
			empty++
		case capacity:
			full++
		}
	}
	switch jugs := len(p.Capacities); {
	case p.IsGoal(a):
		return 0
	case empty+full == 0:
		return 2
	case empty+full < jugs:
		return 4
	case empty == jugs, full == jugs:
		return 10
	default:
		return 8
	}
}
