package cli

import (
	"flag"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/boyi-engine/boyi/analysis"
	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/internal/builtin"
	"github.com/boyi-engine/boyi/match"
)

var (
	soakGames = flag.Int("soak", 0, "have TestSoak play `N` games or a few more, half of them on very short clocks")
	soakDir   = flag.String("soak-dir", "", "keep TestSoak's journals in `DIR`, and resume from them")
)

// TestSoak has the engine play itself at every game, as fast as it can. No game
// may end in a fault, and each one's PGN must replay to its result.
func TestSoak(t *testing.T) {
	names := []string{
		"chess", "chess960", "connect4", "connect4:4x4", "connect4:9x7", "connect4:16x7", "tictactoe", "tictactoe:4x4x3",
		"tictactoe:7x6x4", "tictactoe:10x10x5", "gomoku", "gomokufreestyle", "nim", "nim:misere", "grundy",
	}
	limits := []string{"--nodes=1", "--nodes=400"}
	if *soakGames > 0 {
		limits = append(limits, "--movetime=1", "--tc=0.05+0.001")
	}
	count := max(2, *soakGames/(len(names)*len(limits))+1)
	count += count % 2
	for _, name := range names {
		for _, limit := range limits {
			t.Run(name+limit, func(t *testing.T) { soak(t, name, limit, count) })
		}
	}
	t.Log(count*len(names)*len(limits), "games")
}

func soak(t *testing.T, name, limit string, count int) {
	dir := *soakDir
	if dir == "" {
		dir = t.TempDir()
	}
	journal := filepath.Join(dir, strings.ReplaceAll(name, ":", "-")+limit+".jsonl")
	args := []string{
		"match", "--game", name, limit, "--games", strconv.Itoa(count), "--journal", journal, "--format", "pgn",
		"--each", "cmd=self option.Hash=2 build=soak", "--engine", "name=A", "--engine", "name=B",
	}
	if name == "grundy" || strings.HasPrefix(name, "nim") {
		args = append(args, "--openings", filepath.Join("testdata", "heaps.txt"))
	}
	cmd := exec.CommandContext(t.Context(), "engine", args...)
	cmd.Stderr = t.Output()
	pgn, err := cmd.Output()
	if err != nil {
		t.Fatal(err)
	}
	results, err := match.Load(journal)
	if err != nil {
		t.Fatal(err)
	}
	if summary := results.Summary(); summary.Endings[match.ByRules] != count {
		t.Fatalf("want %d games ended by the rules:\n%v", count, summary)
	}
	var decisive int
	options := analysis.Options{Games: builtin.Games(), Request: analysis.Request{Nodes: 1}, Scope: analysis.LastPosition}
	replayed, err := analysis.Each(t.Context(), []analysis.Input{{Reader: strings.NewReader(string(pgn))}}, options, func(r analysis.Record) error {
		if r.Err == nil && len(r.Lines[0].Moves) == 0 && r.Lines[0].Proved != games.Draw {
			decisive++
		}
		return r.Err
	})
	if want := count - results.Summary().FirstPlayer.Draws; err != nil || replayed.Positions != int64(count) || decisive != want {
		t.Errorf("the PGN replays as %v with %d wins, want %d: %v", replayed, decisive, want, err)
	}
}
