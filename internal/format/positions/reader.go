// Package positions streams positions and games out of lists, EPD, PGN, JSON
// lines and CSV.
package positions

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/boyi-engine/boyi/internal/format/lines"
	"github.com/boyi-engine/boyi/internal/format/pgn"
)

// Format is a kind of input file.
type Format string

// The formats.
const (
	// Auto tells the format from the first line that holds anything.
	Auto Format = ""
	// List has a position a line, with or without EPD operations.
	List  Format = "list"
	PGN   Format = "pgn"
	JSONL Format = "jsonl"
	CSV   Format = "csv"
)

// ParseFormat returns the format that a name or a file extension stands for.
func ParseFormat(name string) (Format, error) {
	switch strings.ToLower(name) {
	case "", "auto":
		return Auto, nil
	case "list", "epd", "fen", "perft":
		return List, nil
	case "pgn":
		return PGN, nil
	case "jsonl", "ndjson", "json":
		return JSONL, nil
	case "csv", "tsv":
		return CSV, nil
	}
	return Auto, fmt.Errorf("unknown input format %.40q: the formats are list, epd, pgn, jsonl and csv", name)
}

// FormatOf returns the format that path's extension names, or [Auto].
func FormatOf(path string) Format {
	format, _ := ParseFormat(strings.TrimPrefix(filepath.Ext(path), "."))
	return format
}

// Reader streams the entries of a file.
type Reader struct {
	lines  *lines.Reader
	format Format
	pgn    *pgn.Reader
	table  *table
	// nextID is the id that a perft file gives on the line before a position.
	nextID string
	// begun is set once there has been an entry.
	begun bool
}

// NewReader returns a Reader of the text in r.
func NewReader(r io.Reader, format Format) *Reader {
	source := lines.NewReader(r)
	return &Reader{lines: source, format: format, pgn: pgn.FromLines(source)}
}

// Next returns the next entry, or [io.EOF] after the last. A bad line or game
// is an entry with Err set; an error means that the rest cannot be read.
func (r *Reader) Next() (Entry, error) {
	for r.format != PGN {
		line, err := r.lines.Next()
		if err != nil {
			return Entry{}, err
		}
		if line.TooLong {
			return Entry{Line: line.Number, Err: line.Err()}, nil
		}
		text := strings.TrimSpace(strings.TrimPrefix(line.Text, "\uFEFF"))
		if isFiller(text) || text[0] == '#' && r.format != CSV {
			continue
		}
		entry, ok := Entry{Line: line.Number}, true
		switch r.format {
		case List:
			ok = r.readListed(&entry, text)
		case JSONL:
			if !r.begun && startsDocument(text) {
				return Entry{}, fmt.Errorf("line %d: this is one JSON document: write one object a line, as jq -c '.[]' does", line.Number)
			}
			r.begun = true
			entry.readJSON(text)
		case CSV:
			ok, err = r.readRow(&entry, line)
		default:
			r.format, ok = guessFormat(text), false
			r.lines.Unread(line)
		}
		if ok || err != nil {
			return entry, err
		}
	}
	record, err := r.pgn.Next()
	if err != nil && !errors.As(err, new(*pgn.Error)) {
		return Entry{}, err
	}
	return Entry{Line: record.Line, ID: recordID(record), Game: record.Variant(), Record: record, Err: err}, nil
}

// isFiller reports whether text is blank, or a spreadsheet's empty row.
func isFiller(text string) bool { return strings.TrimLeft(text, ",; \t\"\x1a") == "" }

func guessFormat(text string) Format {
	switch {
	case pgn.StartsWithTag(text), isNumbered(text):
		return PGN
	case text[0] == '{', text == "[", strings.HasPrefix(text, "[{"):
		return JSONL
	case strings.HasPrefix(text, "sep="), parseHeader(text) != nil:
		return CSV
	}
	return List
}

// recordID prefers a tag made for the purpose to the address that servers give
// as the site.
func recordID(record *pgn.Game) string {
	for _, name := range []string{"Id", "GameId", "Link"} {
		if id := record.Tag(name); id != "" {
			return id
		}
	}
	if site := record.Tag("Site"); strings.HasPrefix(site, "http") {
		return site
	}
	return ""
}
