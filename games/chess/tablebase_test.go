package chess

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/internal/testkit/suites"
)

func openTables(tb testing.TB, path string) *tablebase {
	tb.Helper()
	tables, err := OpenSyzygy(path)
	if err != nil || tables == nil {
		tb.Fatalf("no tables in %s: %v", path, err)
	}
	tb.Cleanup(func() { _ = tables.Close() })
	return tables.(*tablebase)
}

func positionOf(tb testing.TB, text string) *Position {
	tb.Helper()
	setup, err := Spec().Setup(text)
	if err != nil {
		tb.Fatal(err)
	}
	return setup.Game.(*Position)
}

// randomEnding returns an unfinished position of the kings and two other men.
func randomEnding(random *rand.Rand, clock int) *Position {
	for {
		cells := []byte(strings.Repeat("1", 64))
		for _, man := range []byte{'K', 'k', "PPNBRQppnbrq"[random.IntN(12)], "PPNBRQppnbrq"[random.IntN(12)]} {
			cells[random.IntN(64)] = man
		}
		var ranks []string
		for rank := range slices.Chunk(cells, 8) {
			text := string(rank)
			for run := 8; run > 1; run-- {
				text = strings.ReplaceAll(text, strings.Repeat("1", run), fmt.Sprint(run))
			}
			ranks = append(ranks, text)
		}
		p, err := ParseFEN(fmt.Sprintf("%s %c - - %d 90", strings.Join(ranks, "/"), "wb"[random.IntN(2)], clock))
		if err == nil && p.Outcome() == games.Ongoing {
			return p
		}
	}
}

func TestTablesAgreeWithTheSuite(t *testing.T) {
	tables, checked := openTables(t, suites.Path(t, "chess/syzygy")), 0
	for line := range strings.Lines(suites.Read(t, "chess/syzygy/endgame.epd")) {
		fen, values, _ := strings.Cut(line, " wdl_table ")
		var stored, result, distance int
		if _, err := fmt.Sscanf(values, "%d; wdl %d; dtz %d;", &stored, &result, &distance); err != nil {
			t.Fatal(line, err)
		}
		p := positionOf(t, fen)
		board := p.tableBoard()
		raw, _ := tables.tables.WDL(&board)
		if v := tables.judge(p, true); int(raw) != stored || !v.known || int(v.result) != result || v.Plies != abs(distance) {
			t.Errorf("%s: stored %d, judged %+v", line, raw, v)
		}
		checked++
	}
	if checked != 200 || tables.Err() != nil {
		t.Errorf("checked %d positions: %v", checked, tables.Err())
	}
}

func TestTablesHeedTheRules(t *testing.T) {
	tables := openTables(t, filepath.Join(t.TempDir(), "missing")+string(os.PathListSeparator)+suites.Path(t, "chess/syzygy"))
	for text, want := range map[string]games.Outcome{
		"7K/8/8/8/7Q/8/2p5/1k6 w - - 0 1": games.Draw,
		// Mate in one, and in two, as the clock runs out.
		"7k/8/6K1/8/8/8/8/R7 w - - 99 90":  games.Win,
		"7k/8/6K1/8/8/8/8/R7 w - - 100 90": games.Draw,
		"7k/8/5K2/8/8/8/8/R7 w - - 96 90":  games.Win,
		"7k/8/5K2/8/8/8/8/R7 w - - 98 90":  games.Draw,
		"7k/8/6K1/8/8/8/8/R7 b - - 97 90":  games.Loss,
		"7k/8/6K1/8/8/8/8/R7 b - - 99 90":  games.Draw,
		"8/8/8/8/8/k7/7P/K7 w - - 99 90":   games.Win,
		// The pawn on g4 wins only if it may take en passant.
		"8/8/8/8/6pP/8/8/k2K4 b - h3 0 1":  games.Win,
		"8/8/8/8/6pP/8/8/k2K4 b - - 0 1":   games.Loss,
		"4k3/8/8/8/8/8/8/R3K3 w Q - 0 1":   games.Ongoing,
		"4k3/8/8/8/8/8/PP6/R3K3 w - - 0 1": games.Ongoing,
	} {
		if got := tables.Value(positionOf(t, text)); got != want {
			t.Errorf("%s is a %v, want %v", text, got, want)
		}
	}
}

// The winner takes any move of the highest rank, against the longest defence.
func TestTopRankedMovesGetTheResult(t *testing.T) {
	tables, random := openTables(t, suites.Path(t, "chess/syzygy")), rand.New(rand.NewPCG(1, 2))
	played := map[games.Outcome]int{}
	for range 150 {
		p := randomEnding(random, random.IntN(2)*random.IntN(100))
		start, want := p.PositionText(), tables.Value(p)
		if probed := tables.Probe(p); (probed == want) != (p.clock == 0) && want != games.Ongoing {
			t.Fatalf("%s: probed a %v, valued a %v", start, probed, want)
		}
		played[want]++
		for ; p.Outcome() == games.Ongoing; want = want.Reversed() {
			moves := p.Moves(nil)
			random.Shuffle(len(moves), func(i, j int) { moves[i], moves[j] = moves[j], moves[i] })
			values := tables.RankMoves(p, moves)
			p.Play(moves[slices.Index(values, slices.MaxFunc(values, func(a, b games.TableValue) int { return a.Rank - b.Rank }))])
		}
		if got := p.Outcome(); got != want && want != games.Ongoing {
			t.Errorf("%s ends at %s in a %v, want %v", start, p.PositionText(), got, want)
		}
	}
	if min(played[games.Win], played[games.Draw], played[games.Loss]) < 20 {
		t.Errorf("played %v", played)
	}
}

func TestAThirdRepetitionIsNoWin(t *testing.T) {
	tables := openTables(t, suites.Path(t, "chess/syzygy"))
	p := positionOf(t, "8/8/8/4k3/8/8/8/RK6 b - - 0 1 moves e5e6 a1a2 e6e5 a2a1 e5e6 a1a2 e6e5")
	moves := p.Moves(nil)
	for i, value := range tables.RankMoves(p, moves) {
		if name := p.MoveText(moves[i]); (value.Outcome == games.Draw) != (name == "a2a1") {
			t.Errorf("%s is %+v", name, value)
		}
	}
}

func TestResultsServeWithoutDistances(t *testing.T) {
	folder := t.TempDir()
	if err := os.WriteFile(filepath.Join(folder, "KRvK.rtbw"), []byte(suites.Read(t, "chess/syzygy/KRvK.rtbw")), 0o600); err != nil {
		t.Fatal(err)
	}
	tables, p := openTables(t, folder), positionOf(t, "8/8/8/8/8/2k5/1R6/7K w - - 7 9")
	moves := p.Moves(nil)
	values := tables.RankMoves(p, moves)
	for i, m := range moves {
		name := p.MoveText(m)
		if hangs := name[0] == 'h' || slices.Contains([]string{"b2b3", "b2b4", "b2c2", "b2d2"}, name); hangs != (values[i].Rank == 0) || values[i].Outcome == games.Win {
			t.Errorf("%s is %+v", name, values[i])
		}
	}
	if got := tables.Value(p); got != games.Ongoing || tables.Err() != nil {
		t.Errorf("with no distance, the clock is unknown, yet the value is %v (%v)", got, tables.Err())
	}
	if none, err := OpenSyzygy(t.TempDir()); none != nil || err != nil {
		t.Errorf("an empty folder gave %v, %v", none, err)
	}
}

func TestDamageThatStillDecodesIsAnError(t *testing.T) {
	folder := t.TempDir()
	data := []byte(suites.Read(t, "chess/syzygy/KNvK.rtbw"))
	// The one value of White to move turns from a draw into a win.
	data[11] += 2
	if err := os.WriteFile(filepath.Join(folder, "KNvK.rtbw"), data, 0o600); err != nil {
		t.Fatal(err)
	}
	tables, p := openTables(t, folder), positionOf(t, "8/8/8/8/8/2k5/8/6NK w - - 0 9")
	if values := tables.RankMoves(p, p.Moves(nil)); values != nil || tables.Err() == nil || tables.Probe(p) != games.Ongoing {
		t.Errorf("ranked %v, with the error %v", values, tables.Err())
	}
}

func BenchmarkProbe(b *testing.B) {
	tables, random := openTables(b, suites.Path(b, "chess/syzygy")), rand.New(rand.NewPCG(1, 2))
	endings := make([]*Position, 1024)
	for i := range endings {
		endings[i] = randomEnding(random, 0)
	}
	for name, positions := range map[string][]*Position{"hit": endings, "miss": {New()}} {
		b.Run(name, func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				tables.Probe(positions[i&(len(positions)-1)])
			}
		})
	}
}
