package match

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/rs/zerolog"

	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/internal/format/input"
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

// OpeningFile is a file of EPD, PGN or listed positions, which may be compressed.
// In five in a row, a line may also be Gomocup's offsets from the centre.
type OpeningFile struct {
	Path string
	// Encoding names that of the text; "" means UTF-8.
	Encoding string
	// Plies, unless 0, is the length to which moves are cut.
	Plies int
	// Log is warned of the lines that are skipped.
	Log zerolog.Logger
}

// ReadOpenings is [OpeningFile.Read] for a file in UTF-8.
func ReadOpenings(ctx context.Context, path string, spec games.Spec, plies int) ([]string, error) {
	return OpeningFile{Path: path, Plies: plies}.Read(ctx, spec)
}

// Read returns the file's openings. It skips those in which the game is over, and
// refuses, naming the line, any that is impossible. With the zero spec nothing
// can be checked, and a line is "startpos" or position text, optionally followed
// by "moves …".
func (f OpeningFile) Read(ctx context.Context, spec games.Spec) ([]string, error) {
	file, err := openText(f.Path, f.Encoding)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	openings, err := f.read(ctx, positions.NewReader(file, positions.FormatOf(file.Name)), spec)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", f.Path, err)
	}
	return openings, nil
}

func openText(path, encodingName string) (*input.File, error) {
	encoding, err := input.ParseEncoding(encodingName)
	if err != nil {
		return nil, err
	}
	return input.Open(path, encoding)
}

var errFinished = errors.New("the game is over there")

func (f OpeningFile) read(ctx context.Context, entries *positions.Reader, spec games.Spec) (openings []string, err error) {
	rules, finished, firstFinished := rulesOf(spec), 0, 0
	gomoku, notGomoku := gomokuOf(spec)
	for len(openings) <= MaxOpenings {
		entry, err := entries.Next()
		if errors.Is(err, io.EOF) {
			break
		}
		if err = cmp.Or(ctx.Err(), err); err != nil {
			return nil, err
		}
		if notGomoku == nil && offsetLine.MatchString(entry.Text) {
			entry = readOffsets(entry, gomoku)
		}
		switch opening, err := openingOf(entry, rules, cmp.Or(f.Plies, MaxPlies)); {
		case errors.Is(err, errFinished):
			finished, firstFinished = finished+1, cmp.Or(firstFinished, entry.Line)
		case err != nil:
			return nil, err
		default:
			openings = append(openings, opening)
		}
	}
	switch {
	case len(openings) > MaxOpenings:
		return nil, fmt.Errorf("it holds more than %d openings", MaxOpenings)
	case len(openings) == 0 && finished > 0:
		return nil, fmt.Errorf("line %d: %w, and no line is an opening (whole games need a limit on opening plies)", firstFinished, errFinished)
	case len(openings) == 0:
		return nil, errors.New("it holds no openings")
	case finished > 0:
		f.Log.Warn().Msgf("%s: line %d: %v, so it is skipped (%d such in all)", f.Path, firstFinished, errFinished, finished)
	}
	return openings, nil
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
		return "", errFinished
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
