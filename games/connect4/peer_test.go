package connect4_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/boyi-engine/boyi/alphabeta"
	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/games/connect4"
	"github.com/boyi-engine/boyi/internal/playkit/openings"
	"github.com/boyi-engine/boyi/internal/testkit/arena"
)

// askPeer gives a solver the cases, and returns its answers and its processor time.
func askPeer(tb testing.TB, command string, cases []testCase) ([]testCase, time.Duration) {
	tb.Helper()
	output, took := runPeer(tb, command, cases)
	return parseCases(tb, output), took
}

func runPeer(tb testing.TB, command string, cases []testCase) (string, time.Duration) {
	tb.Helper()
	var input, output bytes.Buffer
	for _, c := range cases {
		fmt.Fprintln(&input, c.columns)
	}
	words := strings.Fields(command)
	cmd := exec.CommandContext(tb.Context(), words[0], words[1:]...)
	cmd.Stdin, cmd.Stdout = &input, &output
	if err := cmd.Run(); err != nil {
		tb.Fatal(err)
	}
	return output.String(), cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
}

// peerCommand is a solver that reads a position's columns from each line of its
// input, and prints them with their score, as Pons' does.
func peerCommand() string { return strings.TrimSpace(os.Getenv("BOYI_CONNECT4_PEER")) }

func checkPeer(tb testing.TB, cases []testCase) time.Duration {
	tb.Helper()
	answers, took := askPeer(tb, peerCommand(), cases)
	if len(answers) != len(cases) {
		tb.Fatalf("the peer gave %d answers to %d positions", len(answers), len(cases))
	}
	for i, c := range cases {
		if answers[i] != c {
			tb.Errorf("%s: the peer says %d, not %d", c.columns, answers[i].score, c.score)
		}
	}
	return took
}

func TestBookSampleAgreesWithPeer(t *testing.T) {
	if peerCommand() == "" {
		t.Skip("BOYI_CONNECT4_PEER is unset")
	}
	// Earlier positions take a peer minutes each, and the public sets cover them.
	entries := slices.DeleteFunc(bookEntries(t), func(c testCase) bool { return len(c.columns) < 7 })
	rand.New(rand.NewPCG(1, 1)).Shuffle(len(entries), func(i, j int) { entries[i], entries[j] = entries[j], entries[i] })
	checkPeer(t, entries[:500])
}

// BenchmarkSolve solves each set without the book, keeping the table from one
// position to the next. With BOYI_CONNECT4_PEER it also reports how many times
// as long the peer takes, not counting its start.
func BenchmarkSolve(b *testing.B) {
	for _, set := range []struct {
		name  string
		lines int
	}{{"L3_R1", 1000}, {"L2_R1", 1000}, {"L1_R1", 1000}, {"L2_R2", 1000}, {"L1_R2", 200}, {"L1_R3", 20}} {
		b.Run(set.name, func(b *testing.B) { benchmarkCases(b, publicSet(b, set.name, set.lines), 64, 1) })
	}
}

// BenchmarkEmptyBoard is BenchmarkSolve for the whole game, with a table of 1 GB.
func BenchmarkEmptyBoard(b *testing.B) {
	for threads := 1; threads <= 2; threads++ {
		b.Run(fmt.Sprint("threads=", threads), func(b *testing.B) { benchmarkCases(b, []testCase{{"", 1}}, 1024, threads) })
	}
}

func benchmarkCases(b *testing.B, cases []testCase, hashMB, threads int) {
	e := newEngine(b, hashMB, threads)
	e.Warm(b.Context())
	// The first search loads weights and buffers, which belongs to the start.
	e.Solve(b.Context(), connect4.Spec().Start(), alphabeta.Request{Limits: alphabeta.Limits{Nodes: 100_000}, NoBook: true})
	var nodes int64
	for b.Loop() {
		b.StopTimer()
		e.Clear()
		b.StartTimer()
		nodes = solveAll(b, e, cases, true)
	}
	took, positions := b.Elapsed().Seconds()/float64(b.N), float64(len(cases))
	b.ReportMetric(took*1e3/positions, "ms/position")
	b.ReportMetric(float64(nodes)/positions, "nodes/position")
	if peerCommand() != "" && threads == 1 {
		start := min(checkPeer(b, nil), checkPeer(b, nil), checkPeer(b, nil))
		peer := (checkPeer(b, cases) - start).Seconds()
		b.ReportMetric(peer*1e3/positions, "peer-ms/position")
		b.ReportMetric(peer/took, "x-peer")
	}
}

// BenchmarkFresh solves 180 positions of 8 to 16 stones from random play, each from
// an empty table, by processor time. Each pass has a seed of its own. The peer gets
// the argument "fresh": it must then empty its table for each position, and print
// its search's processor seconds after the score.
func BenchmarkFresh(b *testing.B) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	e := newEngine(b, 64, 1)
	e.Warm(b.Context())
	var took, peerTook, nodes, positions float64
	for seed := uint64(1); b.Loop(); seed++ {
		random, cases := rand.New(rand.NewPCG(seed, 22)), []testCase{}
		for len(cases) < 180 {
			g, stones := connect4.Spec().Start(), 8+len(cases)%9
			line := openings.Random(g, stones, random)
			if lo, _ := g.(games.Bounder).Bounds(); len(line) < stones || lo == games.WinIn(1) {
				continue
			}
			e.Clear()
			before := arena.ThreadTime()
			r := e.Solve(b.Context(), g, alphabeta.Request{NoBook: true, FirstMoveOnly: true})
			took, nodes, positions = took+(arena.ThreadTime()-before).Seconds(), nodes+float64(r.Nodes), positions+1
			cases = append(cases, testCase{strings.Join(games.FormatLine(connect4.Spec().Start(), line, games.Plain), ""), ponsScore(g, r.Lines[0].Score)})
		}
		if peerCommand() != "" {
			peerTook += peerSeconds(b, cases)
		}
	}
	b.ReportMetric(1e3*took/positions, "ms/position")
	b.ReportMetric(nodes/positions, "nodes/position")
	if peerTook > 0 {
		b.ReportMetric(peerTook/took, "x-peer")
	}
}

func peerSeconds(b *testing.B, cases []testCase) (total float64) {
	output, _ := runPeer(b, peerCommand()+" fresh", cases)
	answers := strings.NewReader(output)
	for _, want := range cases {
		var got testCase
		var seconds float64
		if _, err := fmt.Fscan(answers, &got.columns, &got.score, &seconds); err != nil || got != want {
			b.Fatalf("the peer says %v (%v), not %v", got, err, want)
		}
		total += seconds
	}
	return total
}
