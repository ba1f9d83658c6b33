package train

import (
	"context"
	"math"
	"math/rand/v2"
	"sync"
	"time"

	"github.com/boyi-engine/boyi/alphabeta"
	"github.com/boyi-engine/boyi/eval/nnue"
	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/internal/playkit/adjudicate"
	"github.com/boyi-engine/boyi/internal/playkit/openings"
	"github.com/boyi-engine/boyi/match/stats"
)

const (
	// ratingNodes is the effort for each move of a rating match.
	ratingNodes = 400
	// A match has at least minPairs, however short its time.
	minPairs, maxPairs = 2, 1000
)

// rate plays network against the best so far for about length, and fills in
// stage's rating and whether the network is kept.
func (r *run) rate(ctx context.Context, network *nnue.Network, stage *Stage, length time.Duration, last bool) error {
	pairs, err := r.match(ctx, network, length*3/5)
	lead := pairs.Rating()
	// The last network of a run has settled, which is worth more than a match
	// this short can tell. A first one is better than no file.
	stage.Kept = lead.Elo > 0 || r.best == nil || last && r.actors != nil && lead.Elo > -lead.EloError/2
	if stage.Kept && err == nil {
		// The match that chose a network flatters it, so another measures it.
		pairs, err = r.match(ctx, network, length*2/5)
		lead = pairs.Rating()
	}
	stage.Games, stage.Elo, stage.EloError = 2*pairs.Total(), r.kept.Elo+lead.Elo, math.Hypot(r.kept.EloError, lead.EloError)
	return err
}

func (r *run) match(ctx context.Context, network *nnue.Network, length time.Duration) (stats.Pairs, error) {
	var mu sync.Mutex
	var pairs stats.Pairs
	deadline, plies := time.Now().Add(length), openings.Length(r.Spec)
	// note counts pair, unless it is negative, and reports whether more are wanted.
	note := func(pair int) bool {
		mu.Lock()
		defer mu.Unlock()
		if pair >= 0 {
			pairs[pair]++
		}
		return pairs.Total() < minPairs || pairs.Total() < maxPairs && time.Now().Before(deadline)
	}
	err := together(ctx, r.Threads, r.random, func(ctx context.Context, _ int, random *rand.Rand) error {
		var players [2]player
		for i, network := range [2]*nnue.Network{network, r.best} {
			engine, err := alphabeta.New(alphabeta.Options{HashMB: 1})
			if err != nil {
				return err
			}
			defer engine.Close()
			players[i] = player{engine, alphabeta.Request{Limits: alphabeta.Limits{Nodes: ratingNodes}, Network: network}}
		}
		for pair := -1; note(pair) && ctx.Err() == nil; {
			g := r.Spec.Start()
			opening := len(openings.Random(g, plies, random))
			rules, ignore := adjudicate.Rules{MaxMoves: longestGame / 2}, func(m games.Move, _ games.Score) games.Move { return m }
			first := playOut(ctx, g.Clone(), opening, players, rules, ignore)
			second := 1 - playOut(ctx, g, opening, [2]player{players[1], players[0]}, rules, ignore)
			pair = int(2 * (first + second))
		}
		return ctx.Err()
	})
	return pairs, err
}
