package alphabeta

import (
	"slices"
	"testing"

	"github.com/boyi-engine/boyi/eval/nnue"
	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/games/chess"
	"github.com/boyi-engine/boyi/games/connect4"
	"github.com/boyi-engine/boyi/games/tictactoe"
)

// workerAt returns the worker of a search of text that has just begun.
func workerAt(t *testing.T, e *Engine, spec games.Spec, text string) (*worker, games.Setup) {
	t.Helper()
	setup, err := spec.Setup(text)
	if err != nil {
		t.Fatal(err)
	}
	e.job.begin(t.Context(), e, setup.Game, Request{})
	w := e.job.main()
	w.allow(unlimited)
	w.rootDepth = MaxDepth
	return w, setup
}

// materialOnly is chess with an evaluation that does not see stalemate, and
// that a test can work out.
type materialOnly struct {
	games.Game
	games.Tactical
	games.Exchanger
	games.CheckSpotter
}

func (g materialOnly) Evaluate() (score games.Score) {
	board := g.Game.(games.Boarder)
	for _, cell := range board.Cells(nil) {
		if cell != games.Empty {
			piece := board.Board().Pieces[cell-1]
			score += 900 * games.Score(2*count(piece.Owner == games.TurnOf(g.Game, 0))-1)
		}
	}
	return score
}

func materialChess() games.Spec {
	return games.Spec{Name: "material", Start: chess.Spec().Start, Parse: func(text string) (games.Game, error) {
		p, err := chess.ParseFEN(text)
		return materialOnly{p, p, p, p}, err
	}}
}

func TestQuiescenceTriesEveryAnswerToACheck(t *testing.T) {
	// In each, the rook's check skewers the queen after one king's move only.
	for _, fen := range []string{"k7/8/8/8/8/8/2q5/K5R1 w - -", "7k/8/8/8/8/8/5q2/1R5K w - -"} {
		w, _ := workerAt(t, newTestEngine(t, 1), chess.Spec(), fen)
		if score := w.search(1, -infinity, infinity, false); score > 0 {
			t.Errorf("%s is worth %d at depth 1", fen, score)
		}
	}
}

func TestPruningDoesNotHideStalemate(t *testing.T) {
	for depth := 1; depth <= 9; depth++ {
		w, _ := workerAt(t, newTestEngine(t, 1), materialChess(), "7k/5Q2/6K1/8/8/8/8/8 b - -")
		if score := w.search(depth, -1, 0, false); score != 0 {
			t.Errorf("depth %d: got %d", depth, score)
		}
	}
}

func TestFutilityClaimsNoMoreThanItsMargin(t *testing.T) {
	w, _ := workerAt(t, newTestEngine(t, 1), materialChess(), "7k/8/8/8/8/8/8/KQ6 b - -")
	w.params.RazorDepth = 0
	if got, want := w.search(2, -1, 0, false), -900+w.params.FutilityBase+w.params.FutilityMargin; got != want {
		t.Errorf("got the bound %d, want %d", got, want)
	}
}

func TestAMirrorImagesMoveIsNotTheTableMove(t *testing.T) {
	for _, c := range []struct {
		spec                  games.Spec
		stored, mirror, moved string
	}{
		{connect4.Spec(), "33", "55", "1"},
		{tictactoe.Gomoku(), "h8 g7 g9", "h8 i7 i9", "f10"},
	} {
		e := newTestEngine(t, 1)
		for _, text := range []string{c.stored, c.mirror} {
			w, setup := workerAt(t, e, c.spec, text)
			m, _ := games.ParseMove(setup.Game, c.moved)
			hash := w.estimateHash(w.game.Key())
			if text == c.stored {
				w.storeEstimate(&node{}, hash, m, 0, exactly, 1)
			}
			n := node{stored: w.table.estimate(hash)}
			n.tableMove = w.tableMove(n.stored)
			picker := w.newPicker(&n)
			if first, _ := w.next(&picker); n.stored == 0 || (first == m) != (text == c.stored) {
				t.Errorf("%s: the entry is %x, and the first move %s", text, n.stored, games.FormatMove(setup.Game, first, games.Plain))
			}
		}
	}
}

func TestAShallowBoundKeepsADeepEntry(t *testing.T) {
	w, _ := workerAt(t, newTestEngine(t, 1), chess.Spec(), "")
	w.storeEstimate(&node{}, 1, games.NoMove, 30, atLeast, 20)
	w.storeEstimate(&node{stored: w.table.estimate(1)}, 1, games.NoMove, 10, atMost, 1)
	if depth := w.table.estimate(1).depth(); depth != 20 {
		t.Errorf("the entry has depth %d", depth)
	}
}

func TestAGameThatARuleHasDrawnIsNotProvedWon(t *testing.T) {
	e := newTestEngine(t, 1)
	for _, text := range []string{"7k/8/6K1/8/8/8/8/R7 w - - 100 90", "7k/8/6K1/8/8/8/8/R7 w - - moves Rb1 Kg8 Ra1 Kh8 Rb1 Kg8 Ra1 Kh8"} {
		setup, err := chess.Spec().Setup(text)
		if err != nil {
			t.Fatal(err)
		}
		g, request := setup.Game, Request{Limits: Limits{Nodes: 5000}}
		for _, r := range []Result{e.Solve(t.Context(), g, request), e.Prove(t.Context(), g, 1, request)} {
			if line := r.Lines[0]; line.Proved != games.Draw || line.Score != 0 || !slices.Contains(g.Moves(nil), r.Best()) {
				t.Errorf("%s: solved as %+v", text, line)
			}
		}
		r := e.Search(t.Context(), g, request)
		if move := games.FormatMove(g, r.Best(), games.Plain); move != "a1a8" || r.Lines[0].Proved != games.Ongoing {
			t.Errorf("%s: played on with %s, %+v", text, move, r.Lines[0])
		}
	}
}

func TestParametersLieInTheirRanges(t *testing.T) {
	for _, g := range []games.Game{chess.New(), connect4.Spec().Start(), tictactoe.Gomoku().Start()} {
		list := Parameters(g)
		for _, p := range list {
			if p.Min >= p.Max || p.Value < p.Min || p.Value > p.Max {
				t.Errorf("%T: %+v", g, p)
			}
		}
		for name, value := range g.(games.SearchTuner).SearchParameters() {
			if !slices.ContainsFunc(list, func(p Parameter) bool { return p.Name == name && p.Value == value }) {
				t.Errorf("%T: %s = %d is not in force", g, name, value)
			}
		}
	}
}

func TestAnotherGamesNetworkIsIgnored(t *testing.T) {
	inputs, err := nnue.InputsOf(connect4.Spec())
	if err != nil {
		t.Fatal(err)
	}
	other := nnue.Quantise(inputs, nnue.Block, make([]float32, inputs.Shape(nnue.Block).Size()))
	for _, g := range []games.Game{chess.New(), tictactoe.Gomoku().Start()} {
		request := Request{Limits: Limits{Depth: 3}}
		want := newTestEngine(t, 1).Search(t.Context(), g, request)
		request.Network = other
		if got := newTestEngine(t, 1).Search(t.Context(), g, request); got.Nodes != want.Nodes || got.Best() != want.Best() {
			t.Errorf("%T: got %+v, want %+v", g, got, want)
		}
	}
}
