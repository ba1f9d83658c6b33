package match_test

import (
	"context"
	"errors"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/games/chess"
	"github.com/boyi-engine/boyi/games/tictactoe"
	"github.com/boyi-engine/boyi/match"
)

func TestAFlagThatFallsAgainstASideThatCannotWinDraws(t *testing.T) {
	frozen := match.Player{Name: "frozen", Build: "test", New: func() (match.Searcher, error) {
		return match.Bot(func(ctx context.Context, _ games.Game) games.Move {
			<-ctx.Done()
			return games.NoMove
		}), nil
	}}
	// The first player is to move, and never does.
	for position, draws := range map[string]bool{
		"4k3/8/8/8/8/8/8/R3K3 w":    true,
		"4k3/7p/8/8/8/8/8/R3K3 w":   false,
		"4k1n1/8/8/8/8/8/8/Q3K3 w":  true,
		"4k1n1/8/8/8/8/8/8/R3K3 w":  false,
		"1n2k1n1/8/8/8/8/8/8/4K3 w": false,
		"4kb2/8/8/8/8/8/8/R1B1K3 w": true,
		"4kb2/8/8/8/8/8/8/R3KB2 w":  false,
		"4kb2/8/8/8/8/8/P7/4K3 w":   false,
		"7k/8/8/8/8/8/6qP/7K w":     true, // The only move takes the queen.
		"xox/xoo/ox1 x":             true,
		"x1o/oox/xx1 o":             false,
		"xo1/xo1/ox1 x":             false,
	} {
		spec := chess.Spec()
		if strings.Count(position, "/") == 2 {
			spec = tictactoe.Spec()
		} else {
			position += " - - 0 1"
		}
		synctest.Test(t, func(t *testing.T) {
			other := frozen
			other.Name = "other"
			config := journaled(t, newConfig(spec, 1, frozen, other))
			config.Limits, config.Openings = match.Limits{MoveTime: time.Second}, []string{"fen " + position}
			mustRun(t, config)
			results, err := match.Load(config.Journal)
			if err != nil {
				t.Fatal(err)
			}
			setup, _ := spec.Setup(position)
			if s := results.Summary(); (s.Engines[0].Draws == 1) != draws || s.Engines[setup.Turn()].FaultsBy[match.ByTime] != 1 || s.Engines[setup.Turn().Other()].Faults != 0 {
				t.Errorf("%s gave\n%v", position, s)
			}
		})
	}
}

// fewCells is a tablebase in which the mover wins once so few moves are left.
type fewCells struct {
	games.Tablebase
	left   int
	damage error
}

func (f fewCells) Value(g games.Game) games.Outcome {
	if len(g.Moves(nil)) > f.left {
		return games.Ongoing
	}
	return games.Win
}

func (f fewCells) Err() error { return f.damage }

func TestATablebaseEndsTheGame(t *testing.T) {
	config := newConfig(tictactoe.Spec(), 1, bot("A", false), bot("B", false))
	config.Openings = []string{"startpos"}
	for left, want := range map[int]match.Result{6: match.SecondWins, 7: match.FirstWins} {
		config.Tablebase = fewCells{left: left}
		if game := recordsOf(t, mustRun(t, journaled(t, config)))[0]; game.Reason != match.ByTablebase || game.Result != want || len(game.Scores) != 9-left {
			t.Errorf("with %d left: %+v", left, game.Outcome)
		}
	}
	config.Tablebase = fewCells{damage: errors.New("KRvK is damaged")}
	_, err := match.Run(t.Context(), config)
	wantError(t, err, "KRvK is damaged")
}
