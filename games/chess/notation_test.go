package chess_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/games/chess"
)

const (
	// Here pawn and bishop can both take on c3, and a pawn can promote.
	crowded  = "1n2k3/P7/8/3pP3/8/2n2N2/1P1B4/RN2K2R w KQ d6 0 1"
	shuffled = "1r2k1r1/6p1/8/8/8/8/8/R4KR1 w GAgb - 0 1"
)

func TestReadMove(t *testing.T) {
	for _, c := range []struct{ fen, spellings, want string }{
		{chess.StartFEN, "e2e4 e4 E2E4 e2-e4 Pe4 e4!? E4", "e4"},
		{chess.StartFEN, "g1f3 Nf3 nf3 NF3 Ng1-f3 Ngf3 N1f3 ♘f3 ♞f3", "Nf3"},
		{chess.StartFEN, "b1c3 B1C3", "Nc3"},
		{chess.StartFEN, "b2b4 B2B4 b4 B4", "b4"},
		{crowded, "bxc3 bc3 b:c3 b2c3 BXC3", "bxc3"},
		{crowded, "Bxc3 Bc3 d2c3 Bd2xc3 bd2c3", "Bxc3"},
		{crowded, "Bg5 bg5 BG5", "Bg5"},
		{crowded, "exd6 exd6e.p. exd6ep ed6 e5d6", "exd6"},
		{crowded, "axb8=Q+ axb8Q ab8q a7b8q a7b8Q axb8(Q) axb8/Q", "axb8=Q+"},
		{crowded, "a8=B a8b a7a8b", "a8=B"},
		{crowded, "O-O 0-0 o-o OO O-O+ e1g1 e1h1 Ke1g1", "O-O"},
		{shuffled, "O-O f1g1", "O-O"},
		{shuffled, "O-O-O 0-0-0 f1a1 f1c1", "O-O-O"},
		{"4k3/8/8/8/8/8/8/RK6 w A -", "b1c1", "Kc1"},
		{"4k3/8/8/8/8/8/8/RK6 w A -", "b1a1", "O-O-O"},
		{"4k3/8/8/8/1b6/2N5/8/4K1N1 w - -", "Ne2", "Ne2"},
		{"6k1/8/8/8/8/Q7/8/Q1Q4K w - -", "a1b2", "Qa1b2"},
	} {
		p := parse(t, c.fen)
		for text := range strings.FieldsSeq(c.spellings) {
			m, err := p.ReadMove(text)
			if err != nil {
				t.Errorf("%s: %s: %v", c.fen, text, err)
			} else if got := p.StyledMove(m, games.Algebraic); got != c.want {
				t.Errorf("%s: %s is read as %s, want %s", c.fen, text, got, c.want)
			}
		}
	}
}

func TestReadMoveNamesTheCause(t *testing.T) {
	for _, c := range []struct{ fen, text, want string }{
		{chess.StartFEN, "", "not written like"},
		{chess.StartFEN, "0000", "not written like"},
		{chess.StartFEN, "e2e9", "not written like"},
		{chess.StartFEN, "e7e5", "White has no piece on e7"},
		{chess.StartFEN, "e2e5", "no pawn on e2 that can go to e5"},
		{chess.StartFEN, "Qh5", "no queen that can go to h5"},
		{chess.StartFEN, "O-O", "castling"},
		{chess.StartFEN, "e2e4q", "last rank"},
		{crowded, "a8", "what the pawn becomes"},
		{crowded, "a8=K", "not written like"},
		{crowded, "d6", "no pawn"},
		{crowded, "b2e3", "no pawn on b2"},
		{"4k3/8/8/8/8/8/4K3/R6R w - -", "Rd1", "ambiguous: the pieces on a1 and h1"},
		{"4k3/4r3/8/8/8/8/P7/4K3 w - -", "a3", "in check"},
		{"k7/8/1Q6/8/8/8/8/K7 b - -", "Kb8", "game is over"},
	} {
		if _, err := parse(t, c.fen).ReadMove(c.text); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: %q: error %v, want %q", c.fen, c.text, err, c.want)
		}
	}
}

func TestCastlingInEachStyle(t *testing.T) {
	for _, c := range []struct {
		fen, plain, chess960 string
		is960                bool
	}{
		{kiwipete, "e1g1 KQkq", "e1h1 HAha", false},
		{shuffled, "f1g1 KQkq", "f1g1 GAgb", true},
		{"4k3/8/8/8/8/8/8/1K1R3R w D -", "b1d1 D", "b1d1 D", true},
	} {
		p := parse(t, c.fen)
		m, err := p.ReadMove("O-O")
		if err != nil {
			t.Fatal(err)
		}
		for style, want := range map[games.Style]string{games.Plain: c.plain, games.Chess960: c.chess960} {
			if got := p.StyledMove(m, style) + " " + strings.Fields(p.StyledPosition(style))[2]; got != want {
				t.Errorf("%s: style %d gives %q, want %q", c.fen, style, got, want)
			}
		}
		if (p.NeededStyle() == games.Chess960) != c.is960 {
			t.Errorf("%s needs style %v", c.fen, p.NeededStyle())
		}
	}
}

func TestFENAsPeopleWriteIt(t *testing.T) {
	const board = "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR"
	for _, rest := range []string{" b KQkq e3 0 1", " b KQkq -", "\tB  qkQK E3 0\r\n", " b HAha - 0 0"} {
		if got, want := parse(t, board+rest).PositionText(), board+" b KQkq - 0 1"; got != want {
			t.Errorf("%q is read as %s", rest, got)
		}
	}
}

var badFENs = map[string]string{
	"":                                         "4 to 6 fields",
	"4k3/8/8/8/8/8/8/4K3 w":                    "4 to 6 fields",
	"4k3/8/8/8/8/8/8/4K3 w - - 0 1 e4":         `"e4" follows`,
	"4k3/8/8/8/8/8/4K3 w - -":                  "8 ranks, not 7",
	"4k4/8/8/8/8/8/8/4K3 w - -":                "rank 8 needs 8 squares, not 9",
	"4k3/8/8/8/8/8/8/4K2x w - -":               "'x' on rank 1",
	"4k3/8/8/8/8/8/8/4K3 x - -":                "w or b",
	"8/8/8/8/8/8/8/4K3 w - -":                  "Black has 0 kings",
	"4k3/8/8/8/8/8/8/K3K3 w - -":               "White has 2 kings",
	"4k3/8/8/8/8/P7/PPPPPPPP/4K3 w - -":        "9 pawns",
	"4k3/8/8/8/8/Q7/PPPPPPPP/RNBQKBNR w - -":   "too many pieces",
	"4k2P/8/8/8/8/8/8/4K3 w - -":               "pawn stands on h8",
	"8/8/8/8/8/8/8/3kK3 w - -":                 "next to each other",
	"4k3/8/8/8/8/8/4R3/4K3 w - -":              "Black is in check but not to move",
	"4k3/8/3N1N2/8/8/8/4R3/4K3 b - -":          "3 pieces at once",
	"4k3/8/8/8/8/8/8/4K1RR w GH -":             "already has one",
	"4k3/8/8/8/8/8/8/4K2R w Z -":               "castling rights are",
	"4k3/8/8/8/8/8/8/4K3 w - z9":               "en passant field",
	"4k3/8/8/8/8/8/8/4K3 w - - -1 1":           "halfmove clock",
	"4k3/8/8/8/8/8/8/4K3 w - - 0 999999999999": "move number",
}

func TestBadFENNamesTheCause(t *testing.T) {
	for fen, want := range badFENs {
		if _, err := chess.ParseFEN(fen); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: error %v, want %q", fen, err, want)
		}
	}
}

func TestRightsThatCannotExistAreDropped(t *testing.T) {
	for fen, want := range map[string]string{
		"6k1/5ppp/8/8/8/8/5PPP/3R2K1 w KQkq -": "- -", "r3k2r/8/8/8/8/8/8/R4RK1 w KQkq -": "kq -", "4k3/8/8/8/8/8/4K3/7R w K -": "- -",
		"4k3/8/8/8/8/8/8/R3K3 w KQ e6": "Q -", "4k3/8/8/8/4P3/8/8/4K3 w - e3": "- -", "4k3/8/8/8/8/8/8/3R2K1 w Q -": "Q -",
	} {
		if got := strings.Join(strings.Fields(parse(t, fen).PositionText())[2:4], " "); got != want {
			t.Errorf("%s has the rights %s, want %s", fen, got, want)
		}
	}
}

// The counts are python-chess's.
func TestUnreachablePositionsArePlayed(t *testing.T) {
	checkPerft(t, "4k3/8/8/8/8/8/PPPPPPPP/QQ2K3 w - -", 2, 100)
	checkPerft(t, "4k3/8/3N1N2/8/8/8/8/4K3 b - -", 2, 63)
	checkPerft(t, "6nk/6pp/8/8/8/8/QQQQQQQQ/KQQQQQQQ w - -", 2, 457)
}

func TestMostMovesKnown(t *testing.T) {
	checkPerft(t, "R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1 w - -", 1, 218)
}

// FuzzParseFEN checks that whatever is accepted can be written, read again and played.
func FuzzParseFEN(f *testing.F) {
	for fen := range badFENs {
		f.Add(fen)
	}
	for _, fen := range []string{kiwipete, crowded, shuffled} {
		f.Add(fen)
	}
	f.Fuzz(func(t *testing.T, fen string) {
		p, err := chess.ParseFEN(fen)
		if err != nil {
			return
		}
		before := p.PositionText()
		for _, m := range p.Moves(nil) {
			p.Play(m)
			for _, style := range []games.Style{games.Plain, games.Chess960} {
				if again := parse(t, p.StyledPosition(style)); again.Key() != p.Key() || again.Evaluate() != p.Evaluate() {
					t.Fatalf("%s differs once written and read", p.PositionText())
				}
			}
			p.Undo(m)
		}
		if after := p.PositionText(); after != before {
			t.Fatalf("%s became %s", before, after)
		}
	})
}

func FuzzReadMove(f *testing.F) {
	for _, text := range []string{"e2e4", "axb8=Q+", "exd6e.p.", "O-O-O", "♘f3", "bxc3", "f1a1"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, fen := range []string{kiwipete, crowded, shuffled} {
			p := parse(t, fen)
			if m, err := p.ReadMove(text); err == nil && !slices.Contains(p.Moves(nil), m) {
				t.Fatalf("%s: %q is read as the illegal move %#x", fen, text, m)
			}
		}
	})
}

func BenchmarkReadSAN(b *testing.B) {
	p := parse(b, kiwipete)
	names := []string{"Nxf7", "dxe6", "Qxf6", "a4", "Rb1", "Bxa6", "Nb5", "O-O"}
	for i := 0; b.Loop(); i++ {
		if _, err := p.ReadMove(names[i%len(names)]); err != nil {
			b.Fatal(err)
		}
	}
}
