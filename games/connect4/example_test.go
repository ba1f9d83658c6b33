package connect4_test

import (
	"fmt"
	"log"

	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/games/connect4"
)

func Example() {
	setup, err := connect4.Spec().Setup("4453")
	if err != nil {
		log.Fatal(err)
	}
	g := setup.Game
	fmt.Println(games.FormatPosition(g, games.Plain))
	m, err := games.ParseMove(g, "4")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(games.FormatMove(g, m, games.Drops))
	// Output:
	// 7/7/7/7/3o3/2oxx2 x
	// P@d3
}
