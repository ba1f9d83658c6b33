// Package bench is a fixed workload for any game. Its node count is the same
// on every machine, so it fingerprints the search, and its speed compares
// machines and builds.
package bench

import (
	"context"
	"math/rand/v2"
	"time"

	"github.com/boyi-engine/boyi/alphabeta"
	"github.com/boyi-engine/boyi/eval/nnue"
	"github.com/boyi-engine/boyi/games"
)

const (
	hashMB = 16
	// stride is how many moves of the best line lie between two positions, so
	// that a short run passes through openings, middle games and endings.
	stride = 4
	// randomPlies make the games differ.
	randomPlies = 2
	// overshoot bounds one iteration, as a multiple of the nodes wanted.
	overshoot = 8
)

// Total is the work done.
type Total struct {
	Nodes   int64
	Elapsed time.Duration
}

// NodesPerSecond returns the speed.
func (t Total) NodesPerSecond() int64 {
	return int64(float64(t.Nodes) / max(t.Elapsed, time.Microsecond).Seconds())
}

// Run searches the given number of positions from seeded self-play, on one
// thread. Each is deepened until it is solved or has taken at least nodes nodes;
// done is called after each. A nil network is the game's own evaluation. If ctx
// ends first, Run returns ctx's error.
func Run(ctx context.Context, spec games.Spec, network *nnue.Network, positions int, nodes int64, done func()) (Total, error) {
	engine, err := alphabeta.New(alphabeta.Options{HashMB: hashMB, Threads: 1})
	if err != nil {
		return Total{}, err
	}
	defer engine.Close()
	engine.Warm(ctx)
	random := rand.New(rand.NewPCG(1, 2))
	var total Total
	game := opening(spec, random)
	for range positions {
		line := deepen(ctx, engine, game, network, nodes, &total)
		if err := ctx.Err(); err != nil {
			return total, err
		}
		for _, m := range line[:min(len(line), stride)] {
			game.Play(m)
		}
		if game.Outcome() != games.Ongoing {
			game = opening(spec, random)
			engine.Clear()
		}
		done()
	}
	return total, nil
}

func opening(spec games.Spec, random *rand.Rand) games.Game {
	game := spec.Start()
	for range randomPlies {
		if moves := game.Moves(nil); len(moves) > 0 {
			game.Play(moves[random.IntN(len(moves))])
		}
	}
	return game
}

// deepen returns the best line, and adds its work to total. Ending on a whole
// iteration, not at a node limit, makes the count depend on the search.
func deepen(ctx context.Context, engine *alphabeta.Engine, game games.Game, network *nnue.Network, nodes int64, total *Total) []games.Move {
	enough := total.Nodes + nodes
	for depth := 1; ; depth++ {
		r := engine.Search(ctx, game, alphabeta.Request{Limits: alphabeta.Limits{Depth: depth, Nodes: overshoot * nodes}, NoBook: true, Network: network})
		total.Nodes += r.Nodes
		total.Elapsed += r.Elapsed
		if total.Nodes >= enough || r.Lines[0].Exact || depth == alphabeta.MaxDepth || ctx.Err() != nil {
			return r.Lines[0].Moves
		}
	}
}
