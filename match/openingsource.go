package match

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"

	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/internal/playkit/openings"
)

// openingSource gives each round its opening. It is safe for concurrent use.
type openingSource interface {
	opening(round int) (string, error)
	close()
}

type roundOpening struct {
	round int
	get   func() (string, error)
}

// openingOf asks the source once for all the games of a round, and only when one
// of them begins, so that the other tables need not wait.
func (r *runner) openingOf(round int) func() (string, error) {
	if r.latest.get == nil || r.latest.round != round {
		r.latest = roundOpening{round, sync.OnceValues(func() (string, error) { return r.source.opening(round) })}
	}
	return r.latest.get
}

func (r *runner) prepareOpenings(ctx context.Context) error {
	switch {
	case len(r.Openings) > 0:
		return r.prepareBook()
	case r.knowsRules():
		plies := cmp.Or(r.OpeningPlies, openings.Length(r.Spec))
		r.source = generator{ctx, r.Spec, openings.Options{Seed: r.Seed, Plies: plies, Nodes: r.limitsOf(r.Players[0]).effort()}}
	default:
		r.source = &engineOpener{runner: r, ctx: ctx, untried: r.entrants()}
	}
	return nil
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
