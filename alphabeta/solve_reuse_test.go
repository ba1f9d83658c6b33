package alphabeta_test

import (
	"math/rand/v2"
	"testing"

	"github.com/boyi-engine/boyi/alphabeta"
	"github.com/boyi-engine/boyi/games"
)

func TestAProvedWinIsKeptWithNoEffortToSpare(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, c := range [][2]string{{"connect4", "622366565"}, {"connect4", "44444433332"}, {"tictactoe:7x6x4", "a5 c1 g1 f6 e6 e3 d2 e2 c3"}} {
		for range 10 {
			e, g := newEngine(t, 1), position(t, c[0], c[1])
			r := e.Solve(t.Context(), g, alphabeta.Request{NoBook: true})
			if r.Lines[0].Proved == games.Loss {
				g.Play(r.Best())
				r = e.Solve(t.Context(), g, alphabeta.Request{NoBook: true})
			}
			for g.Play(r.Best()); g.Outcome() == games.Ongoing; g.Play(r.Best()) {
				replies := g.Moves(nil)
				g.Play(replies[random.IntN(len(replies))])
				if r = e.Search(t.Context(), g, nodes(60)); r.Lines[0].Proved != games.Win {
					t.Fatalf("%s: got %+v", games.FormatPosition(g, games.Plain), r)
				}
			}
		}
	}
}

func TestWithNoTimeTheTablesMoveIsPlayed(t *testing.T) {
	e, g := newEngine(t, 1), position(t, "chess", "e4 e5 Nf3")
	line := e.Search(t.Context(), g, alphabeta.Request{Limits: alphabeta.Limits{Depth: 6}}).Lines[0].Moves
	g.Play(line[0])
	if got := e.Search(t.Context(), g, nodes(1)).Best(); got != line[1] {
		t.Errorf("got %s, want %s", games.FormatMove(g, got, games.Plain), games.FormatMove(g, line[1], games.Plain))
	}
}

func TestOneLosingMoveIsNotThePositionsLoss(t *testing.T) {
	e, g := newEngine(t, 1), position(t, "gomoku", "a1 g5 m9 g9 m15 j4 k11 f14 k9 g7 l10 j12 k10 k12 l9 j9 j10 i10 k8 k7")
	for limit := range int64(300) {
		e.Clear()
		if line := e.Search(t.Context(), g, nodes(limit+1)).Lines[0]; line.Score <= -games.Winning {
			t.Fatalf("%d nodes: got %+v, though the mover wins", limit+1, line)
		}
	}
}
