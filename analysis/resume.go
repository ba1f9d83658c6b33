package analysis

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"hash/crc64"
	"os"
	"slices"
	"strconv"

	"github.com/boyi-engine/boyi/internal/format/positions"
	"github.com/boyi-engine/boyi/match"
)

// ResumeSuffix is added to an output file's name to name its journal.
const ResumeSuffix = ".resume"

var errOtherInput = errors.New("the output file holds the results of other input: name another, or remove it")

// settings are the options that shape the output. Jobs is not among them.
type settings struct {
	Game string `json:"game"`
	Request
	Threads int    `json:"threads"`
	HashMB  int    `json:"hash"`
	Scope   Scope  `json:"scope"`
	Check   bool   `json:"check"`
	Shard   Shard  `json:"shard"`
	Format  Format `json:"format"`
	// Graphs is here because a resumed run draws none for the games already done.
	Graphs bool `json:"graphs,omitempty"`
	// Book and Eval are the SHA-256 of files that may be rebuilt under their names.
	Book   string `json:"book,omitempty"`
	Eval   string `json:"eval,omitempty"`
	Tables bool   `json:"tables,omitempty"`
	// Engine is another program, and Build the checksum of its files.
	Engine *match.Player `json:"engine,omitempty"`
	Build  string        `json:"build,omitempty"`
}

func (r *run) settings() (settings, error) {
	o := &r.options
	book, bookErr := checksum(o.BookFile)
	network, networkErr := checksum(o.EvalFile)
	s := settings{
		Game: o.Games[0].Name, Request: o.Request, Threads: o.Threads, HashMB: o.HashMB, Scope: o.Scope, Check: o.Check, Shard: o.Shard,
		Format: r.format, Graphs: o.GraphDir != "", Book: book, Eval: network, Tables: o.tables != nil,
	}
	var engineErr error
	if o.Engine != nil {
		s.Engine = &o.Engine.Player
		s.Build, engineErr = o.Engine.Checksum(o.Engine.Self)
	}
	return s, cmp.Or(bookErr, networkErr, engineErr)
}

func checksum(path string) (string, error) {
	if path == "" {
		return "", nil
	}
	data, err := os.ReadFile(path)
	return fmt.Sprintf("%x", sha256.Sum256(data)), err
}

// WriteFile is like [Write], but writes to the file at path, and goes on where
// an earlier call stopped, however it was stopped. The file holds nothing but
// the records; a journal beside it, named with [ResumeSuffix], describes them.
//
// It refuses, and leaves as it is, a file that holds anything else: other
// text, or the results of other input or options. Jobs may differ, and the
// input may have grown.
func WriteFile(ctx context.Context, path string, format Format, inputs []Input, options Options) (Summary, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		stream, err := os.OpenFile(path, os.O_WRONLY, 0)
		if err != nil {
			return Summary{}, err
		}
		defer stream.Close()
		return Write(ctx, stream, format, inputs, options)
	}
	r, err := newRun(inputs, options, cmp.Or(format, Text))
	if err != nil {
		return Summary{}, err
	}
	defer r.options.close()
	if slices.ContainsFunc(inputs, func(in Input) bool { return in.is(path) }) {
		return Summary{}, fmt.Errorf("%s exists as an input, so it cannot be the output too", path)
	}
	s, err := r.settings()
	if err != nil {
		return Summary{}, err
	}
	file, err := openResults(path, s)
	if err != nil {
		return Summary{}, err
	}
	r.resumable, r.start, r.write = true, file.reached, file.write
	r.shortRows = file.startsWith(shortCSVHeader + "\n")
	summary, err := r.run(ctx)
	return summary, errors.Join(err, file.close())
}

// digester sums up entries as they were understood, so that saving the input
// with other line endings does not make it other input.
type digester struct {
	sum     uint64
	scratch []byte
}

func (d *digester) add(input string, named bool, e *positions.Entry) {
	if !named {
		input = ""
	}
	d.scratch = strconv.AppendInt(d.scratch[:0], int64(e.Line), 10)
	for _, field := range [...]string{input, e.ID, e.Game, e.Text, e.Expected.Best, e.Expected.Avoid, e.Expected.Mate, e.Expected.Score} {
		d.scratch = append(append(d.scratch, 0), field...)
	}
	if e.Record != nil {
		d.scratch = e.Record.Append(d.scratch)
	}
	d.sum = crc64.Update(d.sum, crc64.MakeTable(crc64.ECMA), d.scratch)
}
