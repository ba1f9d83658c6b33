package river

import (
	"fmt"
	"math/bits"
	"strings"

	"github.com/boyi-engine/boyi/puzzles"
	"github.com/boyi-engine/boyi/statespace"
)

// Party is the set of those on the left bank in the farmer's puzzle.
type Party uint8

// The members of a party. All start on the left bank.
const (
	Man Party = 1 << iota
	Fox
	Sheep
	Vegetables
	All = Man | Fox | Sheep | Vegetables
)

const members = 4

// Farmer is the task of rowing a fox, a sheep and vegetables across, one at a
// time. Left without the man, the fox eats the sheep and the sheep the
// vegetables. A move is the number of the member who crosses, from 0 for the
// man alone.
type Farmer struct{}

// Legal reports whether nothing gets eaten on either bank.
func (Farmer) Legal(left Party) bool {
	alone := left
	if left&Man != 0 {
		alone = All &^ left
	}
	return alone&Sheep == 0 || alone&(Fox|Vegetables) == 0
}

// Successors implements statespace.Problem.
func (f Farmer) Successors(left Party, buf []statespace.Step[Party]) []statespace.Step[Party] {
	for member := range statespace.Move(members) {
		load := Man | 1<<member
		if together := left&load == 0 || left&load == load; together && f.Legal(left^load) {
			buf = append(buf, statespace.Step[Party]{To: left ^ load, Move: member, Cost: 1})
		}
	}
	return buf
}

// IsGoal implements statespace.Problem.
func (Farmer) IsGoal(left Party) bool { return left == 0 }

// Traits implements statespace.Describer.
func (Farmer) Traits() statespace.Traits { return statespace.Traits{EqualCosts: true} }

// Crossings returns the crossings that would be needed if nothing were ever
// eaten, which is an admissible heuristic.
func (Farmer) Crossings(left Party) float64 {
	return crossings(bits.OnesCount8(uint8(left)), 2, left&Man != 0)
}

// FarmerSpec returns the puzzle "farmer".
func FarmerSpec() puzzles.Spec {
	return puzzles.Spec{
		Name:  "farmer",
		About: "the farmer's crossing; Lm, Lf, Ls and Lv leave the left bank alone or with fox, sheep or vegetables",
		Parse: parseFarmer,
	}
}

func parseFarmer(text string, _ puzzles.Env) (puzzles.Instance, error) {
	if text != "" {
		return nil, fmt.Errorf("the farmer's puzzle takes no instance text, but got %.40q", text)
	}
	return puzzles.New(puzzles.Model[Party]{
		Problem: Farmer{},
		Start:   All,
		MoveText: func(step statespace.Step[Party]) string {
			return sideName(step.To&Man == 0) + "mfsv"[step.Move:][:1]
		},
		Label:      func(p Party) string { return fmt.Sprintf("(%d,%d,%d,%d)", p&1, p>>1&1, p>>2&1, p>>3&1) },
		Diagram:    func(p Party) string { return drawRiver(p.names(), (All &^ p).names(), p&Man != 0) },
		Heuristics: []puzzles.Heuristic[Party]{puzzles.Admissible("crossings", Farmer{}.Crossings)},
	}), nil
}

// names lists the members of p, each in a column of its own.
func (p Party) names() string {
	names := []string{"farmer", "fox", "sheep", "veg"}
	for member, name := range names {
		if p&(1<<member) == 0 {
			names[member] = strings.Repeat(" ", len(name))
		}
	}
	return strings.Join(names, " ")
}
