package train

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/boyi-engine/boyi/eval"
	"github.com/boyi-engine/boyi/games"
)

// MaxPositions is the most that a fit holds, at 8 bytes each. Of more, it takes the last.
const MaxPositions = 250_000_000

// dataset holds games as their moves, which is far smaller than their features.
type dataset struct {
	games []labelledGame
	// plies counts all moves, and positions those with a target.
	plies, positions int
}

type labelledGame struct {
	start string
	plies []labelledPly
}

// labelledPly is a move, and the target of the position before it.
type labelledPly struct {
	move   games.Move
	target float32
}

// noTarget marks a position whose worth is not learned, and noLesson one whose
// move is not either.
const noTarget, noLesson = -1, -2

func (g labelledGame) positions() (n int) {
	for _, ply := range g.plies {
		if ply.target >= 0 {
			n++
		}
	}
	return n
}

// read adds the games in the files at paths.
func (d *dataset) read(ctx context.Context, spec games.Spec, paths []string, lambda float64, threads int) error {
	const linesPerThread = 32
	for _, path := range paths {
		var waiting []storedLine
		var damage error
		err := readLines(path, spec, func(l storedLine) error {
			if waiting = append(waiting, l); len(waiting) == linesPerThread*threads {
				damage, waiting = d.add(waiting, spec, lambda, threads), waiting[:0]
			}
			return cmp.Or(damage, ctx.Err())
		})
		if err == nil {
			damage = d.add(waiting, spec, lambda, threads)
		}
		if damage != nil {
			// The reader has gone past the damage, so another finds its line.
			err = readGames(path, spec, func(r record) error {
				_, err := r.label(spec, lambda)
				return err
			})
		}
		if err := cmp.Or(err, damage); err != nil {
			return err
		}
	}
	if d.positions == 0 {
		return errors.New("the games have no position to learn from")
	}
	return nil
}

// add labels the games of lines on all threads, and keeps them in order.
func (d *dataset) add(lines []storedLine, spec games.Spec, lambda float64, threads int) error {
	var group errgroup.Group
	group.SetLimit(threads)
	labelled := make([][]labelledGame, len(lines))
	for i, l := range lines {
		group.Go(func() error {
			return l.each(func(r record) error {
				g, err := r.label(spec, lambda)
				labelled[i] = append(labelled[i], g)
				return err
			})
		})
	}
	err := group.Wait()
	for _, g := range slices.Concat(labelled...) {
		d.games, d.plies, d.positions = append(d.games, g), d.plies+len(g.plies), d.positions+g.positions()
	}
	for d.plies > MaxPositions {
		d.plies, d.positions = d.plies-len(d.games[0].plies), d.positions-d.games[0].positions()
		d.games[0], d.games = labelledGame{}, d.games[1:]
	}
	return err
}

// label gives each quiet position its TD(λ) target: the mean of what the search
// expected there and at each later move, and of the result, weighted by lambda
// to the power of the plies between (Sutton, 1988). So 0 gives the search's own
// score, which is biased, and 1 the result, which is noisy.
func (r record) label(spec games.Spec, lambda float64) (labelledGame, error) {
	if len(r.Scores) != len(r.Moves) {
		return labelledGame{}, fmt.Errorf("%d moves have %d scores", len(r.Moves), len(r.Scores))
	}
	if !(r.Points >= 0 && r.Points <= 1) {
		return labelledGame{}, fmt.Errorf("points are from 0 to 1, not %g", r.Points)
	}
	g, err := startOf(spec, r.Start)
	if err != nil {
		return labelledGame{}, err
	}
	plies, later := make([]labelledPly, len(r.Opening)+len(r.Moves)), r.Points
	strayed := make([]bool, len(r.Moves))
	for _, i := range r.Strays {
		strayed[i] = true
	}
	for i, score := range slices.Backward(r.Scores) {
		if strayed[i] {
			later = eval.Expectation(score) // What follows a random move says nothing of the position before it.
		} else {
			later = lambda*later + (1-lambda)*eval.Expectation(score)
		}
		plies[len(r.Opening)+i].target = float32(later)
	}
	tactical, _ := g.(games.Tactical)
	// Where wins come from sequences of threats, seeing one coming is what the evaluation is for.
	_, threatens := g.(games.Threatener)
	for i, name := range slices.Concat(r.Opening, r.Moves) {
		ply := &plies[i]
		if ply.move, err = games.ParseMove(g, name); err != nil {
			return labelledGame{}, fmt.Errorf("move %d: %w", i+1, err)
		}
		searched, second := i-len(r.Opening), games.TurnOf(g, i) == games.Second
		decided := searched >= 0 && r.Scores[searched].Decisive()
		switch {
		case searched < 0 || strayed[searched] || decided && r.Scores[searched] > 0 == second:
			ply.target = noLesson
		case decided && !threatens || tactical != nil && (tactical.InCheck() || tactical.Noisy(ply.move)):
			ply.target = noTarget // A search never trusts the evaluation of such a position.
		case second:
			ply.target = 1 - ply.target
		}
		g.Play(ply.move)
	}
	return labelledGame{r.Start, plies}, nil
}
