package alphabeta_test

import (
	"context"
	"fmt"
	"log"

	"github.com/boyi-engine/boyi/alphabeta"
	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/games/connect4"
	"github.com/boyi-engine/boyi/games/tictactoe"
)

func ExampleEngine_Solve() {
	setup, err := connect4.Spec().Setup("4455")
	if err != nil {
		log.Fatal(err)
	}
	engine, err := alphabeta.New(alphabeta.Options{HashMB: 16})
	if err != nil {
		log.Fatal(err)
	}
	defer engine.Close()

	line := engine.Solve(context.Background(), setup.Game, alphabeta.Request{}).Lines[0]
	fmt.Println(line.Proved, "in", line.Mate, "moves")
	// Output: win in 2 moves
}

func ExampleEngine_Search() {
	engine, err := alphabeta.New(alphabeta.Options{HashMB: 1})
	if err != nil {
		log.Fatal(err)
	}
	defer engine.Close()

	g := tictactoe.Spec().Start()
	result := engine.Search(context.Background(), g, alphabeta.Request{Limits: alphabeta.Limits{Depth: 2}})
	fmt.Println(games.FormatMove(g, result.Best(), games.Plain), result.Lines[0].Score)
	// Output: b2 100
}
