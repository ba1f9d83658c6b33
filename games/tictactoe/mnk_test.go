package tictactoe_test

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/boyi-engine/boyi/alphabeta"
	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/games/gametest"
	"github.com/boyi-engine/boyi/games/tictactoe"
)

func find(tb testing.TB, name string) games.Spec {
	tb.Helper()
	spec, err := games.Catalog{tictactoe.Spec(), tictactoe.Gomoku(), tictactoe.GomokuFreestyle()}.Find(name)
	if err != nil {
		tb.Fatal(err)
	}
	return spec
}

func TestContract(t *testing.T) {
	for name, count := range map[string]int{
		"tictactoe": 20, "tictactoe:4x4x3": 8, "tictactoe:5x5x4": 8, "tictactoe:8x5x4": 3, "tictactoe:1x19x3": 8,
		"tictactoe:2x2x2": 2, "tictactoe:20x20x2": 1, "tictactoe:20x2x20": 1, "tictactoe:19x19x4": 1, "gomoku:20x20": 1,
		"gomoku": 1, "gomokufreestyle": 1,
	} {
		options := gametest.Options{Games: count, TreeNodes: 3000}
		if testing.Short() {
			options.Games, options.Plies = 1, 12
		}
		if err := gametest.Check(find(t, name), options); err != nil {
			t.Error(err)
		}
	}
}

// knownValues are results for the first player, from the literature.
func knownValues() map[string]games.Outcome {
	return map[string]games.Outcome{
		"3x3x3": games.Draw, "4x4x4": games.Draw, "5x4x4": games.Draw, "5x5x4": games.Draw, "5x5x5": games.Draw,
		"4x3x3": games.Win, "4x4x3": games.Win, "6x5x4": games.Win,
	}
}

func prove(tb testing.TB, engine *alphabeta.Engine, size string, want games.Outcome) alphabeta.Result {
	tb.Helper()
	result := engine.Solve(tb.Context(), find(tb, "tictactoe:"+size).Start(), alphabeta.Request{})
	if line := result.Lines[0]; line.Proved != want || !line.Exact {
		tb.Errorf("%s: %+v, want a %v", size, line, want)
	}
	return result
}

func TestKnownValues(t *testing.T) {
	engine := newEngine(t, 1)
	for size, want := range knownValues() {
		prove(t, engine, size, want)
	}
}

// rulesOnly hides every capability of a game.
type rulesOnly struct{ games.Game }

func (g rulesOnly) Clone() games.Game { return rulesOnly{g.Game.Clone()} }

// This reaches positions too open for brute force, where the bounds do the most.
func TestTheoryChangesNoValue(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	informed, blind := newEngine(t, 1), newEngine(t, 1)
	rounds := 25
	if testing.Short() {
		rounds = 1
	}
	for _, size := range []string{"4x4x4", "5x4x4", "5x5x4", "7x3x4", "6x5x5", "8x2x3"} {
		blind.Clear()
		for range rounds {
			g := find(t, "tictactoe:"+size).Start()
			for moves := g.Moves(nil); len(moves) > 13; moves = g.Moves(nil) {
				g.Play(moves[random.IntN(len(moves))])
			}
			got := informed.Solve(t.Context(), g, alphabeta.Request{}).Lines[0]
			want := blind.Solve(t.Context(), rulesOnly{g}, alphabeta.Request{}).Lines[0]
			if got.Score != want.Score || !got.Exact || !want.Exact {
				t.Fatalf("%s %s: %+v, want %+v", size, games.FormatPosition(g, games.Plain), got, want)
			}
		}
	}
}

func BenchmarkSolve(b *testing.B) {
	engine := newEngine(b, 1)
	engine.Warm(b.Context())
	values := knownValues()
	for _, size := range slices.Sorted(maps.Keys(values)) {
		b.Run(size, func(b *testing.B) {
			for b.Loop() {
				engine.Clear()
				b.ReportMetric(float64(prove(b, engine, size, values[size]).Nodes), "nodes")
			}
		})
	}
}

func TestSixInARow(t *testing.T) {
	const six = "a1 a15 b1 c15 c1 e15 e1 g15 f1 i15 d1"
	if got := setup(t, tictactoe.GomokuFreestyle(), six).Outcome(); got != games.Loss {
		t.Errorf("in freestyle the opponent has a %v", got)
	}
	g := setup(t, tictactoe.Gomoku(), six)
	if g.Outcome() != games.Ongoing || setup(t, tictactoe.Gomoku(), games.FormatPosition(g, games.Drops)).Outcome() != games.Ongoing {
		t.Error("six win in gomoku")
	}
}

func TestQuiescenceReadsASequenceOfFours(t *testing.T) {
	// The four on d1 forces e1, and lets d4 make two fours at once.
	g := setup(t, tictactoe.Gomoku(),
		"a1 o15 b1 m15 c1 k15 d2 i15 e4 g15 f4 e15 g4 h4")
	result := newEngine(t, 1).Search(t.Context(), g, alphabeta.Request{Limits: alphabeta.Limits{Depth: 1}})
	if line := result.Lines[0]; line.Score < games.MaxEval {
		t.Errorf("got %+v", line)
	}
}

func TestRanksDoNotDependOnTheBatch(t *testing.T) {
	g := setup(t, tictactoe.Gomoku(), "h8 i9 j7 i7 i8 g8 j8 k8 j9")
	moves := g.Moves(nil)
	ranks, alone := make([]int32, len(moves)), make([]int32, len(moves))
	g.(games.Ranker).Rank(moves, ranks)
	for i := range moves {
		g.(games.Ranker).Rank(moves[i:i+1], alone[i:i+1])
	}
	if !slices.Equal(ranks, alone) {
		t.Errorf("together %v, alone %v", ranks, alone)
	}
}

func TestBothGomokuRulesHoldInTheFarCorner(t *testing.T) {
	const six = "o20 a1 p20 c1 q20 e1 s20 g1 t20 i1 r20"
	for name, want := range map[string]games.Outcome{"gomoku:20x20": games.Ongoing, "gomokufreestyle:20X20": games.Loss} {
		setup, err := find(t, name).Setup(six)
		if err != nil || setup.Game.Outcome() != want {
			t.Errorf("%s: six in a row is not a %v (%v)", name, want, err)
		}
	}
	if got := find(t, "gomoku:15x15").Name; got != "gomoku" {
		t.Errorf("the usual board is called %s", got)
	}
}

func TestSizes(t *testing.T) {
	if got := find(t, "TicTacToe:05X4x3").Name; got != "tictactoe:5x4x3" {
		t.Errorf("the name is %s", got)
	}
	if _, bounds := find(t, "tictactoe:3x3x3").Start().(games.Bounder); bounds {
		t.Error("3x3x3 is not the textbook's game")
	}
	for size, cause := range map[string]string{
		"4x4": "WxHxK", "21x4x4": "1 to 20", "0x4x4": "1 to 20", "4x4x5": "fit on the board", "4x4x1": "at least 2",
	} {
		if _, err := tictactoe.Spec().Variant(size); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: got %v, want %q", size, err, cause)
		}
	}
}

func TestRefusalsNameTheCause(t *testing.T) {
	for text, cause := range map[string]string{
		"b2 b2": "b2 is taken", "moves d1": "a1 to c3", "moves 5": "such as b2", "xxx/oo1/3 moves c2": "game is over",
		"xxx/ooo/3": "two winners", "xx1/3/3": "stone counts", "3/3": "3 rows",
	} {
		if _, err := tictactoe.Spec().Setup(text); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: got %v, want %q", text, err, cause)
		}
	}
}

func BenchmarkSearch(b *testing.B) {
	engine := newEngine(b, 1)
	for name, opening := range map[string]string{"gomoku": "h8 i9 j7 i7 i8 g8", "tictactoe:10x10x5": "e5 f6 g4 f4"} {
		b.Run(name, func(b *testing.B) {
			const nodes = 300_000
			g := setup(b, find(b, name), opening)
			for b.Loop() {
				engine.Clear()
				result := engine.Search(b.Context(), g, alphabeta.Request{Limits: alphabeta.Limits{Nodes: nodes}})
				b.ReportMetric(float64(result.Nodes)/result.Elapsed.Seconds(), "nodes/s")
				b.ReportMetric(float64(result.Depth), "depth")
			}
		})
	}
}

func FuzzSetup(f *testing.F) {
	for _, seed := range []string{"5/5/2x2/5 o moves a1", "5/5/5/P4[PPpp] b - - 0 1", "P@a1 b2"} {
		f.Add(seed)
	}
	spec := find(f, "tictactoe:5x4x3")
	f.Fuzz(func(t *testing.T, text string) {
		if s, err := spec.Setup(text); err == nil {
			again := setup(t, spec, games.FormatPosition(s.Game, games.Plain))
			if again.Key() != s.Game.Key() || !slices.Equal(again.Moves(nil), s.Game.Moves(nil)) {
				t.Errorf("%q does not read back", text)
			}
		}
	})
}
