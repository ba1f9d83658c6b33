package alphabeta_test

import (
	"maps"
	"slices"
	"testing"

	"github.com/boyi-engine/boyi/alphabeta"
	"github.com/boyi-engine/boyi/games"
)

// pinnedNodes is the size of the search below. A change that is meant to alter
// it puts the new count here, once a match has shown that it gains.
const pinnedNodes = 70111

// These parameters steer techniques that chess has no use for.
var (
	gomokuOnly   = []string{"ThreatSequenceDepth", "OrderWeight", "UnlikelyBase", "UnlikelyMargin", "ReduceUnlikely"}
	lookingAhead = []string{"LookAheadDepth", "LookAheadWeight"}
)

// unranked is a game with an evaluation and nothing else.
type unranked struct {
	games.Game
	games.Evaluator
}

func TestTechniquesBeyondChessShapeTheirSearches(t *testing.T) {
	e, four := newEngine(t, 1), position(t, "connect4:9x7", "5 5 4")
	for g, names := range map[games.Game][]string{
		position(t, "gomoku", "h8 i9 k7 g9 h9"): gomokuOnly,
		unranked{four, four.(games.Evaluator)}:  lookingAhead,
	} {
		search := func(parameters map[string]int) int64 {
			e.Clear()
			return e.Search(t.Context(), g, alphabeta.Request{Limits: alphabeta.Limits{Nodes: 1e6}, EnoughNodes: 10_000, Parameters: parameters}).Nodes
		}
		usual := search(nil)
		for _, p := range alphabeta.Parameters(g) {
			if slices.Contains(names, p.Name) && search(map[string]int{p.Name: p.Min}) == usual && search(map[string]int{p.Name: p.Max}) == usual {
				t.Errorf("%s changes nothing", p.Name)
			}
		}
	}
}

// The pinned count guards every technique, since each parameter is shown to move it.
func TestEveryTechniqueShapesThePinnedSearch(t *testing.T) {
	if testing.Short() {
		t.Skip("this takes seconds")
	}
	e, g := newEngine(t, 1), position(t, "chess", "r1bq1rk1/1pp1n1p1/p1n2p1p/2bpp2P/6P1/P1NPPN1B/1PP2P2/R1BQK2R w KQ -")
	search := func(name string, value int, nodes int64) int64 {
		// At its usual margin, history pruning needs a longer search to show.
		parameters := map[string]int{"HistoryPruningMargin": 1200}
		parameters[name] = value
		e.Clear()
		return e.Search(t.Context(), g, alphabeta.Request{Limits: alphabeta.Limits{Depth: 12, Nodes: nodes}, Parameters: parameters}).Nodes
	}
	if got := search("", 0, 0); got != pinnedNodes || search("", 0, pinnedNodes+1) != got {
		t.Fatalf("the search takes %d nodes, not %d", got, pinnedNodes)
	}
	// These share out a clock, or the nodes of a search without a depth.
	elsewhere := []string{"ProofPlies", "ProofShare", "ClockMoves"}
	elsewhere = append(elsewhere, gomokuOnly...)
	elsewhere = append(elsewhere, lookingAhead...)
	for _, p := range alphabeta.Parameters(g) {
		moves := func(value int) bool { return value != p.Value && search(p.Name, value, pinnedNodes+1) != pinnedNodes }
		if !slices.Contains(elsewhere, p.Name) && !moves(p.Min) && !moves(p.Max) {
			t.Errorf("%s changes nothing", p.Name)
		}
	}
}

// Each position is a small textbook tactic with one winning move.
func TestTacticsWithinAFewNodes(t *testing.T) {
	tactics := map[string]string{
		"r3k3/8/8/3N4/8/8/4P3/4K3 w - -":                                     "d5c7", // A fork.
		"r6k/6pp/7N/8/8/1Q6/8/6K1 w - -":                                     "b3g8", // Smothered mate.
		"1q6/8/8/4k3/8/8/P3K3/4B3 w - -":                                     "e1g3", // A skewer.
		"3r2k1/5ppp/8/8/8/8/4QPPP/4R1K1 w - -":                               "e2e8", // The back rank.
		"8/4P1k1/3q4/8/8/8/P7/K7 w - -":                                      "e7e8n",
		"rn1qkbnr/ppp2p1p/3p2p1/4p3/2B1P1b1/2N2N2/PPPP1PPP/R1BQK2R w KQkq -": "f3e5", // Légal's trap.
	}
	e := newEngine(t, 1)
	for _, fen := range slices.Sorted(maps.Keys(tactics)) {
		g := position(t, "chess", fen)
		e.Clear()
		if got := games.FormatMove(g, e.Search(t.Context(), g, nodes(60_000)).Best(), games.Plain); got != tactics[fen] {
			t.Errorf("%s: got %s, want %s", fen, got, tactics[fen])
		}
	}
}
