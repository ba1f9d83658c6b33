package alphabeta

import (
	"context"
	"testing"
	"time"

	"github.com/boyi-engine/boyi/games"
)

// marathon has three moves a turn, never transposes, and is drawn after length plies.
type marathon struct {
	length int
	keys   []uint64
}

func (g *marathon) Moves(buf []games.Move) []games.Move {
	if g.Outcome() != games.Ongoing {
		return buf
	}
	return append(buf, 0, 1, 2)
}

func (g *marathon) Outcome() games.Outcome {
	if len(g.keys) > g.length {
		return games.Draw
	}
	return games.Ongoing
}

func (g *marathon) Play(m games.Move) { g.keys = append(g.keys, hashOf(g.Key()>>1+uint64(m)+1)) }
func (g *marathon) Undo(games.Move)   { g.keys = g.keys[:len(g.keys)-1] }
func (g *marathon) Key() uint64       { return g.keys[len(g.keys)-1] }
func (g *marathon) Clone() games.Game { return &marathon{g.length, append([]uint64(nil), g.keys...)} }

func TestAGameTooLongToProveIsStillSearched(t *testing.T) {
	for threads := 1; threads <= 2; threads++ {
		e, g := newTestEngine(t, threads), &marathon{2 * maxPly, []uint64{1}}
		if r := e.Search(t.Context(), g, Request{Limits: Limits{Nodes: 60_000}}); r.Nodes < 50_000 || r.Depth < 2 {
			t.Errorf("the search ended at depth %d, after %d nodes", r.Depth, r.Nodes)
		}
		if line := e.Solve(t.Context(), g, Request{}).Lines[0]; line.Proved != games.Ongoing || len(line.Moves) == 0 {
			t.Errorf("got %+v", line)
		}
	}
}

// signedGraph tells only the sign of each value, by the weakest bounds that do.
type signedGraph struct{ *graph }

func (g signedGraph) Clone() games.Game { return signedGraph{g.copy()} }

func (g signedGraph) Bounds() (lo, hi games.Score) {
	switch v := g.here(); {
	case v.outcome != games.Ongoing:
		return v.value, v.value
	case v.value > 0:
		return 1, games.Won
	case v.value < 0:
		return -games.Won, -1
	default:
		return -games.MaxEval, games.MaxEval
	}
}

func TestBoundsNeedNotBePossibleValues(t *testing.T) {
	e := newTestEngine(t, 1)
	for seed := range seeds(100) {
		g := newGraph(seed, graphShape{layers: 10, width: 8, leap: 3})
		e.Clear()
		checkPerfect(t, seed, g, e.Solve(t.Context(), signedGraph{g}, Request{}).Lines[0], g.here().value)
	}
}

func TestAMoveThatReturnsToTheRootKeepsItsValue(t *testing.T) {
	g := &graph{path: []int{0}, vertices: []vertex{
		{next: []int{1, 2}}, {turn: games.Second, outcome: games.Loss}, {turn: games.Second, next: []int{0}},
	}}
	lines := newTestEngine(t, 1).Solve(t.Context(), loopyGraph{g}, Request{MultiPV: 2}).Lines
	if lines[0].Score != games.WinIn(1) || lines[1].Score != games.WinIn(3) {
		t.Errorf("got %+v", lines)
	}
}

// countedGraph cancels its search after some evaluations, and counts the rest.
type countedGraph struct {
	*graph
	left   *int
	cancel func()
}

func (g countedGraph) Evaluate() games.Score {
	if *g.left--; *g.left == 0 {
		g.cancel()
	}
	return g.graph.Evaluate()
}

func TestTheFirstPollComesAfterFewNodes(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	left := 1
	g := countedGraph{newGraph(3, graphShape{layers: 40, width: 500, leap: 1}), &left, cancel}
	if newTestEngine(t, 1).Search(ctx, g, Request{}); left > 0 || -left > 2*firstInterval {
		t.Errorf("%d evaluations followed the cancellation", -left)
	}
}

// needle has a great many moves, which all lose at once but for the last.
type needle struct{ played []games.Move }

const straws = 1 << 17

func (g *needle) Moves(buf []games.Move) []games.Move {
	for m := games.Move(0); len(g.played) == 0 && m <= straws; m++ {
		buf = append(buf, m)
	}
	return buf
}

func (g *needle) Outcome() games.Outcome {
	switch {
	case len(g.played) == 0:
		return games.Ongoing
	case g.played[0] == straws:
		return games.Loss
	default:
		return games.Win
	}
}

func (g *needle) Play(m games.Move) { g.played = append(g.played, m) }
func (g *needle) Undo(games.Move)   { g.played = g.played[:0] }
func (g *needle) Key() uint64       { return uint64(g.Outcome()) }
func (g *needle) Clone() games.Game { return &needle{append([]games.Move(nil), g.played...)} }

func TestMovesThatTimeLeavesUnlistedMayBeBetter(t *testing.T) {
	e := newTestEngine(t, 1)
	// Pondering keeps the clock from ending the search.
	short := Request{Limits: Limits{MoveTime: time.Millisecond}, PonderHit: make(chan struct{})}
	for _, r := range []Result{e.Search(t.Context(), new(needle), short), e.Solve(t.Context(), new(needle), short)} {
		if line := r.Lines[0]; line.Proved != games.Ongoing || line.Score.Decisive() || line.AtMost < games.WinIn(1) {
			t.Errorf("got %+v", line)
		}
	}
	if r := e.Search(t.Context(), new(needle), Request{}); r.Best() != straws {
		t.Errorf("with no limit, got %+v", r)
	}
}
