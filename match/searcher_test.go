package match_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/boyi-engine/boyi/alphabeta"
	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/games/connect4"
	"github.com/boyi-engine/boyi/match"
)

func ExampleSearcher() {
	engine := match.Player{Name: "Boyi", New: func() (match.Searcher, error) {
		return alphabeta.New(alphabeta.Options{HashMB: 1})
	}}
	hasty := match.Player{Name: "Hasty", New: func() (match.Searcher, error) {
		return match.Bot(func(_ context.Context, g games.Game) games.Move { return g.Moves(nil)[0] }), nil
	}}
	results, err := match.Run(context.Background(), match.Config{
		Spec:     connect4.Spec(),
		Openings: []string{"startpos moves 1", "startpos moves 4"},
		Settings: match.Settings{Players: []match.Player{engine, hasty}, Games: 4, Limits: match.Limits{Depth: 8}},
	})
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Println(results.Summary().Engines[0].Count)
	// Output: +4 =0 -0
}

// bot returns a player whose moves depend on the position and its name alone.
// It takes a win in one if it is sharp.
func bot(name string, sharp bool) match.Player {
	return match.Player{Name: name, Build: "test", New: func() (match.Searcher, error) {
		return match.Bot(func(_ context.Context, g games.Game) games.Move {
			moves := g.Moves(nil)
			for _, m := range moves {
				g.Play(m)
				won := g.Outcome() == games.Loss
				if g.Undo(m); won && sharp {
					return m
				}
			}
			return moves[rand.New(rand.NewPCG(g.Key(), uint64(name[0]))).IntN(len(moves))]
		}), nil
	}}
}

// flawed misbehaves once, in a search or between games.
type flawed struct {
	match.Bot
	clear  func()
	closed *atomic.Int32
}

func (f flawed) Clear() { f.clear() }

func (f flawed) Close() { f.closed.Add(1) }

func TestAGoValuesFaultLosesOneGame(t *testing.T) {
	nap := func() { time.Sleep(time.Hour) }
	for name, c := range map[string]struct {
		search, clear func()
		limits        match.Limits
		reason        match.Reason
		detail        string
	}{
		"panic":            {search: func() { panic("out of cheese") }, reason: match.ByCrash, detail: `panic "out of cheese"`},
		"hang":             {search: nap, reason: match.ByHang, detail: "no answer in 5m0s"},
		"hang at new game": {clear: nap, reason: match.ByHang, detail: "no answer in 30s"},
		"on the clock":     {search: nap, limits: match.Limits{Clock: match.TimeControl{Time: time.Second}}, reason: match.ByTime, detail: "out of time"},
		"illegal move":     {search: func() {}, reason: match.ByIllegalMove, detail: "Move(4294967295)"},
	} {
		synctest.Test(t, func(t *testing.T) {
			var struck atomic.Bool
			var made, closed atomic.Int32
			strike := func(fault func()) bool {
				if fault == nil || struck.Swap(true) {
					return false
				}
				fault()
				return true
			}
			bad := match.Player{Name: "bad", Build: "test", Limits: c.limits, New: func() (match.Searcher, error) {
				made.Add(1)
				return flawed{func(_ context.Context, g games.Game) games.Move {
					if strike(c.search) {
						return games.NoMove
					}
					return g.Moves(nil)[0]
				}, func() { strike(c.clear) }, &closed}, nil
			}}
			config := journaled(t, newConfig(connect4.Spec(), 4, bad, bot("good", true)))
			config.Openings = []string{"startpos"}
			results := mustRun(t, config)
			nap()
			synctest.Wait()
			first := recordsOf(t, results)[0]
			if first.Reason != c.reason || first.Result != match.SecondWins || !strings.Contains(first.Detail, c.detail) ||
				results.Summary().Endings[match.ByRules] != 3 || made.Load() != 2 || closed.Load() != 2 {
				t.Errorf("%s: made %d, closed %d, %+v in\n%v", name, made.Load(), closed.Load(), first.Outcome, results.Summary())
			}
		})
	}
}
