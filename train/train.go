// Package train teaches a network to evaluate any game, from that game's own
// self-play and nothing else.
//
// [Run] needs no settings. A game without quiescence learns online, from games
// of depth 1. A [games.Tactical] one learns in generations of searched games,
// whose two steps can also be taken by hand on many machines: [Play] and [Fit].
package train

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"time"

	"github.com/boyi-engine/boyi/eval/nnue"
	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/internal/store/journal"
	"github.com/boyi-engine/boyi/internal/store/outfile"
)

// The files that [Run] keeps beside a network, by what follows its name.
const (
	JournalSuffix = ".journal"
	CurveSuffix   = ".svg"
	GamesSuffix   = ".games"
)

// A run is cut into stages, each of which ends by rating its network. A kill
// loses no more than one, and no games.
const (
	onlineStages       = 10
	longestOnlineStage = 2 * time.Minute
	generations        = 2
	longestGeneration  = time.Hour
	// These are parts of a stage. Self-play has the rest.
	ratingShare = 0.08
	fitShare    = 0.2
)

// Job describes a run of training.
type Job struct {
	Spec games.Spec
	// Time is the length of the run. It must be positive.
	Time time.Duration
	// Hidden is as in [Fitting].
	Hidden int
	// Threads is the number of goroutines. 0 means all cores.
	Threads int
	// Progress, unless nil, receives each stage as it ends, on the calling goroutine.
	Progress func(Stage)
}

// Stage is one point of the learning curve, and one line of the journal.
type Stage struct {
	// Seconds and Samples count all training so far, over all runs.
	Seconds float64 `json:"seconds"`
	Samples int64   `json:"samples"`
	// Done is how much of its run's Planned seconds the stage completed.
	Done    float64 `json:"done"`
	Planned float64 `json:"planned"`
	// Error is the root mean square difference from the targets, in points.
	Error float64 `json:"error"`
	// The network played Games against the best before it. Elo is its lead there,
	// added to that one's Elo; 0 is how the game played before any training.
	// EloError is half the 95% interval of that sum.
	Games    int     `json:"games"`
	Elo      float64 `json:"elo"`
	EloError float64 `json:"elo_error"`
	// Kept reports that the network became the best.
	Kept bool `json:"kept"`
}

// Run trains for the job's time, and keeps the best network so far in the file
// at path. It starts from the network there, or else from the game's own network
// or evaluation, or else from nothing. If the last run was cut short and had the
// same Time, it finishes that one.
//
// It returns all stages so far. If ctx ends first, it also returns ctx's error.
func Run(ctx context.Context, path string, job Job) (stages []Stage, err error) {
	if job.Time <= 0 || job.Threads < 0 {
		return nil, errors.New("training needs a positive time, and no negative number of threads")
	}
	r := &run{Job: job, path: path, random: newRandom(0)}
	if err := r.open(); err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, r.journal.Close()) }()
	plan := schedule{time.Now(), job.Time}
	if last := r.last(); last.Planned == job.Time.Seconds() && last.Done < last.Planned {
		plan.began = plan.began.Add(-time.Duration(last.Done * float64(time.Second)))
	}
	learn, length := r.learnOnline, min(job.Time/onlineStages, longestOnlineStage)
	if _, ok := job.Spec.Start().(games.Tactical); ok {
		learn, length = r.learnGeneration, min(job.Time/generations, longestGeneration)
	}
	for finished := false; !finished; {
		began, left := time.Now(), job.Time-time.Since(plan.began)
		stageLength := length
		if finished = left < length*3/2; finished {
			stageLength = max(left, 0)
		}
		network, stage, err := learn(ctx, plan, stageLength)
		if err == nil {
			err = r.rate(ctx, network, &stage, part(stageLength, ratingShare), finished)
		}
		if err != nil {
			return r.stages, err
		}
		stage.Seconds, stage.Samples = r.last().Seconds+time.Since(began).Seconds(), r.last().Samples+stage.Samples
		if stage.Planned, stage.Done = job.Time.Seconds(), job.Time.Seconds(); !finished {
			stage.Done *= min(plan.share(), 0.99)
		}
		if err := r.record(network, stage); err != nil {
			return r.stages, err
		}
	}
	return r.stages, nil
}

func part(whole time.Duration, share float64) time.Duration {
	return time.Duration(float64(whole) * share)
}

// run is a Job under way.
type run struct {
	Job
	path    string
	random  *rand.Rand
	journal *journal.Writer
	stages  []Stage
	learner *learner
	actors  []*actor
	// best is the network to beat, or nil for the game without one.
	best *nnue.Network
	// kept is the stage that made it.
	kept Stage
}

func (r *run) last() Stage {
	if len(r.stages) == 0 {
		return Stage{}
	}
	return r.stages[len(r.stages)-1]
}

// open takes up what earlier runs left, and refuses files that are not theirs.
func (r *run) open() error {
	s, err := subjectOf(r.Spec)
	if err != nil {
		return err
	}
	info, err := os.Stat(r.path)
	stored := err == nil && (info.Size() > 0 || !info.Mode().IsRegular())
	if stored {
		if r.best, err = nnue.Load(r.path, r.Spec); err != nil {
			return err
		}
	} else if own, ok := r.Spec.Start().(nnue.Networked); ok {
		r.best = own.Network()
	}
	if r.learner, err = newLearner(s, r.best, r.Hidden, r.random); err != nil {
		return err
	}
	if err := outfile.Check(r.path+CurveSuffix, isCurve); err != nil {
		return err
	}
	format := journal.Format{Name: "boyi-training", Version: 1}
	r.journal, err = journal.Open(r.path+JournalSuffix, format, gamesHeader{r.Spec.Name}, func(stage Stage) error {
		if r.stages = append(r.stages, stage); stage.Kept {
			r.kept = stage
		}
		return nil
	})
	switch {
	case err != nil:
		return err
	case !stored && len(r.stages) > 0:
		err = fmt.Errorf("%s is missing, though %s records its training: restore the one, or remove the other", r.path, r.path+JournalSuffix)
	case !stored && r.best != nil:
		err = r.save(r.best)
	}
	if err != nil {
		r.journal.Close()
	}
	return err
}

func (r *run) save(network *nnue.Network) error {
	return outfile.Write(r.path, func(content io.Reader) bool {
		data, _ := io.ReadAll(content) // What cannot be read will not decode.
		_, err := nnue.Decode(data, r.Spec)
		return err == nil
	}, network.Encode())
}

func (r *run) record(network *nnue.Network, stage Stage) error {
	if stage.Kept {
		if err := r.save(network); err != nil {
			return err
		}
		r.best, r.kept = network, stage
	}
	if err := r.journal.Append(stage); err != nil {
		return err
	}
	if r.stages = append(r.stages, stage); r.Progress != nil {
		r.Progress(stage)
	}
	return outfile.Write(r.path+CurveSuffix, isCurve, curve(r.Spec.Name, r.stages))
}

func (r *run) learnOnline(ctx context.Context, plan schedule, length time.Duration) (*nnue.Network, Stage, error) {
	if r.actors == nil {
		r.actors = make([]*actor, threadsOf(r.Threads))
	}
	timed, cancel := context.WithTimeout(ctx, part(length, 1-ratingShare))
	defer cancel()
	before := r.learner.samples
	deep := r.last().Samples >= deepenAfter
	err := together(timed, len(r.actors), r.random, func(ctx context.Context, thread int, random *rand.Rand) error {
		if r.actors[thread] == nil {
			r.actors[thread] = newActor(r.learner, random, r.best == nil)
		}
		if deep {
			if err := r.actors[thread].deepen(); err != nil {
				return err
			}
		}
		r.actors[thread].run(ctx, plan)
		return nil
	})
	return r.learner.network(), Stage{Samples: r.learner.samples - before, Error: r.learner.recentError()}, errors.Join(err, ctx.Err())
}

func (r *run) learnGeneration(ctx context.Context, _ schedule, length time.Duration) (*nnue.Network, Stage, error) {
	path := r.path + GamesSuffix
	timed, cancel := context.WithTimeout(ctx, part(length, 1-ratingShare-fitShare))
	defer cancel()
	play := SelfPlay{Spec: r.Spec, Network: r.best, Threads: r.Threads}
	held, err := Play(timed, path, play)
	if play.Games = 1; err == nil && held == 0 {
		_, err = Play(ctx, path, play) // However short the time, a fit needs a game.
	}
	if err != nil {
		return nil, Stage{}, err
	}
	fit := Fitting{Spec: r.Spec, From: r.best, Hidden: r.Hidden, Time: part(length, fitShare), Threads: r.Threads}
	if r.best == nil {
		fit.ImitationEpochs = DefaultEpochs
	} else {
		fit.Rate = DefaultRate / 10 // The network may have learned from far more than these games.
	}
	fitted, err := Fit(ctx, []string{path}, fit)
	return fitted.Network, Stage{Samples: fitted.Samples, Error: fitted.Error}, err
}
