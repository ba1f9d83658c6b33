package match

import (
	"context"
	"math/rand/v2"

	"github.com/boyi-engine/boyi/alphabeta"
	"github.com/boyi-engine/boyi/games"
)

const (
	// longestOpening is where random play stops adding variety that matters.
	longestOpening = 8
	// openingAttempts bounds the search for a fair opening: in a solved game there is none.
	openingAttempts = 24
	// fairScore is the largest lead that an opening may give in a [games.Tactical] game.
	fairScore = 120
)

// generator makes random openings that are not already decided. Each depends on
// the seed and its round alone, so shards agree without talking.
type generator struct {
	ctx   context.Context
	spec  games.Spec
	seed  uint64
	plies int
	judge *alphabeta.Engine
	legal []games.Move
}

func newGenerator(ctx context.Context, spec games.Spec, seed uint64, plies int) (*generator, error) {
	judge, err := alphabeta.New(alphabeta.Options{HashMB: 1, Threads: 1})
	g := &generator{ctx: ctx, spec: spec, seed: seed, plies: plies, judge: judge}
	if plies == 0 {
		g.plies = g.suitableLength()
	}
	return g, err
}

// suitableLength is a third of a random game, which leaves short games something to play for.
func (g *generator) suitableLength() int {
	const samples, share = 32, 3
	random, total := rand.New(rand.NewPCG(0, 0)), 0
	for range samples {
		total += len(g.walk(g.spec.Start(), 2*share*longestOpening, random.IntN))
	}
	return min(total/samples/share+1, longestOpening)
}

// walk plays up to plies moves, never one that ends the game.
func (g *generator) walk(game games.Game, plies int, choose func(n int) int) []games.Move {
	moves := make([]games.Move, 0, plies)
	for range plies {
		if g.legal = game.Moves(g.legal[:0]); len(g.legal) == 0 {
			break
		}
		m := g.legal[choose(len(g.legal))]
		if game.Play(m); game.Outcome() != games.Ongoing {
			game.Undo(m)
			break
		}
		moves = append(moves, m)
	}
	return moves
}

func (g *generator) opening(round int) (string, error) {
	random := rand.New(rand.NewPCG(g.seed, uint64(round)))
	var chosen []games.Move
	for attempt := range openingAttempts {
		choose := random.IntN
		if attempt == 0 {
			choose = g.counted(round)
		}
		game := g.spec.Start()
		moves := g.walk(game, g.plies, choose)
		if attempt == 0 {
			chosen = moves
		}
		if len(moves) == g.plies && g.fair(game) {
			chosen = moves
			break
		}
	}
	return joinOpening("", games.FormatLine(g.spec.Start(), chosen, games.Plain)), g.ctx.Err()
}

// counted picks moves by the digits of round, each shifted by a hash of the path
// so far. A small game thus goes through its openings before it repeats any.
func (g *generator) counted(round int) func(n int) int {
	path := rand.NewPCG(g.seed, 0).Uint64()
	return func(n int) int {
		choice := (round%n + int(path%uint64(n))) % n
		round /= n
		path = rand.NewPCG(path, uint64(choice)).Uint64()
		return choice
	}
}

func (g *generator) fair(game games.Game) bool {
	_, tactical := game.(games.Tactical)
	limits := alphabeta.Limits{Depth: 2, Nodes: 2000}
	if tactical {
		limits.Depth = 1
	}
	g.judge.Clear()
	score := g.judge.Search(g.ctx, game, alphabeta.Request{Limits: limits}).Lines[0].Score
	return !score.Decisive() && (!tactical || max(score, -score) <= fairScore)
}

func (g *generator) close() { g.judge.Close() }
