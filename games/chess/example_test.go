package chess_test

import (
	"context"
	"fmt"
	"log"

	"github.com/boyi-engine/boyi/alphabeta"
	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/games/chess"
)

func Example() {
	position, err := chess.ParseFEN("4kb1r/p2n1ppp/4q3/4p1B1/4P3/1Q6/PPP2PPP/2KR4 w k - 0 16")
	if err != nil {
		log.Fatal(err)
	}
	engine, err := alphabeta.New(alphabeta.Options{HashMB: 16, Threads: 1})
	if err != nil {
		log.Fatal(err)
	}
	line := engine.Search(context.Background(), position, alphabeta.Request{Mate: 2}).Lines[0]
	engine.Close()
	fmt.Println("mate in", line.Mate, games.FormatLine(position, line.Moves, games.Algebraic))
	// Output: mate in 2 [Qb8+ Nxb8 Rd8#]
}
