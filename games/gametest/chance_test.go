package gametest_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/games/gametest"
)

// dice is a race in which a move now and then takes one coin more.
type dice struct {
	race
	past []int
	roll func() uint64
}

func (d *dice) Play(m games.Move) {
	d.past = append(d.past, d.coins)
	if d.race.Play(m); d.coins > 0 && d.roll()%4 == 0 {
		d.coins--
	}
}

func (d *dice) Undo(games.Move)   { d.coins, d.past = d.past[len(d.past)-1], d.past[:len(d.past)-1] }
func (d *dice) Clone() games.Game { return &dice{d.race, slices.Clone(d.past), d.roll} }

// forgetful cannot take the extra coin back.
type forgetful struct{ dice }

func (f *forgetful) Undo(m games.Move) { f.race.Undo(m) }
func (f *forgetful) Clone() games.Game { return new(*f) }

func TestChanceIsNamed(t *testing.T) {
	shared := rand.NewPCG(1, 2).Uint64
	for cause, starts := range map[string][]func() games.Game{
		"Play is not deterministic": {
			func() games.Game { return &dice{race: race{30}, roll: shared} },
			func() games.Game { return &dice{race: race{30}, roll: rand.NewPCG(1, 2).Uint64} },
			func() games.Game { return &forgetful{dice{race: race{30}, roll: shared}} },
		},
		"Start is not deterministic": {func() games.Game { return &dice{race: race{int(shared() % 1000)}} }},
	} {
		for i, start := range starts {
			if err := gametest.Check(games.Spec{Name: "dice", Start: start}, gametest.Options{}); err == nil || !strings.Contains(err.Error(), cause) {
				t.Errorf("game %d: want %q, got %v", i, cause, err)
			}
		}
	}
}
