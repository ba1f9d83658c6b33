package train

import (
	"cmp"
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"sync/atomic"
	"time"

	"github.com/boyi-engine/boyi/eval"
	"github.com/boyi-engine/boyi/eval/nnue"
	"github.com/boyi-engine/boyi/games"
)

// Defaults of [Fitting].
const (
	DefaultEpochs = 4
	DefaultLambda = 0.5
	DefaultRate   = 0.01
)

const (
	fitBatch = 2048
	// A visit to a game takes one in stride of its positions, so that a batch
	// comes from many games without any store of shuffled positions.
	stride = 8
	// One game in heldOut, up to maxHeldOut, only measures the fit.
	heldOut    = 50
	maxHeldOut = 4000
)

// Fitting describes the fit of a network to stored games.
type Fitting struct {
	Spec games.Spec
	// From is the network to start from. Nil means random weights.
	From *nnue.Network
	// Hidden is the network's width, a multiple of [nnue.Block]. It is at least
	// From's, and 0 means the least.
	Hidden int
	// Epochs is the number of passes over the positions. 0 means DefaultEpochs.
	Epochs float64
	// ImitationEpochs come first. They teach the game's own evaluation of
	// positions a few random moves away, which are as many as wanted.
	ImitationEpochs float64
	// Time, unless 0, ends the fit sooner, in a way that wastes none of it.
	Time time.Duration
	// Lambda is how far targets look ahead: near 0 is the search's score, and 1
	// the game's result. 0 means DefaultLambda.
	Lambda float64
	// Rate is the size of the first steps, which falls to 0. 0 means DefaultRate.
	Rate float64
	// Threads is the number of goroutines. 0 means all cores.
	Threads int
	// Seed picks the first weights. 0 picks fresh ones.
	Seed uint64
	// Progress, unless nil, is told what share of the fit is done. Calls do not overlap.
	Progress func(share float64)
}

// Fitted is the result of a fit.
type Fitted struct {
	Network *nnue.Network
	// Games and Positions count what was read, and Samples what was learned.
	Games, Positions int
	Samples          int64
	// Error is the root mean square difference from the targets, in points, in
	// games that were held out. It is 0 if there were too few for that.
	Error float64
}

// Fit learns from the files of games at paths, which [Play] wrote. If ctx ends
// while it learns, it returns the network so far with ctx's error.
func Fit(ctx context.Context, paths []string, job Fitting) (Fitted, error) {
	if !(job.Lambda >= 0 && job.Lambda <= 1 && job.Epochs >= 0 && job.ImitationEpochs >= 0 && job.Rate >= 0 && job.Rate < 1) || job.Threads < 0 {
		return Fitted{}, errors.New("lambda and the rate are from 0 to 1, and no count is negative")
	}
	if _, ok := job.Spec.Start().(games.Evaluator); !ok && job.ImitationEpochs > 0 {
		return Fitted{}, errors.New("the game has no evaluation to imitate")
	}
	s, err := subjectOf(job.Spec)
	if err != nil {
		return Fitted{}, err
	}
	f := fitter{Fitting: job, random: newRandom(job.Seed)}
	f.Epochs, f.Rate = cmp.Or(f.Epochs, DefaultEpochs), cmp.Or(f.Rate, DefaultRate)
	if f.learner, err = newLearner(s, job.From, job.Hidden, f.random); err != nil {
		return Fitted{}, err
	}
	var data dataset
	if err := data.read(ctx, job.Spec, paths, cmp.Or(job.Lambda, DefaultLambda)); err != nil {
		return Fitted{}, err
	}
	// The last games are held out, since a network that came before may have learned the first.
	kept := len(data.games) - min(len(data.games)/heldOut, maxHeldOut)
	f.games, f.began = data.games[:kept], time.Now()
	f.random.Shuffle(kept, func(i, j int) { f.games[i], f.games[j] = f.games[j], f.games[i] })
	f.learn(ctx, 0, f.ImitationEpochs, true)
	f.learn(ctx, f.ImitationEpochs, f.Epochs, false)
	return Fitted{f.learner.network(), len(data.games), data.positions, f.learner.samples, f.errorOn(data.games[kept:])}, ctx.Err()
}

// fitter is a fit under way.
type fitter struct {
	Fitting
	learner *learner
	random  *rand.Rand
	games   []labelledGame
	began   time.Time
}

// learn runs epochs, after so many of the other kind.
func (f *fitter) learn(ctx context.Context, after, epochs float64, imitate bool) {
	var visits atomic.Int64
	all := f.ImitationEpochs + f.Epochs
	// share is how far these epochs have come, by their visits or their part of the time.
	share := func() float64 {
		done := float64(visits.Load()) / float64(stride*len(f.games))
		if f.Time > 0 {
			done = max(done, all*float64(time.Since(f.began))/float64(f.Time)-after)
		}
		return min(done/epochs, 1)
	}
	if epochs == 0 {
		return
	}
	// Nothing here fails.
	_ = together(ctx, f.Threads, f.random, func(ctx context.Context, thread int, random *rand.Rand) error {
		r := replayer{subject: f.learner.subject, random: random, imitate: imitate}
		b, symmetries := newBackprop(f.learner.shape, true), f.learner.symmetries
		learn := func(s *sample) { b.learn(s, symmetries[random.IntN(len(symmetries))]) }
		for f.learner.pull(b); share() < 1 && ctx.Err() == nil; {
			for tries := 0; b.samples < fitBatch && tries < fitBatch; tries++ {
				visit := int(visits.Add(1) - 1)
				game, pass := visit%len(f.games), visit/len(f.games)
				r.replay(f.games[game], (game+3*pass)%stride, stride, learn)
			}
			if f.learner.step(b, f.Rate*(1-share())); thread == 0 && f.Progress != nil {
				f.Progress((after + share()*epochs) / all)
			}
		}
		return nil
	})
}

func (f *fitter) errorOn(games []labelledGame) float64 {
	r, b := replayer{subject: f.learner.subject}, newBackprop(f.learner.shape, true)
	f.learner.pull(b)
	var total, count float64
	for _, g := range games {
		r.replay(g, 0, 1, func(s *sample) {
			miss := float64(b.predict(s, r.symmetries[0]) - s.target)
			total, count = total+miss*miss, count+1
		})
	}
	return math.Sqrt(total / max(count, 1))
}

// replayer turns stored games back into samples.
type replayer struct {
	*subject
	random  *rand.Rand
	imitate bool

	reader      reader
	sample      sample
	moves, line []games.Move
}

// replay passes visit the positions of game from first on, step plies apart.
func (r *replayer) replay(game labelledGame, first, step int, visit func(*sample)) {
	g, _ := startOf(r.spec, game.start) // Labelling has read it.
	r.reader.shape = r.inputs.Shape(0)
	r.reader.Attach(g)
	played := 0
	for i := first; i < len(game.plies); i += step {
		if r.sample.target = game.plies[i].target; r.sample.target == noTarget && !r.imitate {
			continue
		}
		for ; played < i; played++ {
			g.Play(game.plies[played].move)
		}
		if !r.imitate || r.stray(g) {
			r.sample.read(&r.reader, games.TurnOf(g, i+len(r.line)))
			visit(&r.sample)
		}
		games.TakeBack(g, r.line)
		r.line = r.line[:0]
	}
}

// stray plays a few random moves, as a search would, and takes the game's
// evaluation there as the target. It reports whether that can be trusted.
func (r *replayer) stray(g games.Game) bool {
	tactical, _ := g.(games.Tactical)
	for range 1 + r.random.IntN(4) {
		r.moves = r.moves[:0]
		if tactical != nil && r.random.IntN(3) == 0 {
			r.moves = tactical.NoisyMoves(r.moves)
		}
		if len(r.moves) == 0 {
			r.moves = g.Moves(r.moves)
		}
		if len(r.moves) == 0 {
			return false
		}
		m := r.moves[r.random.IntN(len(r.moves))]
		g.Play(m)
		r.line = append(r.line, m)
	}
	if tactical != nil && tactical.InCheck() || g.Outcome() != games.Ongoing {
		return false
	}
	r.sample.target = float32(eval.Expectation(g.(games.Evaluator).Evaluate()))
	return true
}
