package analysis

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/boyi-engine/boyi/internal/format/positions"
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

// is reports whether in is read from the file at path.
func (in Input) is(path string) bool {
	var own fs.FileInfo
	if file, ok := in.Reader.(fs.File); ok {
		own, _ = file.Stat()
	} else if in.isFile() {
		own, _ = os.Stat(in.Name)
	}
	other, _ := os.Stat(path)
	return os.SameFile(own, other)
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
	lastRules     *positions.Rules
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
	if err == nil {
		t.entry.Settle(t.rules)
		t.ID = t.entry.ID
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
		s.lastName, s.lastRules = name, positions.RulesOf(spec)
	}
	if t.rules = s.lastRules; t.entry.Game != "" {
		t.Game = t.rules.Name
	}
	return nil
}
