package openings

import (
	"context"
	"math/rand/v2"

	"github.com/boyi-engine/boyi/alphabeta"
	"github.com/boyi-engine/boyi/games"
)

const (
	// attempts bounds the search for a fair opening: a game may have none.
	attempts = 64
	// fairScore is the largest lead that an opening may give. In gomoku, the side
	// that leads by twice as much wins even against a far stronger player.
	fairScore = 60
	// A candidate gets a glance, and then if it passes a look.
	glanceNodes = 1000
	mostNodes   = 200_000
	// With up to solvablePlies left, a proof gets the effort of proofMoves looks.
	solvablePlies = 40
	proofMoves    = 10
)

// Options say which openings a [Generator] makes.
type Options struct {
	Seed uint64
	// Plies is their length; 0 means [Length].
	Plies int
	// Nodes is the effort with which a likely candidate is judged, up to a bound.
	// 0 leaves it at a glance.
	Nodes int64
}

// Generator makes random openings that are not already decided. It is used by
// one goroutine at a time, and must be closed.
type Generator struct {
	spec    games.Spec
	options Options
	judge   *alphabeta.Engine
}

// New returns a generator for spec's game.
func New(spec games.Spec, options Options) (*Generator, error) {
	if options.Plies == 0 {
		options.Plies = Length(spec)
	}
	options.Nodes = min(options.Nodes, mostNodes)
	judge, err := alphabeta.New(alphabeta.Options{HashMB: 8, Threads: 1})
	return &Generator{spec, options, judge}, err
}

// Opening returns an unfinished game, and the moves that led to it from the
// start: the first candidate that is fair, or else the fairest. It depends on the
// options and the number alone, so that machines agree without talking. The only
// error is ctx's.
func (g *Generator) Opening(ctx context.Context, number int) (games.Setup, error) {
	random := rand.New(rand.NewPCG(g.options.Seed, uint64(number)))
	var chosen games.Setup
	least := games.Winning
	for attempt := 0; attempt < attempts && least > fairScore && ctx.Err() == nil; attempt++ {
		choose := random.IntN
		if attempt == 0 {
			choose = g.counted(number)
		}
		game := g.spec.Start()
		setup := games.Setup{Game: game, Moves: walk(game, g.options.Plies, choose)}
		if attempt == 0 {
			chosen = setup
		}
		if len(setup.Moves) < g.options.Plies {
			continue
		}
		if lead := g.lead(ctx, game); lead < least {
			chosen, least = setup, lead
		}
	}
	if err := ctx.Err(); err != nil {
		return games.Setup{Game: g.spec.Start()}, err
	}
	return chosen, nil
}

// counted picks moves by the digits of number, each shifted by a hash of the path
// so far. A small game thus goes through its openings before it repeats any.
func (g *Generator) counted(number int) func(n int) int {
	path := rand.NewPCG(g.options.Seed, 0).Uint64()
	return func(n int) int {
		choice := (number%n + int(path%uint64(n))) % n
		number /= n
		path = rand.NewPCG(path, uint64(choice)).Uint64()
		return choice
	}
}

// lead returns how far either side is ahead.
func (g *Generator) lead(ctx context.Context, game games.Game) games.Score {
	estimate := func(nodes int64) games.Score {
		score := g.judge.Search(ctx, game, requestFor(nodes)).Lines[0].Score
		return max(score, -score)
	}
	g.judge.Clear()
	if lead := estimate(glanceNodes); lead > fairScore || g.options.Nodes <= glanceNodes {
		return lead
	}
	if solvable(game) {
		// Players prove such a game within a few moves, so the judge must see as far.
		request := requestFor(proofMoves * g.options.Nodes)
		win := g.judge.Prove(ctx, game, 1, request).Lines[0]
		if win.AtLeast > 0 {
			return games.Winning
		}
		switch draw := g.judge.Prove(ctx, game, 0, request).Lines[0]; {
		case draw.AtMost < 0:
			return games.Winning
		case win.AtMost <= 0 && draw.AtLeast >= 0:
			return 0
		}
	}
	return estimate(g.options.Nodes)
}

func requestFor(nodes int64) alphabeta.Request {
	return alphabeta.Request{Limits: alphabeta.Limits{Nodes: nodes}, FirstMoveOnly: true}
}

// solvable reports whether a proof of game is likely to be in reach.
func solvable(game games.Game) bool {
	finite, ok := game.(games.Finite)
	return ok && finite.PliesLeft() <= solvablePlies
}

// Close frees the generator's table.
func (g *Generator) Close() { g.judge.Close() }
