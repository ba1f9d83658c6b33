// Package positions streams positions and games out of lists, EPD, PGN, JSON
// lines, CSV and Piskvork's games.
package positions

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"regexp"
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
	// PSQ is a gomoku game as Piskvork saves it.
	PSQ Format = "psq"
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
	case "psq":
		return PSQ, nil
	}
	return Auto, fmt.Errorf("unknown input format %.40q: the formats are list, epd, pgn, jsonl, csv and psq", name)
}

// FormatOf returns the format that path's extension names, or [Auto].
func FormatOf(path string) Format {
	format, _ := ParseFormat(strings.TrimPrefix(filepath.Ext(path), "."))
	return format
}

// Reader streams the entries of a file.
type Reader struct {
	// Live is set where the next line may wait for the answer to this one, as
	// over a pipe. A list is then judged by those of its lines that have come.
	Live bool

	scores scoreSurvey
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

// ExpectAnswers makes "4453 2" a position and Pons' score, unless other lines
// show that it is moves.
func (r *Reader) ExpectAnswers() { r.scores.expected = true }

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
		if isFiller(text) || isComment(text) && r.format != CSV {
			continue
		}
		entry, ok := Entry{Line: line.Number}, true
		entry.noteEncoding(line)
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
		case PSQ:
			err = r.readPSQ(&entry, text)
		default:
			r.format, ok = guessFormat(r.pastComments(text)), false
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
	return Entry{Line: record.Line, ID: recordID(record), Game: record.Variant(), Record: record, Err: err, NotUTF8: record.NotUTF8}, nil
}

// isFiller reports whether text is blank, a spreadsheet's empty row, or the fence
// around a block that was copied from Markdown.
func isFiller(text string) bool {
	return strings.TrimLeft(text, ",; \t\"\x1a") == "" || strings.HasPrefix(text, "```") && strings.Count(text, "`") == len("```")
}

func isComment(text string) bool { return text[0] == '#' || strings.HasPrefix(text, "// ") }

// pastComments returns text or, if that is a comment as PGN has them, the first
// line that is none.
func (r *Reader) pastComments(text string) string {
	var taken []lines.Line
	for len(taken) < maxTitleRows && (text == "" || strings.ContainsAny(text[:1], ";%") && parseHeader(text) == nil) {
		line, err := r.lines.Next()
		if err != nil {
			break
		}
		taken, text = append(taken, line), strings.TrimSpace(line.Text)
	}
	r.lines.Unread(taken...)
	return cmp.Or(text, ";")
}

var (
	// pgnOpening matches a comment, and a tag that goes on in the next line.
	pgnOpening = regexp.MustCompile(`^(\{\s*[^\s"'}]|\[\s*[A-Z]\w*\s*("|$))`)
	// unquotedObject is mistyped JSON, which as a comment would pass in silence.
	unquotedObject = regexp.MustCompile(`^\{\s*[a-z]+\s*:`)
)

func guessFormat(text string) Format {
	switch {
	case parseHeader(text) != nil && text[0] != '{' && text[0] != '[':
		return CSV
	case pgn.StartsWithTag(text), isNumbered(text), pgnOpening.MatchString(text) && !unquotedObject.MatchString(text):
		return PGN
	case psqHeader.MatchString(text):
		return PSQ
	case text[0] == '{', text == "[", strings.HasPrefix(text, "[{"):
		return JSONL
	case strings.HasPrefix(text, "sep="):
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
