package analysis

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"sync/atomic"

	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/internal/pgn"
	"github.com/boyi-engine/boyi/internal/positions"
)

// readSize also bounds a batch, which never spans two reads.
const readSize = 64 << 10

// Input is a source of positions or games: a Position, or else a Reader, or
// else the file called Name.
type Input struct {
	// Name appears in errors, and its extension tells the format.
	Name string
	// Reader may be left in the middle of a Read when a run is cancelled.
	Reader io.Reader
	// Position is one position, with or without EPD operations.
	Position string
}

func (in Input) isFile() bool { return in.Reader == nil && in.Position == "" }

// rules is a game, with what is worked out once about it.
type rules struct {
	games.Spec
	packed bool
}

// task is one entry on its way through a run.
type task struct {
	Record
	entry positions.Entry
	rules *rules
	// number counts the entries of the input with that name, from 1.
	input  string
	number int
	// startsTable marks the first position of a run or after a review.
	startsTable bool
	// digest covers the input up to and including this entry.
	digest uint64
	// setup is the position, once a worker has set it up.
	setup games.Setup
	// pending counts the parts not yet analysed.
	pending atomic.Int32
	// done publishes Record and output to the goroutine that writes them.
	done   atomic.Bool
	output []byte
}

// parts returns the number of searches that can run side by side.
func (t *task) parts() int {
	if t.Review != nil {
		return len(t.Review.Steps)
	}
	return 1
}

func (t *task) fail(err error) {
	var located *pgn.Error
	if t.Err = err; errors.As(err, &located) {
		t.Line, t.Err = located.Line, located.Cause
	}
}

// source turns the inputs into the tasks of one shard.
type source struct {
	options *Options
	inputs  []Input
	// beforeRead is called whenever reading might have to wait.
	beforeRead func()

	// dealt counts the entries of all inputs, and number those of the current one.
	dealt, number int
	inTable       bool
	lastName      string
	lastRules     *rules
}

// each calls visit with every entry of the shard, until that fails.
func (s *source) each(visit func(input string, entry *positions.Entry) error) error {
	for _, in := range s.inputs {
		// Positions that follow each other are numbered like the lines of one list.
		if in.Position == "" {
			s.number = 0
		}
		err := s.read(in, func(entry *positions.Entry) error {
			if s.dealt, s.number = s.dealt+1, s.number+1; !s.options.Shard.Has(s.dealt - 1) {
				return nil
			}
			return visit(in.Name, entry)
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func (s *source) read(in Input, visit func(*positions.Entry) error) (err error) {
	var entry positions.Entry
	if in.Position != "" {
		entry = positions.Parse(in.Position)
		entry.Line = s.number + 1
		return visit(&entry)
	}
	if in.isFile() {
		file, err := os.Open(in.Name)
		if err != nil {
			return err
		}
		defer file.Close()
		in.Reader = file
	}
	format, _ := positions.ParseFormat(s.options.InputFormat)
	buffered := bufio.NewReaderSize(announcedReader{in.Reader, s.beforeRead}, readSize)
	reader := positions.NewReader(buffered, cmp.Or(format, positions.FormatOf(in.Name)))
	for err == nil {
		switch entry, err = reader.Next(); {
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return fmt.Errorf("%s: %w", cmp.Or(in.Name, "input"), err)
		}
		err = visit(&entry)
	}
	return err
}

type announcedReader struct {
	io.Reader
	announce func()
}

func (r announcedReader) Read(p []byte) (int, error) {
	r.announce()
	return r.Reader.Read(p)
}

// prepare makes t the task for an entry. It leaves a position's rules to the
// workers, but must play through a game to know its parts.
func (s *source) prepare(t *task, input string, entry *positions.Entry) {
	*t = task{Record: Record{Line: entry.Line, ID: entry.ID}, entry: *entry, input: input, number: s.number, output: t.output[:0]}
	if len(s.inputs) > 1 {
		t.File = input
	}
	err := cmp.Or(entry.Err, s.findRules(t))
	if err == nil && t.rules.packed {
		t.entry.CutScore()
	}
	if err == nil && (s.options.Scope == EveryMove || s.options.Scope == Natural && entry.Record != nil) {
		err = t.startReview()
	}
	if err != nil {
		t.fail(err)
	}
	t.pending.Store(int32(t.parts()))
	tabled := t.Review == nil && (t.Err == nil || entry.Record == nil)
	t.startsTable, s.inTable = tabled && !s.inTable, tabled
}

func (s *source) findRules(t *task) error {
	if name := t.entry.Game; s.lastRules == nil || name != s.lastName {
		spec, err := s.options.Games.Find(name)
		if err != nil {
			return err
		}
		s.lastName, s.lastRules = name, &rules{spec, positions.PacksMoves(spec)}
	}
	if t.rules = s.lastRules; t.entry.Game != "" {
		t.Game = t.rules.Name
	}
	return nil
}

func (t *task) startReview() error {
	if t.entry.Record == nil {
		text := t.entry.Text
		if t.rules.packed && strings.Trim(text, "0123456789") == "" {
			text = positions.WithMoves("startpos", strings.Join(strings.Split(text, ""), " "))
		}
		end, err := t.rules.Setup(text)
		if err != nil {
			return t.entry.NoteTitle(err)
		}
		t.entry.Record = t.newRecord(end)
	} else if _, err := t.entry.Record.End(t.rules.Spec); err != nil {
		return err
	}
	if plies := len(t.entry.Record.Moves); plies > MaxReviewPlies {
		return fmt.Errorf("the game has %d moves, more than the limit of %d", plies, MaxReviewPlies)
	}
	t.Review = newReview(t.entry.Record)
	return nil
}

// newRecord writes the moves that led to end as a game.
func (t *task) newRecord(end games.Setup) *pgn.Game {
	record := pgn.New(t.rules.Spec, end)
	if t.ID != "" {
		record.SetTag("Id", t.ID)
	}
	switch outcome := end.Game.Outcome(); {
	case outcome == games.Ongoing:
	case outcome == games.Draw:
		record.SetResult("1/2-1/2")
	case (outcome == games.Win) == (end.Turn() == games.First):
		record.SetResult("1-0")
	default:
		record.SetResult("0-1")
	}
	return record
}
