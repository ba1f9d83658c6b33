package alphabeta

import (
	"context"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/boyi-engine/boyi/games"
)

// The graph games again, without their evaluation.
type (
	blind struct {
		games.Game
		games.Turner
	}
	blindHelpful struct {
		blind
		games.Bounder
		games.Selector
	}
	blindLoopy struct {
		blind
		games.DrawRules
	}
)

func (b blind) Clone() games.Game { return withoutEvaluation(b.Game.Clone()) }

func withoutEvaluation(g games.Game) games.Game {
	b := blind{g, g.(games.Turner)}
	switch g := g.(type) {
	case helpfulGraph:
		return blindHelpful{b, g, g}
	case loopyGraph:
		return blindLoopy{b, g}
	}
	return b
}

func TestMonteCarloClaimsNoMoreThanIsTrue(t *testing.T) {
	forEachEngine(t, func(t *testing.T, e *Engine) {
		for seed := range seeds(300) {
			random := rand.New(rand.NewPCG(seed, 1))
			shape := graphShape{layers: 20, width: 20, leap: 3, extraTurns: seed%2 == 0, cycles: seed%3 == 0}
			g := newGraph(seed, shape)
			game := withoutEvaluation([]games.Game{loopyGraph{g}, g, helpfulGraph{g, !shape.extraTurns}}[seed%3])
			e.Clear()
			for ply := 0; ply < shape.layers && g.Outcome() == games.Ongoing; ply++ {
				request := randomRequest(random, g.Moves(nil))
				request.Depth, request.Mate = 0, 0
				r := e.Search(t.Context(), game, request)
				checkClaims(t, seed, g, request, r)
				if len(e.workers) == 1 && r.Nodes > request.Nodes {
					t.Fatalf("seed %d: %d nodes for a limit of %d", seed, r.Nodes, request.Nodes)
				}
				g.Play([]games.Move{r.Best(), 0}[random.IntN(4)/3])
			}
		}
	})
}

func TestMonteCarloEndsInTheExactValue(t *testing.T) {
	forEachEngine(t, func(t *testing.T, e *Engine) {
		for seed := range seeds(100) {
			g := newGraph(seed, graphShape{layers: 20, width: 20, leap: 3, extraTurns: seed%2 == 0})
			e.Clear()
			request := Request{MultiPV: int(seed % 3)}
			r := e.Search(t.Context(), withoutEvaluation(g), request)
			if checkClaims(t, seed, g, request, r); slices.ContainsFunc(r.Lines, func(l Line) bool { return !l.Exact }) {
				t.Fatalf("seed %d: got %+v", seed, r.Lines)
			}
		}
	})
}

// auction has each side add up 30 numbers from 0 to 9, and the larger sum wins.
// No search sees its end, but playouts soon tell that 9 is best.
type auction struct {
	lead, plies int
	key         uint64
}

func (a *auction) Moves(buf []games.Move) []games.Move {
	for m := games.Move(0); m < 10 && a.plies < 60; m++ {
		buf = append(buf, m)
	}
	return buf
}

func (a *auction) mark(m games.Move) { a.key ^= hashOf(hashOf(uint64(10*a.plies)+uint64(m)+1) >> 7) }
func (a *auction) Play(m games.Move) { a.mark(m); a.lead, a.plies = -a.lead-int(m), a.plies+1 }
func (a *auction) Undo(m games.Move) { a.lead, a.plies = -a.lead-int(m), a.plies-1; a.mark(m) }
func (a *auction) Key() uint64       { return a.key }
func (a *auction) Clone() games.Game { return new(*a) }

func (a *auction) Outcome() games.Outcome {
	if a.plies < 60 {
		return games.Ongoing
	}
	return [...]games.Outcome{games.Loss, games.Draw, games.Win}[1+min(max(a.lead, -1), 1)]
}

func TestRulesAloneTellGoodMovesUnlessADepthIsGiven(t *testing.T) {
	forEachEngine(t, func(t *testing.T, e *Engine) {
		// One search may be unlucky, and on several threads it differs from run to run.
		const searches = 8
		var r Result
		var sum games.Move
		for i := range uint64(searches) {
			r = e.Search(t.Context(), &auction{lead: 5, key: hashOf(i)}, Request{Limits: Limits{Nodes: 300_000}, MultiPV: 3})
			if best := r.Lines[0]; best.Score <= 0 || best.Proved != games.Ongoing || len(r.Lines) != 3 || r.Lines[2].Score > best.Score {
				t.Errorf("got %+v", r.Lines)
			}
			sum += r.Best()
		}
		if sum < 6*searches { // Chance gives 4.5 each.
			t.Errorf("%d searches chose %d in all", searches, sum)
		}
		if r = e.Search(t.Context(), &auction{lead: 5}, Request{Limits: Limits{Depth: 3}}); r.Depth != 3 || r.Lines[0].Score != 0 {
			t.Errorf("got %+v", r)
		}
	})
}

func TestMonteCarloReportsAndStops(t *testing.T) {
	forEachEngine(t, func(t *testing.T, e *Engine) {
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		reports := 0
		r := e.Search(ctx, new(auction), Request{Progress: func(Result) {
			if reports++; reports == 4 {
				cancel()
			}
		}})
		if r.Best() == games.NoMove || r.Depth < 1 || reports != 4 {
			t.Errorf("got %+v after %d reports", r, reports)
		}
	})
}

func TestTreesAndTableShareTheHash(t *testing.T) {
	e, request := newEngine(bucketsPerMB, 1), Request{Limits: Limits{Nodes: 100}}
	if e.Search(t.Context(), new(auction), request); e.table.limit != bucketsPerMB/2 || e.workers[0].tree == nil {
		t.Errorf("without an evaluation the table has %d buckets", e.table.limit)
	}
	if e.Search(t.Context(), newGraph(1, graphShape{layers: 5, width: 5, leap: 1}), request); e.table.limit != bucketsPerMB || e.workers[0].tree != nil {
		t.Errorf("with an evaluation the table has %d buckets", e.table.limit)
	}
}
