package analysis_test

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/klauspost/compress/zstd"

	"github.com/boyi-engine/boyi/analysis"
	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/games/chess"
	"github.com/boyi-engine/boyi/games/connect4"
	"github.com/boyi-engine/boyi/internal/testkit/suites"
)

func BenchmarkWrite(b *testing.B) {
	for _, c := range []struct {
		name, file string
		spec       games.Spec
		request    analysis.Request
		copies     int
	}{
		{"endgames", "connect4/Test_L3_R1", connect4.Spec(), solve, 100},
		{"middlegames", "connect4/Test_L2_R2", connect4.Spec(), solve, 1},
		{"depth1", "chess/openings.epd", chess.Spec(), analysis.Request{Depth: 1}, 3},
	} {
		for jobs := 1; jobs <= 2; jobs++ {
			b.Run(fmt.Sprintf("%s/jobs=%d", c.name, jobs), func(b *testing.B) {
				text := strings.Repeat(suites.Read(b, c.file), c.copies)
				options := analysis.Options{Games: games.Catalog{c.spec}, Request: c.request, Jobs: jobs}
				var positions int64
				for b.Loop() {
					summary, err := analysis.Write(b.Context(), io.Discard, analysis.JSONL, inputOf(text), options)
					if err != nil {
						b.Fatal(err)
					}
					positions += summary.Positions
				}
				b.ReportMetric(float64(positions)/b.Elapsed().Seconds(), "positions/s")
			})
		}
	}
}

// BenchmarkMemory reports the most that is ever live, which should not grow with the input.
func BenchmarkMemory(b *testing.B) {
	text := suites.Read(b, "connect4/Test_L3_R1")
	for _, copies := range []int{100, 1000} {
		b.Run(fmt.Sprintf("lines=%d000", copies), func(b *testing.B) {
			var peak uint64
			for b.Loop() {
				parts := make([]io.Reader, copies)
				for i := range parts {
					parts[i] = strings.NewReader(text)
				}
				_, err := analysis.Each(b.Context(), []analysis.Input{{Reader: io.MultiReader(parts...)}}, optionsFor(connect4.Spec(), solve), func(r analysis.Record) error {
					if r.Line%10_000 == 0 {
						var stats runtime.MemStats
						runtime.GC()
						runtime.ReadMemStats(&stats)
						peak = max(peak, stats.HeapAlloc)
					}
					return nil
				})
				if err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(peak)/(1<<20), "live-MB")
		})
	}
}

// BenchmarkAgainstPythonChess times 10,000 positions at depth 1 beside
// python-chess, under BOYI_PYTHON, driving the UCI engine BOYI_UCI_PEER.
func BenchmarkAgainstPythonChess(b *testing.B) {
	python, peer := os.Getenv("BOYI_PYTHON"), os.Getenv("BOYI_UCI_PEER")
	if python == "" || peer == "" {
		b.Skip("BOYI_PYTHON or BOYI_UCI_PEER is unset")
	}
	fens := linesOf(suites.Read(b, "chess/openings.epd"))
	for line := range strings.Lines(suites.Read(b, "chess/perft/random.perft")) {
		if fen, ok := strings.CutPrefix(line, "epd "); ok {
			fens = append(fens, fen)
		}
	}
	text := strings.Join(fens[:10_000], "")
	var ours, theirs time.Duration
	for b.Loop() {
		options := analysis.Options{Games: games.Catalog{chess.Spec()}, Request: analysis.Request{Depth: 1}}
		summary, err := analysis.Write(b.Context(), io.Discard, analysis.JSONL, inputOf(text), options)
		if err != nil || summary.Errors > 0 {
			b.Fatal(summary, err)
		}
		cmd := exec.CommandContext(b.Context(), python, "testdata/depth_one.py", peer)
		cmd.Stdin, cmd.Stderr = strings.NewReader(text), os.Stderr
		began := time.Now()
		if err := cmd.Run(); err != nil {
			b.Fatal(err)
		}
		ours, theirs = ours+summary.Elapsed, theirs+time.Since(began)
	}
	b.ReportMetric(ours.Seconds()/float64(b.N), "our-s")
	b.ReportMetric(theirs.Seconds()/float64(b.N), "peer-s")
	b.ReportMetric(theirs.Seconds()/ours.Seconds(), "times-as-fast")
}

// BenchmarkInputs reads the same entries in each form, and gives them the least
// search, so that reading weighs as much as it can.
func BenchmarkInputs(b *testing.B) {
	games100, list := strings.Repeat(suites.Read(b, "chess/pgn/lichess-annotated-100.pgn"), 20), strings.Repeat(suites.Read(b, "connect4/Test_L3_R1"), 20)
	packer, _ := zstd.NewWriter(nil)
	objects := regexp.MustCompile(`(\d+) (\S+)`).ReplaceAllString(list, `{"position":"$1","score":$2}`)
	last := analysis.Options{Games: games.Catalog{chess.Spec()}, Request: analysis.Request{Depth: 1}, Scope: analysis.LastPosition}
	solved := analysis.Options{Games: games.Catalog{connect4.Spec()}, Request: solve}
	for _, c := range []struct {
		name    string
		data    []byte
		options analysis.Options
	}{
		{"games.pgn", []byte(games100), last}, {"games.pgn.zst", packer.EncodeAll([]byte(games100), nil), last},
		{"endgames.txt", []byte(list), solved}, {"endgames.jsonl", []byte(objects), solved},
	} {
		b.Run(c.name, func(b *testing.B) {
			inputs := []analysis.Input{{Name: saveFile(b, b.TempDir(), c.name, c.data)}}
			for b.Loop() {
				if s, err := analysis.Write(b.Context(), io.Discard, analysis.JSONL, inputs, c.options); err != nil || s.Errors > 0 {
					b.Fatal(s, err)
				}
			}
		})
	}
}
