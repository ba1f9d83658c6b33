package train

import (
	"cmp"
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"sync/atomic"
	"time"

	"github.com/boyi-engine/boyi/eval/nnue"
	"github.com/boyi-engine/boyi/games"
)

// Defaults of [Fitting].
const (
	DefaultHidden = 128
	DefaultEpochs = 4
	DefaultLambda = 0.5
	DefaultRate   = 0.01
)

const (
	// A long fit takes larger batches, as far as that leaves it about fitSteps.
	// Each step then costs less, and is less noisy.
	leastBatch, greatestBatch = 2048, 16384
	fitSteps                  = 8000
	// Games are cut into stretches of up to stretchPlies, which are shuffled. So a
	// batch comes from many games, yet most positions follow a near neighbour.
	stretchPlies = 40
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
	// From's, and 0 means that or else DefaultHidden.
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
	if err := data.read(ctx, job.Spec, paths, cmp.Or(job.Lambda, DefaultLambda), threadsOf(job.Threads)); err != nil {
		return Fitted{}, err
	}
	// The last games are held out, since a network that came before may have learned the first.
	kept := len(data.games) - min(len(data.games)/heldOut, maxHeldOut)
	f.games, f.began = data.games[:kept], time.Now()
	f.batch = int(min(max(f.Epochs*float64(data.positions)/fitSteps, leastBatch), greatestBatch))
	f.cutGames()
	orders, orderTime := f.learner.shape.MoveFeatures > 0, f.Time/10
	if orders {
		f.Time -= orderTime
	}
	f.learn(ctx, 0, f.ImitationEpochs, true)
	f.learn(ctx, f.ImitationEpochs, f.Epochs, false)
	if orders {
		f.learner.order = f.fitOrder(ctx, f.learner.order, orderTime)
	}
	return Fitted{f.learner.network(), len(data.games), data.positions, f.learner.samples, f.errorOn(data.games[kept:])}, ctx.Err()
}

// fitter is a fit under way.
type fitter struct {
	Fitting
	learner *learner
	random  *rand.Rand
	games   []labelledGame
	// stretches cover the games once.
	stretches []stretch
	batch     int
	began     time.Time
}

// stretch is the plies of a game from one up to another.
type stretch struct{ game, from, to int32 }

func (f *fitter) cutGames() {
	for i, g := range f.games {
		parts := (len(g.plies) + stretchPlies - 1) / stretchPlies
		for part := range parts {
			f.stretches = append(f.stretches, stretch{int32(i), int32(part * len(g.plies) / parts), int32((part + 1) * len(g.plies) / parts)})
		}
	}
	f.random.Shuffle(len(f.stretches), func(i, j int) { f.stretches[i], f.stretches[j] = f.stretches[j], f.stretches[i] })
}

// learn runs epochs, after so many of the other kind.
func (f *fitter) learn(ctx context.Context, after, epochs float64, imitate bool) {
	var visits atomic.Int64
	all := f.ImitationEpochs + f.Epochs
	// share is how far these epochs have come, by their visits or their part of the time.
	share := func() float64 {
		done := float64(visits.Load()) / float64(len(f.stretches))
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
		b, symmetries := f.learner.newBackprop(true), f.learner.symmetries
		for f.learner.pull(b); share() < 1 && ctx.Err() == nil; {
			for tries := 0; b.samples < f.batch && tries < f.batch; tries++ {
				s := f.stretches[int(visits.Add(1)-1)%len(f.stretches)]
				b.beginRun(symmetries[random.IntN(len(symmetries))])
				r.replay(f.games[s.game], int(s.from), int(s.to), b.learn)
			}
			if f.learner.step(b, f.Rate*(1-share())); thread == 0 && f.Progress != nil {
				f.Progress((after + share()*epochs) / all)
			}
		}
		return nil
	})
}

func (f *fitter) errorOn(games []labelledGame) float64 {
	r, b := replayer{subject: f.learner.subject}, f.learner.newBackprop(true)
	f.learner.pull(b)
	var total, count float64
	for _, g := range games {
		b.beginRun(r.symmetries[0])
		r.replay(g, 0, len(g.plies), func(s *sample) {
			miss := float64(b.predict(s) - s.target)
			total, count = total+miss*miss, count+1
		})
	}
	return math.Sqrt(total / max(count, 1))
}
