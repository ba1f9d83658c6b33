package match

import (
	"context"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/games/tictactoe"
)

// In a bubble time is exact. To a runner whose heartbeat has stopped, the slow move
// looks as a suspension does.
func TestOnlyASuspendedMatchForfeitsNobody(t *testing.T) {
	for suspended, want := range map[bool]Reason{false: ByTime, true: ByRules} {
		synctest.Test(t, func(t *testing.T) {
			var stalled atomic.Bool
			player := Player{New: func() (Searcher, error) {
				return Bot(func(ctx context.Context, g games.Game) games.Move {
					if !stalled.Swap(true) {
						<-ctx.Done()
					}
					return g.Moves(nil)[0]
				}), nil
			}}
			duel, err := NewDuel(t.Context(), Config{Spec: tictactoe.Spec(), Settings: Settings{
				Players: []Player{player, player}, Games: 2, Limits: Limits{MoveTime: time.Minute},
			}})
			if err != nil {
				t.Fatal(err)
			}
			defer duel.Close()
			if suspended {
				duel.table.stalls = &stalls{beat: time.Now()}
			}
			if game, err := duel.table.play(assignment{players: [2]int{0, 1}, opening: duel.table.openingOf(0)}); err != nil || game.Reason != want {
				t.Errorf("suspended %v: got %+v, %v", suspended, game, err)
			}
		})
	}
}
