package andor_test

import (
	"context"
	"fmt"

	"github.com/boyi-engine/boyi/andor"
	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/games/nim"
)

// powers asks how to raise x to the power n. Each multiplication costs 1.
type powers struct{}

func (powers) IsTerminal(n int) bool { return n == 1 }

func (powers) Reduce(n int, buf []andor.Connector[int]) []andor.Connector[int] {
	for factor := 2; factor*factor <= n; factor++ {
		if n%factor == 0 { // a power of a power
			buf = append(buf, andor.Connector[int]{Parts: []int{factor, n / factor}})
		}
	}
	return append(buf, andor.Connector[int]{Parts: []int{n - 1}, Cost: 1})
}

func Example() {
	r, err := andor.Search(context.Background(), powers{}, 15, andor.Options[int]{})
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Println(r.Status, "with", r.Cost, "multiplications")
	for _, n := range r.Solution {
		fmt.Println(n.Problem, "from", n.Parts())
	}
	// Output:
	// solved with 5 multiplications
	// 15 from [3 5]
	// 3 from [2]
	// 2 from [1]
	// 1 from []
	// 5 from [4]
	// 4 from [2 2]
}

func ExampleGame() {
	setup, _ := nim.Grundy().Setup("8")
	game := andor.NewGame(setup.Game, true)
	r, _ := andor.Search(context.Background(), game, andor.Start, game.Options())
	move, _ := game.Strategy(r.Solution).Move(setup.Game)
	fmt.Println(games.FormatMove(setup.Game, move, games.Plain), "wins in", r.Cost)
	// Output: 8=7+1 wins in 5
}
