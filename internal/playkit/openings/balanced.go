package openings

import (
	"cmp"
	"context"
	"math/rand/v2"

	"github.com/boyi-engine/boyi/alphabeta"
	"github.com/boyi-engine/boyi/games"
)

const (
	// attempts bounds the search for a fair opening: in a solved game there may be none.
	attempts = 24
	// fairScore is the largest lead that an opening may give.
	fairScore  = 120
	leastNodes = 2000
)

// Options say which openings a [Generator] makes.
type Options struct {
	Seed uint64
	// Plies is their length; 0 means [Length].
	Plies int
	// Nodes is the effort with which each candidate is judged; 0 means little.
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
	options.Nodes = cmp.Or(options.Nodes, leastNodes)
	judge, err := alphabeta.New(alphabeta.Options{HashMB: 1, Threads: 1})
	return &Generator{spec, options, judge}, err
}

// Opening returns an unfinished game, and the moves that led to it from the
// start. It depends on the options and the number alone, so that machines agree
// without talking. The only error is ctx's.
func (g *Generator) Opening(ctx context.Context, number int) (games.Setup, error) {
	random := rand.New(rand.NewPCG(g.options.Seed, uint64(number)))
	var chosen games.Setup
	for attempt := range attempts {
		choose := random.IntN
		if attempt == 0 {
			choose = g.counted(number)
		}
		game := g.spec.Start()
		setup := games.Setup{Game: game, Moves: walk(game, g.options.Plies, choose)}
		if attempt == 0 {
			chosen = setup
		}
		if len(setup.Moves) == g.options.Plies && g.fair(ctx, game) {
			chosen = setup
			break
		}
	}
	return chosen, ctx.Err()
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

func (g *Generator) fair(ctx context.Context, game games.Game) bool {
	g.judge.Clear()
	score := g.judge.Search(ctx, game, alphabeta.Request{Limits: alphabeta.Limits{Nodes: g.options.Nodes}}).Lines[0].Score
	return max(score, -score) <= fairScore
}

// Close frees the generator's table.
func (g *Generator) Close() { g.judge.Close() }
