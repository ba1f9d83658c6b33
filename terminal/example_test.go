package terminal_test

import (
	"context"
	"log"
	"os"
	"strings"

	"github.com/boyi-engine/boyi/alphabeta"
	"github.com/boyi-engine/boyi/games/tictactoe"
	"github.com/boyi-engine/boyi/terminal"
)

func ExamplePlay() {
	setup, err := tictactoe.Spec().Setup("a1 b1 a2 b2")
	if err != nil {
		log.Fatal(err)
	}
	engine, err := alphabeta.New(alphabeta.Options{HashMB: 1})
	if err != nil {
		log.Fatal(err)
	}
	defer engine.Close()
	config := terminal.Config{Setup: setup, Engine: engine, Human: [2]bool{true, false}}
	if err := terminal.Play(context.Background(), strings.NewReader("hint\na3\n"), os.Stdout, config); err != nil {
		log.Print(err)
	}
	// Output:
	// 3  .  .  .
	// 2  x (o) .
	// 1  x  o  .
	//    a  b  c
	// X (you) to move.
	// Moves: c1 c2 a3 b3 c3
	// > hint
	// Hint: a3, which wins.
	// > a3
	//
	// 3 *x* .  .
	// 2 *x* o  .
	// 1 *x* o  .
	//    a  b  c
	// X (you) wins: three in a row.
	// Position: 3/3/3 x moves a1 b1 a2 b2 a3
}
