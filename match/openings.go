package match

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"slices"
	"strings"

	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/internal/positions"
)

// MaxOpenings is the most that one file may hold.
const MaxOpenings = 10_000_000

// The words of an opening, which is written as the protocol's "position" takes it.
const (
	startWord = "startpos"
	fenWord   = "fen "
	movesWord = " moves "
)

// ReadOpenings reads a file of EPD, PGN or listed positions, and cuts the moves
// of each to plies unless that is 0. It refuses, naming the line, any that is
// impossible or finished. With the zero spec nothing can be checked, and a line
// is "startpos" or position text, optionally followed by "moves …".
func ReadOpenings(ctx context.Context, path string, spec games.Spec, plies int) ([]string, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	var openings []string
	for entries := positions.NewReader(file, positions.FormatOf(path)); ctx.Err() == nil; {
		entry, err := entries.Next()
		switch {
		case errors.Is(err, io.EOF) && len(openings) > 0:
			return openings, nil
		case errors.Is(err, io.EOF):
			err = errors.New("it holds no openings")
		case len(openings) == MaxOpenings:
			err = fmt.Errorf("it holds more than %d openings", MaxOpenings)
		case err == nil:
			var opening string
			opening, err = openingOf(entry, spec, cmp.Or(plies, MaxPlies))
			openings = append(openings, opening)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
	}
	return nil, ctx.Err()
}

func openingOf(entry positions.Entry, spec games.Spec, plies int) (string, error) {
	if record := entry.Record; record != nil {
		record.Moves = record.Moves[:min(plies, len(record.Moves))]
	}
	start, moves := asWritten(entry)
	if spec.Start == nil {
		if entry.Err != nil {
			return "", fmt.Errorf("line %d: %w", entry.Line, entry.Err)
		}
		return joinOpening(start, moves[:min(plies, len(moves))]), nil
	}
	setup, err := entry.Setup(spec)
	if err != nil {
		return "", err
	}
	g, kept := rewound(setup), setup.Moves[:min(plies, len(setup.Moves))]
	switch text := games.FormatPosition(g, games.Plain); {
	case text == "" && len(setup.Moves) > len(moves): // The line is bare moves.
		start = startWord
	case text == "":
	case text == games.FormatPosition(spec.Start(), games.Plain):
		start = startWord
	default:
		start = fenWord + text
	}
	opening := joinOpening(start, games.FormatLine(g, kept, games.Plain))
	for _, m := range kept {
		g.Play(m)
	}
	if g.Outcome() != games.Ongoing {
		return "", fmt.Errorf("line %d: %w there, so it is no opening (whole games need a limit on opening plies)", entry.Line, games.ErrGameOver)
	}
	return opening, nil
}

// asWritten splits an entry without the help of any rules.
func asWritten(entry positions.Entry) (start string, moves []string) {
	words := strings.Fields(entry.Text)
	if entry.Record != nil {
		words = strings.Fields(entry.Record.Tag("FEN"))
		for _, m := range entry.Record.Moves {
			moves = append(moves, m.Text)
		}
	} else if at := slices.IndexFunc(words, func(w string) bool { return strings.EqualFold(w, "moves") }); at >= 0 {
		words, moves = words[:at], words[at+1:]
	}
	if len(words) > 0 && strings.EqualFold(words[0], "fen") {
		words = words[1:]
	}
	if start = strings.Join(words, " "); start == "" || strings.EqualFold(start, startWord) {
		return startWord, moves
	}
	return fenWord + start, moves
}

func joinOpening(start string, moves []string) string {
	if len(moves) == 0 {
		return start
	}
	return start + movesWord + strings.Join(moves, " ")
}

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
		r.chess960 = r.chess960 || isChess960(setup.Game)
	}
	return nil
}

func isChess960(g games.Game) bool {
	position, ok := g.(interface{ IsChess960() bool })
	return ok && position.IsChess960()
}
