package alphabeta

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/boyi-engine/boyi/games"
)

// One engine follows whole games, so each call starts from what any mix of
// earlier ones, most of them cut short, left in its tables.
func TestNoRequestClaimsMoreThanIsTrue(t *testing.T) {
	forEachEngine(t, func(t *testing.T, e *Engine) {
		for seed := range seeds(400) {
			random := rand.New(rand.NewPCG(seed, 1))
			extraTurns, cycles := seed%2 == 0, seed%3 == 0
			shape := graphShape{layers: 20, width: 20, leap: 3, extraTurns: extraTurns, cycles: cycles}
			g := newGraph(seed, shape)
			game := []games.Game{loopyGraph{g}, g, helpfulGraph{g, !extraTurns}}[seed%3]
			e.Clear()
			for ply := 0; ply < shape.layers && g.Outcome() == games.Ongoing; ply++ {
				request := randomRequest(random, g.Moves(nil))
				r := randomCall(t, random, e, game, request)
				checkClaims(t, seed, g, request, r)
				if len(e.workers) == 1 && r.Nodes > request.Nodes {
					t.Fatalf("seed %d: %d nodes for a limit of %d", seed, r.Nodes, request.Nodes)
				}
				g.Play([]games.Move{r.Best(), 0}[random.IntN(4)/3])
			}
		}
	})
}

func randomRequest(random *rand.Rand, moves []games.Move) Request {
	sometimes := func(most int) int { return count(random.IntN(5) == 0) * (1 + random.IntN(most)) }
	request := Request{
		Limits: Limits{Nodes: 1 + random.Int64N(2<<random.IntN(11)), Depth: sometimes(9)},
		Mate:   sometimes(4), MultiPV: sometimes(4), FirstMoveOnly: sometimes(1) > 0,
	}
	if first := sometimes(len(moves)); first > 0 {
		request.Moves = moves[first-1:]
	}
	if level := sometimes(MaxSkill); level > 0 {
		request.Skill = &Skill{Level: level}
	}
	return request
}

func randomCall(t *testing.T, random *rand.Rand, e *Engine, g games.Game, request Request) Result {
	switch random.IntN(4) {
	case 0:
		return e.Solve(t.Context(), g, request)
	case 1:
		return e.Prove(t.Context(), g, []games.Score{0, 1, games.WinIn(7), games.LossIn(6)}[random.IntN(4)], request)
	default:
		return e.Search(t.Context(), g, request)
	}
}

func checkClaims(t *testing.T, seed uint64, g *graph, request Request, r Result) {
	t.Helper()
	allowed := request.Moves
	if allowed == nil {
		allowed = g.Moves(nil)
	}
	best := -infinity
	for _, m := range allowed {
		best = max(best, g.worth(m))
	}
	for i, line := range r.Lines {
		least := g.worth(line.Moves[0])
		most := least
		if i == 0 {
			most = best
		}
		switch {
		case !slices.Contains(allowed, line.Moves[0]):
			t.Fatalf("seed %d: %+v is not among %v", seed, line, allowed)
		case least < line.AtLeast || most > line.AtMost || line.Exact && (line.Score != least || least != most):
			t.Fatalf("seed %d, %+v: line %d is %+v, but worth %d of %d", seed, request, i, line, least, best)
		case line.Score >= games.Winning && least < line.Score,
			line.Score <= -games.Winning && (least > line.Score || most > line.Score && request.weakened() == nil):
			t.Fatalf("seed %d, %+v: line %d announces %+v, but is worth %d of %d", seed, request, i, line, least, best)
		}
	}
}
