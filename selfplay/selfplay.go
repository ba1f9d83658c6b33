// Package selfplay has the engine play any game against itself, and turns the
// games into labelled positions for package tuning.
//
// Games go to a journal as they finish, so a run can be stopped at any moment
// and resumed, extended, or shared between machines by giving each a seed.
package selfplay

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/boyi-engine/boyi/alphabeta"
	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/internal/store/journal"
)

func format() journal.Format { return journal.Format{Name: "boyi-selfplay", Version: 1} }

// Settings decide, with the engine's build, what games are played. A journal
// is resumed only with the settings that began it.
type Settings struct {
	// Nodes is the effort for each move. It must be positive.
	Nodes int64 `json:"nodes"`
	// RandomPlies is the number of random moves that open a game. Every
	// second game gets one more, so that both sides start the real play.
	RandomPlies int `json:"random_plies"`
	// Seed picks those moves.
	Seed uint64 `json:"seed"`
}

// Job is a run of self-play.
type Job struct {
	Settings
	// Spec is the game.
	Spec games.Spec
	// Games is the number that the journal should hold in the end.
	Games int
	// Workers is the number of games played at once; 0 means 1. It does not
	// change the games, only their order in the journal.
	Workers int
	// Progress, unless nil, is called once for each of the games, be it found
	// in the journal or newly played. Calls do not overlap.
	Progress func()
}

type header struct {
	Game string `json:"game"`
	Settings
}

// record is one game.
type record struct {
	Number int `json:"number"`
	// Opening holds the random moves from the start, and Moves the rest.
	Opening []string `json:"opening"`
	Moves   []string `json:"moves"`
	// Scores holds the search's score before each of Moves, for the first player.
	Scores []games.Score `json:"scores"`
	// Points is what the first player took: 0, 0.5 or 1.
	Points float64 `json:"points"`
}

// Play adds to the journal at path those of the job's games that it lacks. If
// ctx ends first, it keeps the finished games and returns ctx's error.
func Play(ctx context.Context, path string, job Job) (err error) {
	if job.Nodes <= 0 || job.RandomPlies < 0 || job.Games < 0 || job.Workers < 0 {
		return errors.New("self-play needs a positive number of nodes, and no negative counts")
	}
	run := &run{Job: job, found: map[int]bool{}}
	if run.journal, err = journal.Open(path, format(), header{job.Spec.Name, job.Settings}, run.resume); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, run.journal.Close()) }()
	group, ctx := errgroup.WithContext(ctx)
	for range min(max(job.Workers, 1), job.Games) {
		group.Go(func() error { return run.work(ctx) })
	}
	return group.Wait()
}

// run is a Job under way.
type run struct {
	Job
	found map[int]bool

	mu      sync.Mutex
	journal *journal.Writer
	last    int
}

func (r *run) resume(game record) error {
	if game.Number <= r.Games && !r.found[game.Number] && r.Progress != nil {
		r.Progress()
	}
	r.found[game.Number] = true
	return nil
}

// tableMB holds a whole game at the efforts that suit self-play.
const tableMB = 4

func (r *run) work(ctx context.Context) error {
	engine, err := alphabeta.New(alphabeta.Options{HashMB: tableMB, Threads: 1})
	if err != nil {
		return err
	}
	defer engine.Close()
	for number := r.claim(); number <= r.Games; number = r.claim() {
		game, err := playGame(ctx, engine, r.Spec, r.Settings, number)
		if err != nil {
			return fmt.Errorf("game %d: %w", number, err)
		}
		if err := r.keep(game); err != nil {
			return err
		}
	}
	return nil
}

// claim returns the next number that nobody has played.
func (r *run) claim() int {
	r.mu.Lock()
	defer r.mu.Unlock()
	for r.last++; r.found[r.last]; {
		r.last++
	}
	return r.last
}

func (r *run) keep(game record) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.Progress != nil {
		r.Progress()
	}
	return r.journal.Append(game)
}
