package games_test

import (
	"context"
	"fmt"
	"log"

	"github.com/boyi-engine/boyi/games"
)

// countdown is a whole game: take one or two counters; who takes the last wins.
type countdown struct{ left games.Move }

func (c *countdown) Moves(buf []games.Move) []games.Move {
	for take := range min(c.left, 2) {
		buf = append(buf, take+1)
	}
	return buf
}

func (c *countdown) Play(m games.Move) { c.left -= m }
func (c *countdown) Undo(m games.Move) { c.left += m }
func (c *countdown) Key() uint64       { return uint64(c.left) }
func (c *countdown) Clone() games.Game { return &countdown{c.left} }

func (c *countdown) Outcome() games.Outcome {
	if c.left == 0 {
		return games.Loss
	}
	return games.Ongoing
}

func countdownSpec() games.Spec {
	return games.Spec{Name: "countdown", Start: func() games.Game { return &countdown{7} }}
}

func Example() {
	setup, err := countdownSpec().Setup("startpos moves 2 1")
	if err != nil {
		log.Fatal(err)
	}
	lines, err := games.Perft(context.Background(), setup.Game, 3)
	fmt.Println(setup.Game.Outcome(), lines, err)
	// Output: ongoing 4 <nil>
}
