package train

import (
	"context"
	"math"
	"slices"
	"time"

	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/train/adam"
)

// A move order has few weights, so a part of the games is enough for it.
const (
	orderSamples = 2_000_000
	orderBatch   = 512
	orderRate    = 0.03
	orderDecay   = 0.002
	orderLimit   = 15
)

// orderFit fits the weights of a [games.MoveFeaturer]: a move's logit is the sum
// of its features' weights, and their softmax predicts the move that the search chose.
type orderFit struct {
	optimiser adam.Optimiser
	gradient  []float32
	moves     []games.Move
	features  []uint32
	odds      []float32
	samples   int
}

// fitOrder returns weights that begin as from, if that is not empty. It takes no
// longer than allowed, unless that is 0.
func (f *fitter) fitOrder(ctx context.Context, from []float32, allowed time.Duration) []float32 {
	count, r := f.learner.shape.MoveFeatures, replayer{subject: f.learner.subject}
	o := orderFit{optimiser: adam.Optimiser{Weights: make([]float32, count), Decay: orderDecay, Limit: orderLimit}, gradient: make([]float32, count)}
	copy(o.optimiser.Weights, from)
	plies := 0
	for _, game := range f.games {
		plies += len(game.plies)
	}
	wanted := min(orderSamples, int(f.Epochs*float64(plies))/2)
	began, seen := time.Now(), 0
	for done := 0.0; done < 1 && ctx.Err() == nil; {
		game := f.games[f.random.IntN(len(f.games))]
		g := r.begin(game)
		for _, ply := range game.plies {
			if ply.target != noLesson {
				o.learn(g, ply.move)
			}
			g.Play(ply.move)
		}
		rewind(g, game.plies)
		seen += len(game.plies) + 1
		if done = float64(seen) / float64(wanted); allowed > 0 {
			done = max(done, float64(time.Since(began))/float64(allowed))
		}
		if o.samples >= orderBatch {
			o.optimiser.Step(o.gradient, orderRate*float32(max(1-done, 0)))
			o.samples = 0
		}
	}
	return o.optimiser.Weights
}

// learn adds the gradient of the cross-entropy of choosing played in g.
func (o *orderFit) learn(g games.Game, played games.Move) {
	o.moves = rankedMoves(g, o.moves[:0])
	chosen := slices.Index(o.moves, played)
	if chosen < 0 || len(o.moves) < 2 {
		return
	}
	o.features = g.(games.MoveFeaturer).MoveFeatures(o.moves, o.features[:0])
	width, last := len(o.features)/len(o.moves), uint32(len(o.gradient)-1)
	o.odds = o.odds[:0]
	var total float32
	for i := range o.moves {
		var logit float32
		for _, feature := range o.features[i*width:][:width] {
			logit += o.optimiser.Weights[min(feature, last)]
		}
		odds := float32(math.Exp(float64(min(max(logit, -60), 60))))
		o.odds, total = append(o.odds, odds), total+odds
	}
	o.odds[chosen] -= total
	for i, odds := range o.odds {
		for _, feature := range o.features[i*width:][:width] {
			o.gradient[min(feature, last)] += odds / total
		}
	}
	o.samples++
}

// rankedMoves appends the moves that a selective search puts in order.
func rankedMoves(g games.Game, buf []games.Move) []games.Move {
	tactical, isTactical := g.(games.Tactical)
	if selector, ok := g.(games.Selector); ok && (!isTactical || tactical.InCheck()) {
		return selector.Candidates(buf)
	}
	return games.LikelyMoves(g, buf)
}
