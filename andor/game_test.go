package andor_test

import (
	"testing"

	"github.com/boyi-engine/boyi/andor"
	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/games/chess"
	"github.com/boyi-engine/boyi/games/nim"
	"github.com/boyi-engine/boyi/games/tictactoe"
	"github.com/boyi-engine/boyi/minimax"
	"github.com/boyi-engine/boyi/statespace"
)

// longestGame plays the strategy against every defence, and returns the most
// plies that it needs to win.
func longestGame(t *testing.T, g games.Game, s andor.Strategy, winnerMoves bool) (plies int) {
	t.Helper()
	if outcome := g.Outcome(); outcome != games.Ongoing {
		if outcome == games.Draw || (outcome == games.Win) != winnerMoves {
			t.Fatalf("the strategy does not win at %s", games.FormatPosition(g, games.Plain))
		}
		return 0
	}
	moves := g.Moves(nil)
	if winnerMoves {
		m, ok := s.Move(g)
		if !ok {
			t.Fatalf("the strategy has no move at %s", games.FormatPosition(g, games.Plain))
		}
		moves = []games.Move{m}
	}
	for _, m := range moves {
		g.Play(m)
		plies = max(plies, 1+longestGame(t, g, s, !winnerMoves))
		g.Undo(m)
	}
	return plies
}

func TestSolutionIsTheQuickestWinningStrategy(t *testing.T) {
	for _, c := range []struct {
		spec      games.Spec
		positions []string
		depth     int
	}{
		{nim.Grundy(), []string{"2", "7", "8", "10", "11", "7,5 p2"}, 0},
		{nim.Spec(), []string{"1,2,3", "2,3,4"}, 0},
		{tictactoe.Spec(), []string{"startpos", "b2 b1", "a1 b1", "a1 b2", "b2 b1 a1", "a1 a2 b1 b2 c1"}, 0},
		{chess.Spec(), []string{"k7/8/2K5/8/8/8/8/7R w - - 0 1"}, 3},
	} {
		for _, text := range c.positions {
			setup, err := c.spec.Setup(text)
			if err != nil {
				t.Fatal(err)
			}
			want, err := minimax.AlphaBeta(t.Context(), setup.Game, minimax.Options{Depth: c.depth})
			if err != nil {
				t.Fatal(err)
			}
			plies, decisive := want.Score.Plies()
			for _, mover := range []bool{true, false}[:2-min(c.depth, 1)] {
				game := andor.NewGame(setup.Game, mover)
				r, err := andor.Search(t.Context(), game, andor.Start, game.Options())
				if wins := decisive && (want.Score > 0) == mover; err != nil || wins != (r.Status == statespace.Solved) {
					t.Fatalf("%s, mover %t: %v (%v), but minimax says %d", text, mover, r.Status, err, want.Score)
				} else if !wins {
					continue
				}
				if played := longestGame(t, setup.Game, game.Strategy(r.Solution), mover); r.Cost != float64(plies) || played != plies {
					t.Errorf("%s: the strategy costs %v and takes %d plies, want %d", text, r.Cost, played, plies)
				}
			}
		}
	}
}

func TestGameHasTheTextbookPositions(t *testing.T) {
	for want, spec := range map[int]games.Spec{14: nim.Grundy(), 765: tictactoe.Spec()} {
		game := andor.NewGame(spec.Start(), true)
		if r, err := andor.Exhaustive(t.Context(), game, andor.Start, game.Options()); err != nil || r.Graph.Len() != want {
			t.Errorf("%s has %d positions (%v), want %d", spec.Name, r.Graph.Len(), err, want)
		}
	}
}
