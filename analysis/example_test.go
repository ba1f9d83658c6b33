package analysis_test

import (
	"context"
	"fmt"
	"os"
	"strings"

	"github.com/boyi-engine/boyi/analysis"
	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/games/tictactoe"
)

func ExampleEach() {
	options := analysis.Options{Games: games.Catalog{tictactoe.Spec()}, Request: analysis.Request{Solve: true}, Jobs: 2}
	input := analysis.Input{Reader: strings.NewReader("startpos\nb2 b1\nb2 b2\n")}
	summary, err := analysis.Each(context.Background(), []analysis.Input{input}, options, func(r analysis.Record) error {
		if r.Err != nil {
			fmt.Println("line", r.Line, "is bad")
		} else {
			fmt.Println(r.Position, "is a", r.Lines[0].Proved)
		}
		return nil
	})
	fmt.Println(summary.Positions, summary.Errors, err)
	// Output:
	// startpos is a draw
	// b2 b1 is a win
	// line 3 is bad
	// 2 1 <nil>
}

func ExampleReview() {
	options := analysis.Options{Games: games.Catalog{tictactoe.Spec()}, Request: analysis.Request{Solve: true}}
	game := analysis.Input{Reader: strings.NewReader("1. b2 b1 2. a1 c3 3. a3 a2 4. c1 1-0")}
	_, err := analysis.Each(context.Background(), []analysis.Input{game}, options, func(r analysis.Record) error {
		s := r.Review.Decider()
		fmt.Println(s.Move, "is a", s.Judgement(), "that turns a", s.Lines[0].Proved, "into a", s.Played.Proved)
		return nil
	})
	fmt.Println(err)
	// Output:
	// b1 is a blunder that turns a draw into a loss
	// <nil>
}

func ExampleServe() {
	queries := strings.NewReader(`{"id":"q1","position":"b2","depth":"deep"}`)
	fmt.Println(analysis.Serve(context.Background(), queries, os.Stdout, analysis.Options{Games: games.Catalog{tictactoe.Spec()}}))
	// Output:
	// {"id":"q1","final":true,"line":1,"error":"depth: must be a whole number from 1 to 120, not \"deep\"","field":"depth"}
	// <nil>
}
