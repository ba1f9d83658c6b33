package match_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/boyi-engine/boyi/games/connect4"
	"github.com/boyi-engine/boyi/match"
	"github.com/boyi-engine/boyi/match/stats"
)

func duel(count int, flags ...string) match.Config {
	spec := connect4.Spec()
	return newConfig(spec, count, player(spec, "A", append(flags, "-greedy")...), player(spec, "B", append(flags, "-salt", "1")...))
}

func wantSameMatch(t *testing.T, got, want *match.Results) {
	t.Helper()
	if !reflect.DeepEqual(got.Summary(), want.Summary()) {
		t.Errorf("got\n%vwant\n%v", got.Summary(), want.Summary())
	}
	if !slices.Equal(outcomesOf(t, got), outcomesOf(t, want)) {
		t.Error("the games differ")
	}
}

func victimConfig(dir string) match.Config {
	config := duel(400, "-pids", filepath.Join(dir, "pids"))
	config.Journal, config.Concurrency = filepath.Join(dir, "journal"), 2
	return config
}

// runVictim plays a match to be killed, and prints a line for each game.
func runVictim() {
	if len(os.Args) != 3 || os.Args[1] != "victim" {
		return
	}
	config, left := victimConfig(os.Args[2]), 15
	config.Progress = func(*match.Results) {
		fmt.Println()
		if left--; left == 0 {
			time.Sleep(time.Minute) // The killer is late; leave games for its next turn.
		}
	}
	_, err := match.Run(context.Background(), config)
	fmt.Fprintln(os.Stderr, "the victim survived:", err)
	os.Exit(1)
}

func TestKilledMatchHoldsEveryGameOnce(t *testing.T) {
	t.Parallel()
	dir, random := t.TempDir(), rand.New(rand.NewPCG(9, 9))
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	for range 20 {
		victim := exec.Command(self, "victim", dir)
		victim.Stderr = os.Stderr
		ticks, err := victim.StdoutPipe()
		if err != nil || victim.Start() != nil {
			t.Fatal("the victim does not start", err)
		}
		for range random.IntN(10) {
			if _, err := ticks.Read(make([]byte, 1)); err != nil {
				t.Fatal(err)
			}
		}
		time.Sleep(time.Duration(random.IntN(2000)) * time.Microsecond)
		if victim.Process.Kill() != nil || victim.Wait() == nil {
			t.Fatal("the victim was not killed")
		}
	}
	config := victimConfig(dir)
	if lines := strings.Count(readFile(t, config.Journal), "\n"); lines < 20 || lines > 400 {
		t.Fatalf("the victims wrote %d lines", lines)
	}
	wantAllGone(t, filepath.Join(dir, "pids"))
	wantSameMatch(t, mustRun(t, config), mustRun(t, journaled(t, duel(400))))
	if lines := strings.Count(readFile(t, config.Journal), "\n"); lines != 1+400 {
		t.Errorf("the journal has %d lines", lines)
	}
}

func TestTornLastLineIsPlayedAgain(t *testing.T) {
	t.Parallel()
	want := mustRun(t, journaled(t, duel(6)))
	config := journaled(t, duel(6))
	mustRun(t, config)
	whole := readFile(t, config.Journal)
	for _, cut := range []int{len(whole) - 1, len(whole) - 2, len(whole) - 90, len(whole) / 2, 30} {
		writeFile(t, "", config.Journal, whole[:cut])
		wantSameMatch(t, mustRun(t, config), want)
		if lines := strings.Count(readFile(t, config.Journal), "\n"); lines != 1+6 {
			t.Errorf("cut at %d, the journal ends with %d lines", cut, lines)
		}
	}
}

func TestOtherSettingsAreRefused(t *testing.T) {
	t.Parallel()
	base := journaled(t, duel(4))
	mustRun(t, base)
	before := readFile(t, base.Journal)
	for cause, change := range map[string]func(*match.Config){
		"limits.nodes is 1 there and 2 here": func(c *match.Config) { c.Limits.Nodes = 2 },
		"games is 4 there and 6 here":        func(c *match.Config) { c.Games = 6 },
		"games is 4 there and 2 here":        func(c *match.Config) { c.Games, c.Extend = 2, true },
		"seed":                               func(c *match.Config) { c.Seed = 7 },
		"shard":                              func(c *match.Config) { c.Shard = match.Shard{Index: 1, Count: 2} },
		"openings":                           func(c *match.Config) { c.Openings = []string{"startpos"} },
		"engines[1].name":                    func(c *match.Config) { c.Players[1].Name = "C" },
		"builds[0]":                          func(c *match.Config) { c.Players[0].Build = "" },
	} {
		config := base
		config.Players = slices.Clone(base.Players)
		change(&config)
		_, err := match.Run(t.Context(), config)
		wantError(t, err, cause)
	}
	if mustRun(t, base); readFile(t, base.Journal) != before {
		t.Error("the finished journal was changed")
	}
}

func TestExtendedMatchEqualsALongerOne(t *testing.T) {
	t.Parallel()
	config := journaled(t, duel(3))
	mustRun(t, config)
	config.Games, config.Extend = 8, true
	want := mustRun(t, journaled(t, duel(8)))
	wantSameMatch(t, mustRun(t, config), want)
	loaded, err := match.Load(config.Journal)
	if err != nil {
		t.Fatal(err)
	}
	wantSameMatch(t, loaded, want)
}

func playShards(t *testing.T, config match.Config, count int) (journals []string) {
	for index := count; index > 0; index-- {
		part := journaled(t, config)
		part.Shard, part.Concurrency = match.Shard{Index: index, Count: count}, 1+index%2
		if results := mustRun(t, part); results.Played() != results.Planned() {
			t.Errorf("shard %d played %d of %d games", index, results.Played(), results.Planned())
		}
		journals = append(journals, part.Journal)
	}
	return journals
}

func TestShardsMergeToTheWholeMatch(t *testing.T) {
	t.Parallel()
	config := duel(11)
	config.Players = append(config.Players, player(config.Spec, "C", "-salt", "2"))
	journals := playShards(t, config, 4)
	merged, err := match.Load(journals...)
	if err != nil {
		t.Fatal(err)
	}
	whole := journaled(t, config)
	wantSameMatch(t, merged, mustRun(t, whole))

	_, err = match.Load(journals[0], whole.Journal)
	wantError(t, err, "is there twice")
	other := journaled(t, duel(2))
	mustRun(t, other)
	_, err = match.Load(journals[0], other.Journal)
	wantError(t, err, "not from the same match")
}

func TestSPRTStopsAtTheSamePairHoweverItIsRun(t *testing.T) {
	t.Parallel()
	config := duel(160)
	config.SPRT = &stats.SPRT{Elo0: 0, Elo1: 60, Alpha: 0.05, Beta: 0.05, Model: stats.Normalised}
	alone := journaled(t, config)
	want := mustRun(t, alone).Summary()
	if want.SPRT.Verdict != stats.AcceptH1 || want.Games != 2*want.SPRT.Pairs || want.Games == 160 {
		t.Fatalf("the stronger engine gave\n%v", want)
	}
	merged, err := match.Load(playShards(t, config, 2)...)
	if err != nil {
		t.Fatal(err)
	}
	config.Concurrency = 3
	for name, results := range map[string]*match.Results{"merged": merged, "concurrent": mustRun(t, config)} {
		if got := results.Summary(); *got.SPRT != *want.SPRT || got.Games%2 != 0 {
			t.Errorf("%s: got\n%vwant\n%v", name, got, want)
		}
	}
	if again := mustRun(t, alone); again.Played() != want.Games {
		t.Errorf("a decided test went on to game %d", again.Played())
	}
}

// The file was written by the first release of its format, and must stay as it is.
func TestReadsVersion1(t *testing.T) {
	results, err := match.Load("testdata/version1.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	summary, records := results.Summary(), recordsOf(t, results)
	if len(records) != 4 || summary.Engines[0].Count != (match.Count{Wins: 2, Draws: 1, Losses: 1}) || summary.Engines[1].FaultsBy[match.ByTime] != 1 {
		t.Errorf("%d records, and\n%v", len(records), summary)
	}
}

func TestDamagedRecordsAreNamed(t *testing.T) {
	whole := readFile(t, "testdata/version1.jsonl")
	for _, c := range [][3]string{
		{`"game":2,`, `"game":0,`, "line 3: there is no game 0"},
		{`"game":2,`, `"game":"two",`, "line 3: the record is damaged"},
		{`"game":3,`, `"game":1,`, "line 4: game 1 is there twice"},
		{`"first":"A"`, `"first":"Z"`, `line 2: game 1 is not between "Z"`},
		{`"result":"1-0"`, `"result":"*"`, `line 2: game 1 has the result "*"`},
		{`"reason":"time"`, `"reason":"Time"`, `line 5: game 4 has the reason "Time"`},
		{`"games":4`, `"games":-4`, "line 1: -4 games"},
	} {
		_, err := match.Load(writeFile(t, t.TempDir(), "journal", strings.Replace(whole, c[0], c[1], 1)))
		wantError(t, err, c[2])
	}
}
