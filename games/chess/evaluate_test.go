package chess

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/boyi-engine/boyi/eval"
	"github.com/boyi-engine/boyi/eval/nnue"
	"github.com/boyi-engine/boyi/games"
)

// wander calls visit at each position of seeded random games, half of them Chess960.
func wander(tb testing.TB, count int, visit func(p *Position)) {
	tb.Helper()
	if testing.Short() {
		count = count/10 + 2
	}
	starts := []string{
		StartFEN, "rk2r3/pppppppp/8/8/8/8/PPPPPPPP/RK2R3 w KQkq -",
		"r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -", "bqnbnrkr/pppppppp/8/8/8/8/PPPPPPPP/BQNBNRKR w HFhf -",
	}
	random := rand.New(rand.NewPCG(3, 3))
	var moves []games.Move
	for game := range count {
		p := mustParse(tb, starts[game%len(starts)])
		for p.Outcome() == games.Ongoing {
			visit(p)
			moves = p.Moves(moves[:0])
			p.Play(moves[random.IntN(len(moves))])
		}
	}
}

func mustParse(tb testing.TB, fen string) *Position {
	tb.Helper()
	p, err := ParseFEN(fen)
	if err != nil {
		tb.Fatalf("%s: %v", fen, err)
	}
	return p
}

// withColorsSwapped returns the same position with Black in White's place.
func withColorsSwapped(fen string) string {
	fields := strings.Fields(strings.Map(func(r rune) rune {
		if unicode.IsUpper(r) {
			return unicode.ToLower(r)
		}
		return unicode.ToUpper(r)
	}, fen))
	rows := strings.Split(fields[0], "/")
	slices.Reverse(rows)
	fields[0] = strings.Join(rows, "/")
	fields[1] = map[string]string{"W": "b", "B": "w"}[fields[1]]
	fields[3] = strings.NewReplacer("3", "6", "6", "3").Replace(fields[3])
	return strings.Join(fields, " ")
}

func TestEvaluationIsTheSameForEitherColor(t *testing.T) {
	wander(t, 200, func(p *Position) {
		swapped := withColorsSwapped(p.PositionText())
		if got, want := p.Evaluate(), mustParse(t, swapped).Evaluate(); got != want {
			t.Fatalf("%s is worth %d, but %s is worth %d", p.PositionText(), got, swapped, want)
		}
	})
}

func TestUpdatedScoresAreTheRecomputedOnes(t *testing.T) {
	var e nnue.Evaluator
	wander(t, 40, func(p *Position) {
		e.Attach(p.Network(), p)
		e.Evaluate()
		for _, m := range p.Moves(nil) {
			e.Push(m)
			p.Play(m)
			if got, want := e.Evaluate(), p.Evaluate(); got != want {
				t.Fatalf("%s: updated %d, recomputed %d", p.PositionText(), got, want)
			}
			p.Undo(m)
			e.Pop()
		}
	})
}

func TestEvenEndingsAreMostlyDrawn(t *testing.T) {
	if win, draw, loss := eval.WDL(mustParse(t, "8/5pk1/8/8/8/r7/5PK1/1R6 w - -"), 0); win != loss || draw < 500 {
		t.Errorf("got %d, %d and %d", win, draw, loss)
	}
}

func TestKnownEndings(t *testing.T) {
	for _, c := range []struct {
		name, fen string
		lo, hi    games.Score
	}{
		{"two knights", "8/8/3k4/8/8/3NN3/3K4/8 w - -", -25, 25},
		{"bishop against a pawn", "8/8/3k4/7p/8/3B4/3K4/8 w - -", -25, 25},
		{"the wrong bishop", "7k/8/8/7P/8/3B4/3K4/8 w - -", -25, 25},
		{"the right bishop", "7k/8/8/7P/8/4B3/3K4/8 w - -", 250, 1000},
		{"rook against bishop", "8/8/3kb3/8/8/3R4/3K4/8 b - -", -99, 0},
		{"a pawn out of reach", "8/8/8/1P4k1/8/8/8/K7 w - -", 250, 1000},
		{"queen against rook", "8/8/3kr3/8/8/2Q5/3K4/8 w - -", 700, 2000},
		{"every queen there can be", "k7/8/8/8/8/1QQQQ3/1QQQRR1B/1KNNQQB1 w - -", 9000, games.MaxEval},
		{"stalemate", "7k/5Q2/6K1/8/8/8/8/8 b - -", 0, 0},
	} {
		if got := mustParse(t, c.fen).Evaluate(); got < c.lo || got > c.hi {
			t.Errorf("%s is worth %d, want %d to %d", c.name, got, c.lo, c.hi)
		}
	}
}

func BenchmarkEvaluate(b *testing.B) {
	p := mustParse(b, "r2q1rk1/pp2bppp/2n1bn2/3p4/3N4/2N1B1P1/PP2PPBP/R2Q1RK1 w - -")
	moves := p.Moves(nil)
	for i := 0; b.Loop(); i++ {
		m := moves[i%len(moves)]
		p.Play(m)
		p.Evaluate()
		p.Undo(m)
	}
}

func BenchmarkParseFEN(b *testing.B) {
	for b.Loop() {
		New()
	}
}
