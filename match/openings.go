package match

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/internal/format/positions"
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
	rules := rulesOf(spec)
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
			opening, err = openingOf(entry, rules, cmp.Or(plies, MaxPlies))
			openings = append(openings, opening)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
	}
	return nil, ctx.Err()
}

// rulesOf returns nil for the zero spec.
func rulesOf(spec games.Spec) *positions.Rules {
	if spec.Start == nil {
		return nil
	}
	return positions.RulesOf(spec)
}

func openingOf(entry positions.Entry, rules *positions.Rules, plies int) (string, error) {
	if record := entry.Record; record != nil {
		record.Moves = record.Moves[:min(plies, len(record.Moves))]
		entry.Text = record.Tag("FEN")
	}
	if rules == nil {
		return uncheckedOpening(entry, plies)
	}
	setup, err := entry.Setup(rules)
	if err != nil {
		return "", err
	}
	origin := rules.OriginText(setup, entry.Text)
	g, kept := setup.Game, setup.Moves[:min(plies, len(setup.Moves))]
	games.TakeBack(g, setup.Moves)
	opening := joinOpening(origin, games.FormatLine(g, kept, games.Plain))
	for _, m := range kept {
		g.Play(m)
	}
	if g.Outcome() != games.Ongoing {
		return "", fmt.Errorf("line %d: %w there, so it is no opening (whole games need a limit on opening plies)", entry.Line, games.ErrGameOver)
	}
	return opening, nil
}

func uncheckedOpening(entry positions.Entry, plies int) (string, error) {
	if entry.Err != nil {
		return "", fmt.Errorf("line %d: %w", entry.Line, entry.Err)
	}
	position, moves := positions.SplitText(entry.Text)
	if entry.Record != nil {
		for _, m := range entry.Record.Moves {
			moves = append(moves, m.Text)
		}
	}
	return joinOpening(position, moves[:min(plies, len(moves))]), nil
}

// joinOpening writes moves from a position, or from the start if that is "".
func joinOpening(position string, moves []string) string {
	start := startWord
	if position != "" {
		start = fenWord + position
	}
	return positions.WithMoves(start, strings.Join(moves, " "))
}
