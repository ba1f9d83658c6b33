package match_test

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/games/chess"
	"github.com/boyi-engine/boyi/games/connect4"
	"github.com/boyi-engine/boyi/match"
)

// race gives the same games to this runner and a peer, in turns, and reports
// both speeds. The engines choose by position, so both play the same moves.
func race(b *testing.B, spec games.Spec, count int, peer func(dir, openings string, players []match.Player) *exec.Cmd) {
	dir := b.TempDir()
	config := newConfig(spec, count, player(spec, "A", "-salt", "1"), player(spec, "B", "-salt", "2"))
	config.Limits = match.Limits{Depth: 1}
	config.Openings = startingPositions(spec, count/2)
	openings := writeFile(b, dir, "openings.epd", strings.ReplaceAll(strings.Join(config.Openings, "\n")+"\n", "fen ", ""))
	var ours, theirs time.Duration
	for b.Loop() {
		config.Journal = filepath.Join(b.TempDir(), "journal")
		began := time.Now()
		if summary := mustRun(b, config).Summary(); summary.Endings[match.ByRules] != count {
			b.Fatal(summary)
		}
		ours += time.Since(began)

		cmd := peer(dir, openings, config.Players)
		cmd.Dir = dir
		began = time.Now()
		if output, err := cmd.CombinedOutput(); err != nil || !strings.Contains(string(output), fmt.Sprint(count)) {
			b.Fatalf("%v\n%s", err, output)
		}
		theirs += time.Since(began)
	}
	b.ReportMetric(float64(count*b.N)/ours.Seconds(), "games/s")
	b.ReportMetric(float64(count*b.N)/theirs.Seconds(), "peer-games/s")
	b.ReportMetric(theirs.Seconds()/ours.Seconds(), "ratio")
}

// startingPositions returns position text, which every runner reads, four plies in.
func startingPositions(spec games.Spec, count int) (openings []string) {
	for n := range count {
		g := spec.Start()
		for range 4 {
			moves := g.Moves(nil)
			g.Play(moves[n%len(moves)])
			n /= len(moves)
		}
		if g.Outcome() != games.Ongoing {
			g = spec.Start()
		}
		openings = append(openings, "fen "+games.FormatPosition(g, games.Plain))
	}
	return openings
}

func peerCommand(b *testing.B, variable string) string {
	command := os.Getenv(variable)
	if command == "" {
		b.Skipf("%s does not name the peer's program", variable)
	}
	return command
}

func BenchmarkBesideFastchess(b *testing.B) {
	const count = 200
	program := peerCommand(b, "BOYI_FASTCHESS")
	race(b, chess.Spec(), count, func(_, openings string, players []match.Player) *exec.Cmd {
		args := []string{"-each", "depth=1", "-rounds", fmt.Sprint(count / 2), "-ratinginterval", "0", "-autosaveinterval", "0", "-openings", "file=" + openings, "format=epd"}
		for _, p := range players {
			args = append(args, "-engine", "name="+p.Name, "cmd="+p.Command, "args="+strings.Join(p.Args, " "))
		}
		return exec.Command(program, args...)
	})
}

func BenchmarkBesideCutegames(b *testing.B) {
	const count = 2000
	program := peerCommand(b, "BOYI_CUTEGAMES")
	type object = map[string]any
	race(b, connect4.Spec(), count, func(dir, openings string, players []match.Player) *exec.Cmd {
		var engines []object
		for _, p := range players {
			engines = append(engines, object{"name": p.Name, "path": p.Command, "parameters": strings.Join(p.Args, " ")})
		}
		settings, err := json.Marshal(object{
			"games": count, "concurrency": 1, "ratinginterval": count, "engines": engines,
			"protocol":    object{"askturn": false},
			"openings":    object{"path": openings, "repeat": true, "shuffle": false},
			"timecontrol": object{"type": "depth", "ply": 1},
			"pgn":         object{"enabled": false},
		})
		if err != nil {
			b.Fatal(err)
		}
		return exec.Command(program, "--settings", writeFile(b, dir, "settings.json", string(settings)))
	})
}

// BenchmarkMemory reports the live heap after 10,000 and 100,000 games.
func BenchmarkMemory(b *testing.B) {
	spec := connect4.Spec()
	config := newConfig(spec, 100_000, player(spec, "A", "-greedy"), player(spec, "B", "-greedy", "-salt", "1"))
	config.Progress = func(r *match.Results) {
		if n := r.Played(); n == 10_000 || n == 100_000 {
			var memory runtime.MemStats
			runtime.GC()
			runtime.ReadMemStats(&memory)
			b.ReportMetric(float64(memory.HeapAlloc)/1024, fmt.Sprint("KiB@", n))
		}
	}
	for b.Loop() {
		config.Journal = filepath.Join(b.TempDir(), "journal")
		mustRun(b, config)
	}
}
