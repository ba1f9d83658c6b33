package match

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/boyi-engine/boyi/games"
)

// openingSource gives each round its opening.
type openingSource interface {
	opening(round int) (string, error)
	close()
}

type roundOpening struct {
	round int
	text  string
}

// opening asks the source once for all the games of a round.
func (r *runner) opening(round int) (_ string, err error) {
	if r.latest.text == "" || r.latest.round != round {
		r.latest.round = round
		r.latest.text, err = r.source.opening(round)
	}
	return r.latest.text, err
}

func (r *runner) prepareOpenings(ctx context.Context) (err error) {
	switch {
	case len(r.Openings) > 0:
		return r.prepareBook()
	case r.knowsRules():
		r.source, err = newGenerator(ctx, r.Spec, r.Seed, r.OpeningPlies)
	default:
		r.source = &engineOpener{runner: r, ctx: ctx, untried: r.entrants()}
	}
	return err
}

// book is a list of openings, which starts again when it runs out.
type book []string

func (b book) opening(round int) (string, error) { return b[round%len(b)], nil }

func (book) close() {}

func (r *runner) prepareBook() error {
	list := book(r.Openings)
	if r.Shuffle {
		list = slices.Clone(list)
		rand.New(rand.NewPCG(r.Seed, 0)).Shuffle(len(list), func(i, j int) { list[i], list[j] = list[j], list[i] })
	}
	r.source = list
	rounds := newSchedule(r.Settings).rounds()
	if rounds > len(list) && r.SPRT == nil {
		r.warn("%d openings for %d rounds: they will repeat", len(list), rounds)
	}
	if !r.knowsRules() {
		return nil
	}
	for _, opening := range list[:min(rounds, len(list))] {
		start, _, _ := strings.Cut(opening, movesWord)
		setup, err := r.Spec.Setup(start)
		if err != nil {
			return fmt.Errorf("opening %q: %w", opening, err)
		}
		r.chess960 = r.chess960 || games.NeededStyle(setup.Game) == games.Chess960
	}
	return nil
}
