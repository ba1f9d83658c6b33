package chess

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode"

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

// A fresh position also has no cache and no sums kept up move by move.
func TestEvaluationIsTheSameForEitherColor(t *testing.T) {
	wander(t, 200, func(p *Position) {
		swapped := withColorsSwapped(p.PositionText())
		if got, want := p.Evaluate(), mustParse(t, swapped).Evaluate(); got != want {
			t.Fatalf("%s is worth %d, but %s is worth %d", p.PositionText(), got, swapped, want)
		}
	})
}

func TestFeaturesSumToTheEvaluation(t *testing.T) {
	wander(t, 200, func(p *Position) {
		var sum float64
		linear := p.Features(func(weight int, value float64) {
			w := weights[weight/2]
			sum += value * float64([2]int{w.middle(), w.end()}[weight%2])
		})
		if want := p.Evaluate(); linear && math.Abs(sum-float64(want)) >= 1 {
			t.Fatalf("%s: the features sum to %.1f, the evaluation is %d", p.PositionText(), sum, want)
		}
	})
}

func TestGuessesCoverTheTermsInOrder(t *testing.T) {
	next := 0
	for _, g := range guesses() {
		if g.first != next {
			t.Errorf("%s starts at %d, want %d", g.name, g.first, next)
		}
		next = g.first + g.size
	}
	if next != termCount {
		t.Errorf("the guesses end at %d, want %d", next, termCount)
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
