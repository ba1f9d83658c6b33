// Package book makes opening books of exact values, for any game that is short
// enough to solve and whose positions cannot recur. Package bookfile stores them.
package book

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/boyi-engine/boyi/alphabeta"
	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/games/bookfile"
	"github.com/boyi-engine/boyi/internal/store/journal"
)

// MaxPositions is the most positions that one ply of a book may have.
const MaxPositions = 20_000_000

// Job says which positions a book holds.
type Job struct {
	Spec games.Spec
	// Plies is the length of the openings that are all solved.
	Plies int
	// LinePlies is the length up to which the book also follows its own best
	// moves, for either side, against every reply.
	LinePlies int
	// Journal is the file that keeps each solved position, so that the work
	// can be resumed, or extended with more plies.
	Journal string
	// Engine does the solving. A large table pays, as positions share proofs.
	Engine *alphabeta.Engine
	// Progress, unless nil, is told after each position how far one ply has come.
	Progress func(ply, done, total int)
}

// Validate says why the job's game or plies can have no book, or returns nil.
func (job Job) Validate() error {
	if _, repeats := job.Spec.Start().(games.DrawRules); repeats {
		return fmt.Errorf("%s has no bound on its length, which a book of exact values needs", job.Spec.Name)
	}
	if job.Plies < 0 || job.LinePlies < 0 {
		return errors.New("a book cannot have a negative number of plies")
	}
	return nil
}

// solved is a journal record: a position's value, and where its best move leads.
type solved struct {
	Key       uint64      `json:"key,string"`
	Value     games.Score `json:"value"`
	PliesLeft int         `json:"left"`
	// Moves lead to the position; they are for the reader.
	Moves []string `json:"moves"`
	Best  uint64   `json:"best,string"`
	// BestValue is that position's value, for its own side to move.
	BestValue games.Score `json:"bestValue"`
}

// builder is a book in the making, which the solver consults as it grows.
type builder struct {
	Job
	journal        *journal.Writer
	values         map[uint64]games.Score
	best           map[uint64]uint64
	leastPliesLeft int
}

func (b *builder) LeastPliesLeft() int { return b.leastPliesLeft }

func (b *builder) Value(key uint64) (games.Score, bool) {
	value, ok := b.values[key]
	return value, ok
}

func (b *builder) add(s solved) {
	b.values[s.Key], b.values[s.Best], b.best[s.Key] = s.Value, s.BestValue, s.Best
	b.leastPliesLeft = min(b.leastPliesLeft, max(s.PliesLeft-1, 0))
}

// Build solves the job's positions and returns the book as a file, with all
// that the journal already held. If ctx ends first, it returns ctx's error, and
// the journal keeps what is done.
func Build(ctx context.Context, job Job) ([]byte, error) {
	if err := job.Validate(); err != nil {
		return nil, err
	}
	b := &builder{Job: job, values: map[uint64]games.Score{}, best: map[uint64]uint64{}, leastPliesLeft: pliesLeft(job.Spec.Start())}
	var err error
	b.journal, err = journal.Open(job.Journal, journalFormat(), map[string]string{"game": job.Spec.Name}, func(s solved) error {
		b.add(s)
		return nil
	})
	if err != nil {
		return nil, err
	}
	if err := errors.Join(b.fill(ctx), b.journal.Close()); err != nil {
		return nil, err
	}
	return bookfile.Encode(job.Spec.Name, b.leastPliesLeft, b.values), nil
}

func journalFormat() journal.Format { return journal.Format{Name: "boyi-book-journal", Version: 1} }

// Wrote reports whether content is a book whose every position is in the job's
// journal, so that replacing it with what [Build] returns loses nothing.
func (job Job) Wrote(content io.Reader) bool {
	old, err := bookfile.Read(content, job.Spec.Name)
	if err != nil {
		return false
	}
	found := map[uint64]bool{}
	err = journal.Read(job.Journal, journalFormat(), func(s solved) error {
		for _, key := range []uint64{s.Key, s.Best} {
			if _, ok := old.Value(key); ok {
				found[key] = true
			}
		}
		return nil
	})
	return err == nil && len(found) == old.Len()
}

// opening is the moves from the start to a position.
type opening []games.Move

func (b *builder) fill(ctx context.Context) error {
	everyMove := func(games.Game, int) bool { return false }
	plies := [][]opening{{nil}}
	for ply := 0; ply < b.Plies && len(plies[ply]) > 0; ply++ {
		next, err := b.extend(ctx, plies[ply], everyMove)
		if err != nil {
			return err
		}
		plies = append(plies, next)
	}
	// Once the last ply is solved, the earlier ones follow from it.
	for ply, openings := range slices.Backward(plies) {
		if err := b.solveAll(ctx, ply, openings); err != nil {
			return err
		}
	}
	for _, side := range []games.Player{games.First, games.Second} {
		if err := b.followLines(ctx, side); err != nil {
			return err
		}
	}
	return nil
}

// followLines solves the positions that side can meet while it plays by the book.
func (b *builder) followLines(ctx context.Context, side games.Player) error {
	toMove := func(g games.Game, ply int) bool { return games.TurnOf(g, ply) == side }
	openings := []opening{nil}
	for ply := 0; ply <= b.LinePlies && len(openings) > 0; ply++ {
		own := slices.DeleteFunc(slices.Clone(openings), func(o opening) bool { return !toMove(b.play(o), ply) })
		err := b.solveAll(ctx, ply, own)
		if err == nil && ply < b.LinePlies {
			openings, err = b.extend(ctx, openings, toMove)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (b *builder) play(o opening) games.Game {
	g := b.Spec.Start()
	for _, m := range o {
		g.Play(m)
	}
	return g
}

// extend returns the distinct unfinished positions one move on. Like positions
// stay together, which lets their proofs share the table.
func (b *builder) extend(ctx context.Context, openings []opening, onlyBest func(g games.Game, ply int) bool) ([]opening, error) {
	var next []opening
	seen := map[uint64]bool{}
	for _, o := range openings {
		g := b.play(o)
		best, only := b.best[g.Key()], onlyBest(g, len(o))
		for _, m := range g.Moves(nil) {
			g.Play(m)
			if key := g.Key(); !seen[key] && g.Outcome() == games.Ongoing && (!only || key == best) {
				seen[key] = true
				next = append(next, append(slices.Clip(o), m))
			}
			g.Undo(m)
		}
		if len(next) > MaxPositions {
			return nil, fmt.Errorf("ply %d has more than %d positions", len(o)+1, MaxPositions)
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
	}
	return next, nil
}

func (b *builder) solveAll(ctx context.Context, ply int, openings []opening) error {
	for i, o := range openings {
		if err := b.solve(ctx, o); err != nil {
			return err
		}
		if b.Progress != nil {
			b.Progress(ply, i+1, len(openings))
		}
	}
	return nil
}

func (b *builder) solve(ctx context.Context, o opening) error {
	g := b.play(o)
	if _, done := b.best[g.Key()]; done {
		return nil
	}
	s := solved{Key: g.Key(), PliesLeft: pliesLeft(g), Moves: games.FormatLine(b.Spec.Start(), o, games.Plain)}
	line := b.Engine.Solve(ctx, g, alphabeta.Request{Book: b, FirstMoveOnly: true}).Lines[0]
	if err := ctx.Err(); err != nil {
		return err
	}
	if !line.Exact || len(line.Moves) == 0 {
		return fmt.Errorf("the exact value after %v is out of reach", s.Moves)
	}
	mover := games.TurnOf(g, len(o))
	g.Play(line.Moves[0])
	s.Value, s.Best, s.BestValue = line.Score, g.Key(), line.Score.Later()
	if games.TurnOf(g, len(o)+1) != mover {
		s.BestValue = -s.BestValue
	}
	b.add(s)
	return b.journal.Append(s)
}

// pliesLeft is 0 in a game that does not say, so that its book is asked at every ply.
func pliesLeft(g games.Game) int {
	if finite, ok := g.(games.Finite); ok {
		return finite.PliesLeft()
	}
	return 0
}
