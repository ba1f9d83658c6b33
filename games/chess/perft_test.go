package chess_test

import (
	"strconv"
	"strings"
	"testing"

	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/games/chess"
	"github.com/boyi-engine/boyi/internal/testkit/suites"
)

const kiwipete = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"

func parse(tb testing.TB, fen string) *chess.Position {
	tb.Helper()
	p, err := chess.ParseFEN(fen)
	if err != nil {
		tb.Fatalf("%s: %v", fen, err)
	}
	return p
}

func checkPerft(tb testing.TB, fen string, depth int, want uint64) {
	tb.Helper()
	if got, err := games.Perft(tb.Context(), parse(tb, fen), depth); got != want || err != nil {
		tb.Errorf("%s: perft %d = %d, %v; want %d", fen, depth, got, err, want)
	}
}

func TestPerft(t *testing.T) {
	checkPerft(t, chess.StartFEN, 4, 197281)
	checkPerft(t, kiwipete, 4, 4085603)
}

// checkSuite checks every count of at most limit in a file of "epd FEN" lines,
// each followed by "perft DEPTH COUNT" lines.
func checkSuite(tb testing.TB, name string, limit uint64) {
	tb.Helper()
	var fen string
	var positions, nodes uint64
	for line := range strings.Lines(suites.Read(tb, "chess/perft/"+name+".perft")) {
		switch words := strings.Fields(line); {
		case len(words) > 1 && words[0] == "epd":
			fen = strings.Join(words[1:], " ")
			positions++
		case len(words) == 3 && words[0] == "perft":
			depth, _ := strconv.Atoi(words[1])
			if want, _ := strconv.ParseUint(words[2], 10, 64); want <= limit {
				checkPerft(tb, fen, depth, want)
				nodes += want
			}
		}
	}
	if nodes == 0 {
		tb.Errorf("%s holds no counts", name)
	}
	tb.Logf("%s: %d positions, %d nodes", name, positions, nodes)
}

func TestPerftSuites(t *testing.T) {
	for name, limit := range map[string]uint64{"tricky": 5_000_000, "chess960": 400_000, "random": 30_000} {
		if testing.Short() {
			limit /= 30
		}
		checkSuite(t, name, limit)
	}
}

// BenchmarkPerftSuites checks the suites deeper than a test has time for.
func BenchmarkPerftSuites(b *testing.B) {
	for b.Loop() {
		for _, name := range []string{"tricky", "chess960", "random"} {
			checkSuite(b, name, 5_000_000)
		}
	}
}

func BenchmarkPerftStart(b *testing.B) {
	for b.Loop() {
		checkPerft(b, chess.StartFEN, 6, 119060324)
	}
}

func BenchmarkPerftKiwipete(b *testing.B) {
	for b.Loop() {
		checkPerft(b, kiwipete, 5, 193690690)
	}
}
