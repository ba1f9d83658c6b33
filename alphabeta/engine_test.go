package alphabeta_test

import (
	"context"
	"reflect"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/boyi-engine/boyi/alphabeta"
	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/games/chess"
	"github.com/boyi-engine/boyi/games/connect4"
	"github.com/boyi-engine/boyi/games/nim"
	"github.com/boyi-engine/boyi/games/tictactoe"
)

func newEngine(tb testing.TB, threads int) *alphabeta.Engine {
	tb.Helper()
	e, err := alphabeta.NewWithAllThreads(8, threads)
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(e.Close)
	return e
}

func position(tb testing.TB, game, text string) games.Game {
	tb.Helper()
	spec, err := games.Catalog{chess.Spec(), connect4.Spec(), tictactoe.Spec(), tictactoe.Gomoku(), nim.Spec(), nim.Grundy()}.Find(game)
	if err != nil {
		tb.Fatal(err)
	}
	setup, err := spec.Setup(text)
	if err != nil {
		tb.Fatal(err)
	}
	return setup.Game
}

// hardPositions are beyond any quick proof, but for the heaps.
func hardPositions(tb testing.TB) []games.Game {
	return []games.Game{
		position(tb, "chess", "e4 e5"), position(tb, "connect4:8x7", "45"), position(tb, "connect4:10x9", ""),
		position(tb, "gomoku", "h8 h9"), position(tb, "grundy", "90"), position(tb, "nim", "900,901,5"),
	}
}

func nodes(n int64) alphabeta.Request { return alphabeta.Request{Limits: alphabeta.Limits{Nodes: n}} }

func checkLegal(t *testing.T, g games.Game, r alphabeta.Result) {
	t.Helper()
	for _, line := range r.Lines {
		walk := g.Clone()
		for _, m := range line.Moves {
			if !slices.Contains(walk.Moves(nil), m) {
				t.Fatalf("%T: illegal move in %+v", g, line)
			}
			walk.Play(m)
		}
		if len(line.Moves) == 0 {
			t.Fatalf("%T: no move in %+v", g, r)
		}
	}
}

func TestOneThreadIsDeterministic(t *testing.T) {
	used, fresh := newEngine(t, 1), newEngine(t, 1)
	for _, g := range hardPositions(t) {
		for _, request := range []alphabeta.Request{nodes(9000), {Limits: alphabeta.Limits{Depth: 4}, MultiPV: 2}} {
			used.Solve(t.Context(), g, nodes(20_000))
			used.Clear()
			fresh.Clear()
			got, want := used.Search(t.Context(), g, request), fresh.Search(t.Context(), g, request)
			if got.Elapsed = want.Elapsed; !reflect.DeepEqual(got, want) {
				t.Errorf("%T: got %+v, then %+v", g, got, want)
			}
			checkLegal(t, g, got)
		}
	}
}

func TestThereIsAMoveHoweverLittleIsAllowed(t *testing.T) {
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	for threads := 1; threads <= 2; threads++ {
		e := newEngine(t, threads)
		for _, g := range hardPositions(t) {
			key := g.Key()
			for _, run := range []func(context.Context, games.Game, alphabeta.Request) alphabeta.Result{e.Search, e.Solve} {
				checkLegal(t, g, run(cancelled, g, alphabeta.Request{}))
				for _, limits := range []alphabeta.Limits{
					{Nodes: 1}, {Nodes: 5000}, {MoveTime: -1}, {MoveTime: time.Millisecond}, {Clock: &alphabeta.Clock{Left: -time.Second}}, {Depth: 1},
				} {
					checkLegal(t, g, run(t.Context(), g, alphabeta.Request{Limits: limits, MultiPV: threads}))
				}
			}
			if g.Key() != key {
				t.Errorf("%T was changed", g)
			}
		}
	}
}

func TestNoAllocationPerNode(t *testing.T) {
	e := newEngine(t, 1)
	for _, g := range hardPositions(t)[:4] {
		for _, run := range []func(context.Context, games.Game, alphabeta.Request) alphabeta.Result{e.Search, e.Solve} {
			const n = 40_000
			if allocations := testing.AllocsPerRun(1, func() { e.Clear(); run(t.Context(), g, nodes(n)) }); allocations > n/100 {
				t.Errorf("%T: %v allocations in %d nodes", g, allocations, n)
			}
		}
	}
}

func TestPonderingWaitsForTheHit(t *testing.T) {
	hit, iterations := make(chan struct{}), 0
	r := newEngine(t, 1).Search(t.Context(), position(t, "chess", ""), alphabeta.Request{
		Limits: alphabeta.Limits{MoveTime: -1}, PonderHit: hit,
		Progress: func(alphabeta.Result) {
			if iterations++; iterations == 7 {
				close(hit)
			}
		},
	})
	if r.Depth < 7 {
		t.Errorf("the clock ended the search at depth %d, before the hit", r.Depth)
	}
}

func TestRootMovesAreRestricted(t *testing.T) {
	e, g := newEngine(t, 1), position(t, "connect4", "121212")
	moves := g.Moves(nil)
	line := e.Solve(t.Context(), g, alphabeta.Request{Moves: []games.Move{games.NoMove, moves[6]}}).Lines[0]
	if line.Moves[0] != moves[6] || line.Score != games.LossIn(2) {
		t.Errorf("got %+v", line)
	}
	if r := e.Search(t.Context(), g, alphabeta.Request{Moves: []games.Move{}}); r.Best() != games.NoMove || r.Lines[0].Proved != games.Ongoing {
		t.Errorf("got %+v", r)
	}
}

func TestAFinishedGameHasItsResultAndNoMove(t *testing.T) {
	r := newEngine(t, 1).Search(t.Context(), position(t, "connect4", "1212121"), alphabeta.Request{})
	if line := r.Lines[0]; r.Best() != games.NoMove || line.Proved != games.Loss || !line.HasMate || line.Mate != 0 {
		t.Errorf("got %+v", r)
	}
}

func TestGamesDoNotShareEntries(t *testing.T) {
	e := newEngine(t, 1)
	for range 2 {
		for game, want := range map[string]games.Outcome{"connect4:4x4": games.Draw, "connect4:6x4": games.Loss, "tictactoe:4x3x3": games.Win} {
			if got := e.Solve(t.Context(), position(t, game, ""), alphabeta.Request{}).Lines[0].Proved; got != want {
				t.Errorf("%s: got %v, want %v", game, got, want)
			}
		}
	}
}

func TestThreadsAgreeOnProofsTooLargeForOne(t *testing.T) {
	one, four := newEngine(t, 1), newEngine(t, 4)
	openings := []string{"44444325226", "3324457126", "12345677234", "262614453", "44444411772"}
	if testing.Short() {
		openings = openings[3:]
	}
	for _, columns := range openings {
		g := position(t, "connect4", columns)
		want, got := one.Solve(t.Context(), g, alphabeta.Request{NoBook: true}), four.Solve(t.Context(), g, alphabeta.Request{NoBook: true})
		if got.Lines[0].Score != want.Lines[0].Score || !got.Lines[0].Exact {
			t.Errorf("%s: got %+v, want %+v", columns, got.Lines[0], want.Lines[0])
		}
		checkLegal(t, g, got)
	}
}

func TestMatesComeWithTheirWholeLine(t *testing.T) {
	e := newEngine(t, 1)
	for fen, want := range map[string]int{"8/8/5pp1/6k1/6p1/6K1/8/7Q w - -": 4, "7k/8/5K2/8/8/8/8/R7 b - -": -2, "k7/8/1K6/8/8/8/8/7R w - -": 1} {
		g := position(t, "chess", fen)
		line := e.Search(t.Context(), g, alphabeta.Request{Mate: 4}).Lines[0]
		for _, m := range line.Moves {
			g.Play(m)
		}
		if line.Mate != want || !line.Exact || g.Outcome() != games.Loss {
			t.Errorf("%s: got %+v, want mate %d", fen, line, want)
		}
	}
	if line := e.Search(t.Context(), position(t, "chess", ""), alphabeta.Request{Mate: 2}).Lines[0]; line.HasMate || line.Proved != games.Ongoing {
		t.Errorf("the start position gives %+v", line)
	}
}

// playOut returns the first player's outcome of a game between two choosers of moves.
func playOut(g games.Game, players ...func(games.Game) games.Move) games.Outcome {
	ply := 0
	for ; g.Outcome() == games.Ongoing; ply++ {
		g.Play(players[ply%2](g))
	}
	if ply%2 == 1 {
		return g.Outcome().Reversed()
	}
	return g.Outcome()
}

func TestWildOptionsAreRefused(t *testing.T) {
	for _, options := range []alphabeta.Options{{HashMB: -1}, {HashMB: alphabeta.MaxHashMB + 1}, {Threads: -1}, {Threads: alphabeta.MaxThreads + 1}} {
		if _, err := alphabeta.New(options); err == nil {
			t.Errorf("%+v was accepted", options)
		}
	}
}

func TestThreadsBeyondTheCoresAreLeftOut(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for _, c := range []struct{ allowed, asked, want int }{
		{1, alphabeta.MaxThreads, 1}, {2, 1, 1}, {2, 2, min(2, runtime.NumCPU())},
		{runtime.NumCPU() + 1, alphabeta.MaxThreads, min(runtime.NumCPU(), alphabeta.MaxThreads)},
	} {
		runtime.GOMAXPROCS(c.allowed)
		e, err := alphabeta.New(alphabeta.Options{HashMB: 1, Threads: c.asked})
		if err != nil {
			t.Fatal(err)
		}
		if got := e.Threads(); got != c.want {
			t.Errorf("%+v: got %d threads", c, got)
		}
		e.Close()
	}
}

func TestAnInterruptedIterationKeepsTrueScores(t *testing.T) {
	e := newEngine(t, 1)
	// Only two moves take the queen.
	g := position(t, "chess", "e4 e5 Qh5 Nf6 Qxe5+ Be7 Qxf6")
	for limit := int64(3000); limit < 15_000; limit += 1100 {
		e.Clear()
		lines := e.Search(t.Context(), g, alphabeta.Request{Limits: alphabeta.Limits{Nodes: limit}, MultiPV: 4}).Lines
		if lines[1].Score < 0 || lines[2].Score > 0 {
			t.Errorf("%d nodes: got %+v", limit, lines)
		}
	}
}

func TestACancelledSolveFollowsNoLines(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	moves := 0
	for _, line := range newEngine(t, 1).Solve(ctx, position(t, "nim", "2000,2000"), alphabeta.Request{MultiPV: alphabeta.AllMoves}).Lines {
		moves += len(line.Moves)
	}
	if moves > 2100 {
		t.Errorf("the 2000 lines have %d moves", moves)
	}
}

func TestAMateKeepsItsLineOnceItIsProved(t *testing.T) {
	request := alphabeta.Request{Limits: alphabeta.Limits{Depth: 4}, MultiPV: alphabeta.AllMoves}
	var results []alphabeta.Result
	request.Progress = func(r alphabeta.Result) { results = append(results, r) }
	final := newEngine(t, 1).Search(t.Context(), position(t, "chess", "e4 e5 Qh5 Nc6 Bc4"), request)
	proved := 0
	for _, r := range append(results, final) {
		last := r.Lines[len(r.Lines)-1]
		if last.Mate != -1 || len(last.Moves) != 2 {
			t.Errorf("depth %d: got %+v", r.Depth, last)
		}
		if last.Exact {
			proved++
		}
	}
	if proved < 2 {
		t.Errorf("only %d of %d reports follow the mate's proof", proved, len(results)+1)
	}
}

func TestACutListKeepsTheGamesCandidates(t *testing.T) {
	g := position(t, "nim", "9000,3")
	request := alphabeta.Request{Limits: alphabeta.Limits{MoveTime: time.Millisecond}, MultiPV: alphabeta.AllMoves, PonderHit: make(chan struct{}), FirstMoveOnly: true}
	r := newEngine(t, 1).Search(t.Context(), g, request)
	if best := games.FormatMove(g, r.Best(), games.Plain); best != "9000-8997" || !r.Lines[0].Exact || len(r.Lines) != 1024 {
		t.Errorf("got %s, %+v and %d lines", best, r.Lines[0], len(r.Lines))
	}
}
