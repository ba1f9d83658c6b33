package chess_test

import (
	"strings"
	"testing"

	"github.com/boyi-engine/boyi/games/chess"
)

func play(tb testing.TB, p *chess.Position, moves string) *chess.Position {
	tb.Helper()
	for word := range strings.FieldsSeq(moves) {
		m, err := p.ReadMove(word)
		if err != nil {
			tb.Fatalf("%s: %s: %v", p.PositionText(), word, err)
		}
		p.Play(m)
	}
	return p
}

func TestEndings(t *testing.T) {
	const shuffle = "Nf3 Nf6 Ng1 Ng8 "
	for _, c := range []struct{ name, fen, moves, want string }{
		{"fool's mate", chess.StartFEN, "f3 e5 g4 Qh4", "checkmate"},
		{"stalemate", "k7/8/1Q6/8/8/8/8/K7 b - -", "", "stalemate"},
		{"only a pinned pawn can step", "7k/5K1p/8/8/8/8/8/7R b - -", "h6 Rxh6", "checkmate"},
		{"second occurrence", chess.StartFEN, shuffle, ""},
		{"third occurrence", chess.StartFEN, shuffle + shuffle, "threefold repetition"},
		{"lost castling rights differ", "r3k3/8/8/8/8/8/8/R3K3 w Qq -", "Rb1 Rb8 Ra1 Ra8 Rb1 Rb8 Ra1 Ra8", ""},
		{"a right to take en passant differs", "4k3/8/8/8/1p6/8/P7/4K3 w - -", "a4 Kd8 Kd1 Ke8 Ke1 Kd8 Kd1 Ke8 Ke1", ""},
		{"a pinned pawn has no such right", "1k6/8/8/8/1p6/8/P7/1R2K3 w - -", "a4 Kc8 Kd1 Kb8 Ke1 Kc8 Kd1 Kb8 Ke1", "threefold repetition"},
		{"99 plies", "k7/8/1K6/8/8/8/8/7R w - - 98 90", "Rh2", ""},
		{"100 plies", "k7/8/1K6/8/8/8/8/7R w - - 99 90", "Rh2", "fifty-move rule"},
		{"mate on the 100th", "k7/8/1K6/8/8/8/8/7R w - - 99 90", "Rh8", "checkmate"},
		{"a knight", "k7/8/8/8/8/8/8/KN6 w - -", "", "insufficient material"},
		{"two knights", "k7/8/8/8/8/8/8/KNN5 w - -", "", ""},
		{"a knight each", "kn6/8/8/8/8/8/8/KN6 w - -", "", ""},
		{"bishops on one color", "k1b5/8/8/8/8/8/8/KB1B4 w - -", "", "insufficient material"},
		{"bishops on both", "kb6/8/8/8/8/8/8/KB6 w - -", "", ""},
	} {
		if got := play(t, parse(t, c.fen), c.moves).Ending(); got != c.want {
			t.Errorf("%s: ending %q, want %q", c.name, got, c.want)
		}
	}
}

func TestOneRepetitionDrawsOnlyWithinTheSearch(t *testing.T) {
	p := play(t, chess.New(), "Nf3 Nf6 Ng1 Ng8")
	if p.Drawn(3) || !p.Drawn(4) {
		t.Errorf("Drawn(3), Drawn(4) = %v, %v; want false, true", p.Drawn(3), p.Drawn(4))
	}
}

func TestNullMove(t *testing.T) {
	if parse(t, "4k2r/8/8/8/8/8/4P3/4K3 w - -").PlayNull() {
		t.Error("king and pawn passed")
	}
	p := chess.New()
	for _, move := range []string{"Nf6", "Ng8"} {
		if !p.PlayNull() {
			t.Fatal("White cannot pass")
		}
		play(t, p, move)
	}
	if p.Drawn(10) {
		t.Error("passing counts towards a repetition")
	}
}

func TestKeyShowsTheClockOnlyNearTheFiftyMoveRule(t *testing.T) {
	key := func(clock string) uint64 { return parse(t, "k7/8/8/8/8/8/8/K6R w - - "+clock).Key() }
	if key("0") != key("59") || key("59") == key("60") || key("98") == key("99") {
		t.Error("keys must be equal up to a clock of 59, and differ from then on")
	}
}
