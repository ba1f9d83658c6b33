package analysis

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"

	"github.com/boyi-engine/boyi/internal/format/input"
	"github.com/boyi-engine/boyi/internal/format/positions"
	"github.com/boyi-engine/boyi/internal/format/textio"
)

// readSize also bounds a batch from a pipe, which never spans two reads.
const readSize = 64 << 10

// Input is a source of positions or games: a Position, or else a Reader, or
// else the file called Name.
type Input struct {
	// Name appears in errors, and its extension tells the format. A file is
	// unpacked if it ends in .gz, .zst, .bz2 or .zip.
	Name string
	// Reader may be left in the middle of a Read when a run is cancelled.
	Reader io.Reader
	// Position is one position, with or without EPD operations.
	Position string
}

func (in Input) isFile() bool { return in.Reader == nil && in.Position == "" }

// stat describes the file that in is read from, or returns nil.
func (in Input) stat() (info fs.FileInfo) {
	if file, ok := in.Reader.(fs.File); ok {
		info, _ = file.Stat()
	} else if in.isFile() {
		info, _ = os.Stat(input.Path(in.Name))
	}
	return info
}

// is reports whether in is read from the file at path.
func (in Input) is(path string) bool {
	other, _ := os.Stat(path)
	return os.SameFile(in.stat(), other)
}

// isRegular reports whether reading in never waits for whoever writes it.
func (in Input) isRegular() bool {
	info := in.stat()
	return info != nil && info.Mode().IsRegular()
}

// withMembers replaces each zip archive of several files with those that hold positions.
func withMembers(inputs []Input) (all []Input) {
	for _, in := range inputs {
		if !in.isFile() {
			all = append(all, in)
			continue
		}
		names := input.Members(in.Name)
		known := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return positions.FormatOf(name) == positions.Auto })
		if len(known) > 0 {
			names = known
		}
		for _, name := range names {
			all = append(all, Input{Name: name})
		}
	}
	return all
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
	unpackedName  string
	// warned is set once the current input's encoding has been reported.
	warned    bool
	lastName  string
	lastRules *positions.Rules
}

// each calls visit with every entry of the shard, until that fails.
func (s *source) each(visit func(name string, entry *positions.Entry) error) error {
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
		entry.Line, s.unpackedName = s.number+1, in.Name
		return visit(&entry)
	}
	live := !in.isRegular()
	if live {
		s.beforeRead() // Opening a named pipe waits too.
	}
	if s.unpackedName, s.warned = in.Name, false; in.isFile() {
		file, err := input.Open(in.Name, s.options.encoding)
		if err != nil {
			return err
		}
		defer file.Close()
		in.Reader, s.unpackedName = file, file.Name
	} else {
		in.Reader = s.options.encoding.Decode(in.Reader)
	}
	if live {
		in.Reader = announcedReader{in.Reader, s.beforeRead}
	}
	format, _ := positions.ParseFormat(s.options.InputFormat)
	reader := positions.NewReader(bufio.NewReaderSize(in.Reader, readSize), cmp.Or(format, positions.FormatOf(s.unpackedName)))
	if reader.Live = live; s.options.Check {
		reader.ExpectAnswers()
	}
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
func (s *source) prepare(t *task, name string, entry *positions.Entry) {
	*t = task{Record: Record{Line: entry.Line}, entry: *entry, input: s.unpackedName, number: s.number, output: t.output[:0]}
	if len(s.inputs) > 1 {
		t.File = textio.EscapeInvalid(name)
	}
	if entry.NotUTF8 > 0 && !s.warned {
		s.warned, t.warning = true, fmt.Errorf("%s: line %d: %w", cmp.Or(name, "input"), entry.NotUTF8, textio.ErrNotUTF8)
	}
	err := cmp.Or(entry.Err, s.findRules(t))
	if err == nil {
		t.entry.Settle(t.rules)
		err = t.entry.Err
	}
	t.ID = textio.EscapeInvalid(t.entry.ID)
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
	name := t.entry.GameIn(s.options.Games)
	if s.lastRules == nil || name != s.lastName {
		spec, err := s.options.Games.Find(name)
		if err != nil {
			return err
		}
		s.lastName, s.lastRules = name, positions.RulesOf(spec)
	}
	if t.rules = s.lastRules; name != "" {
		t.Game = t.rules.Name
	}
	return nil
}
