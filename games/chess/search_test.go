package chess_test

import (
	"strconv"
	"strings"
	"testing"

	"github.com/boyi-engine/boyi/alphabeta"
	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/games/chess"
	"github.com/boyi-engine/boyi/internal/testkit/suites"
)

func newEngine(tb testing.TB) *alphabeta.Engine {
	tb.Helper()
	engine, err := alphabeta.New(alphabeta.Options{HashMB: 16, Threads: 1})
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() { engine.Close() })
	return engine
}

func TestMatesABareKing(t *testing.T) {
	engine := newEngine(t)
	for _, fen := range []string{"8/8/8/4k3/8/8/8/KQ6 w - -", "8/8/8/4k3/8/8/8/KR6 w - -", "kbb5/8/8/8/4K3/8/8/8 b - -",
		"8/8/8/5k2/8/4B3/8/1K4N1 w - -", "8/8/3K4/8/4k3/8/8/BN6 w - -",
		// The clock is no reason to lose the way.
		"8/8/8/8/8/4NK2/7k/1B6 w - - 62 40"} {
		p := parse(t, fen)
		for p.Outcome() == games.Ongoing {
			p.Play(engine.Search(t.Context(), p, alphabeta.Request{Limits: alphabeta.Limits{Nodes: 20_000}}).Best())
		}
		if p.Outcome() != games.Loss {
			t.Errorf("%s ended in %s at move %d", fen, p.Ending(), p.MoveNumber())
		}
	}
}

// TestMateSuite asks for each short mate, and for one a move shorter than exists.
func TestMateSuite(t *testing.T) {
	longest := 3
	if testing.Short() {
		longest = 2
	}
	engine := newEngine(t)
	for line := range strings.Lines(suites.Read(t, "chess/mates-small.epd")) {
		fen, rest, _ := strings.Cut(line, " bm #")
		want, _ := strconv.Atoi(strings.TrimRight(rest, ";\r\n"))
		if want < 1 || want > longest {
			continue
		}
		p := parse(t, fen)
		if best := engine.Search(t.Context(), p, alphabeta.Request{Mate: want}).Lines[0]; !best.HasMate || best.Mate != want {
			t.Errorf("%s: got %+v, want mate in %d", fen, best, want)
		}
		if want == 1 {
			continue
		}
		if best := engine.Search(t.Context(), p, alphabeta.Request{Mate: want - 1}).Lines[0]; best.HasMate && best.Mate < want {
			t.Errorf("%s: claims mate in %d, but the shortest is %d", fen, best.Mate, want)
		}
	}
}

// playedPositions come from all phases of the engine's own games.
var playedPositions = []string{
	chess.StartFEN,
	"r1bqkb1r/pp2pppp/2n1pn2/2p5/2P5/2NP2P1/PP2PPBP/R1BQK2R b KQkq - 2 8",
	"r1bq1rk1/1pp1n1p1/p1n2p1p/2bpp2P/6P1/P1NPPN1B/1PP2P2/R1BQK2R w KQ - 0 11",
	"2rq1b1r/pp2pkpp/2n5/8/3p4/1PPNpP2/PK2P2P/RN1Q3R b - - 0 14",
	"r2qr1k1/1b2b1pp/1ppn1p2/n2p4/P2P4/4PN2/PB1NBPPP/2RQ1K1R w - - 2 18",
	"r4rk1/1q2ppb1/p2p1n1p/1p6/3P1N2/1QP2N1p/1P2PP2/R3K1R1 b Q - 1 22",
	"4r1k1/1b1q1p2/1Qpb2n1/1p2p1Pp/rP2P3/2Bp1NP1/3P3P/1N2RR1K w - - 4 27",
	"2r1kb2/2q2p2/pp2p1rp/2pp3N/1Pn2B2/P1P2PP1/4N1K1/1RRQ4 b - - 3 33",
	"8/5k2/4pp1p/pb6/3rB1P1/1P1p1P1P/3R2K1/8 w - - 1 40",
	"8/8/N2k3p/p5pP/P1P1P1P1/2PK2b1/8/8 w - - 1 49",
	"r1bqkbnr/pp2p1p1/8/1Pp2p1p/1nPp4/N4N2/PB1PPPPP/R2QKB1R w KQkq - 1 8",
	"r1bq1rk1/ppp2p1p/2nbp1p1/3p2N1/2PPN3/P7/1P2BPPP/R1BQ1RK1 b - - 0 11",
	"r1bq3r/1p3kpp/p1n2p2/1Bbp1n2/4pP2/4P3/PPPBQNPP/RN3RK1 w - - 0 14",
	"r1bqkb1r/1pp3p1/7p/3n4/1n6/PQBpPPP1/3P1KP1/1R3BNR b kq - 0 18",
	"1r4k1/prp1q1bp/3pp1p1/5p2/1BQP4/4PN1P/P3BPP1/5RK1 w - - 4 22",
	"1r4k1/1pp3p1/p2b3p/4p2P/2R5/P2P2N1/1PP4r/3K1R2 b - - 4 27",
}

func BenchmarkSearch(b *testing.B) {
	engine := newEngine(b)
	var nodes int64
	for b.Loop() {
		for _, fen := range playedPositions {
			engine.Clear()
			nodes += engine.Search(b.Context(), parse(b, fen), alphabeta.Request{Limits: alphabeta.Limits{Nodes: 400_000}}).Nodes
		}
	}
	b.ReportMetric(float64(nodes)/b.Elapsed().Seconds(), "nodes/s")
}
