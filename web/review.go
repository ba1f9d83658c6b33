package web

import (
	"context"
	"fmt"
	"io"
	"time"

	"github.com/boyi-engine/boyi/analysis"
	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/protocol"
)

// What a review spends on each position. The time is for games whose nodes are slow.
const (
	reviewNodes    = 100_000
	reviewMoveTime = 5 * time.Second
	reviewHashMB   = 4
)

// reviewArguments name a game, and a position with the moves to review.
type reviewArguments struct{ Game, Position string }

type reviewed struct {
	// Chances are the first player's, from 0 to 100, before each move and after the last.
	Chances []float64       `json:"chances"`
	Moves   []verdict       `json:"moves"`
	Sides   [2]reviewedSide `json:"sides"`
}

type verdict struct {
	Judgement string `json:"judgement"`
	Played    value  `json:"played"`
	Best      value  `json:"best"`
}

type reviewedSide struct {
	Moves    int     `json:"moves"`
	Accuracy float64 `json:"accuracy"`
}

// value is a line and its worth for Turn, in the terms of the protocol's scores.
type value struct {
	PV     []string     `json:"pv"`
	Turn   games.Player `json:"turn"`
	Unit   string       `json:"unit"`
	Score  int          `json:"score"`
	Proved string       `json:"proved"`
	Exact  bool         `json:"exact"`
}

// reviewCommand reviews a game, and meanwhile tells page how far it is.
func reviewCommand(engine protocol.Config, page io.Writer) protocol.Command {
	return withJSON(func(ctx context.Context, a reviewArguments) (any, error) {
		spec, err := engine.Games.Find(a.Game)
		if err != nil {
			return nil, err
		}
		review, err := analysis.ReviewGame(ctx, a.Position, analysis.Options{
			Games: games.Catalog{spec}, EvalFile: engine.EvalFile,
			Request: analysis.Request{Nodes: reviewNodes, MoveTime: reviewMoveTime}, Jobs: engine.MaxThreads, HashMB: min(reviewHashMB, engine.MaxHashMB),
			Progress: func(done, total int64) { fmt.Fprintf(page, "info string progress done %d total %d\n", done, total) },
		})
		if err != nil {
			return nil, err
		}
		return summarise(review), nil
	})
}

func summarise(review *analysis.Review) reviewed {
	r := reviewed{Moves: []verdict{}}
	for i := range review.Steps {
		r.Chances = append(r.Chances, review.ChancesAfter(i))
		if step := &review.Steps[i]; step.Played != nil {
			r.Moves = append(r.Moves, verdict{step.Judgement().String(), valueOf(*step.Played, step.Mover), valueOf(step.Lines[0], step.Mover)})
		}
	}
	for _, player := range []games.Player{games.First, games.Second} {
		accuracy := review.Accuracy(player)
		r.Sides[player] = reviewedSide{accuracy.Moves, accuracy.Percent}
	}
	return r
}

func valueOf(line analysis.Line, mover games.Player) value {
	v := value{PV: append([]string{}, line.Names...), Turn: mover, Unit: "cp", Score: line.Centi(), Exact: line.Exact}
	if line.HasMate {
		v.Unit, v.Score = "mate", line.Mate
	}
	if line.Proved != games.Ongoing {
		v.Proved = line.Proved.String()
	}
	return v
}
