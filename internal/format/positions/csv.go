package positions

import (
	"bufio"
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/boyi-engine/boyi/internal/format/lines"
)

const (
	// maxTitleRows is how many rows may stand above the header.
	maxTitleRows = 20
	// maxRowLines is how many lines the quoted cells of one row may span.
	maxRowLines = 100
)

// table is the layout that a header gives.
type table struct {
	separator rune
	names     []string
	buffer    *bufio.Reader
}

// parseHeader returns the layout whose separator reveals a position column in
// text, or nil.
func parseHeader(text string) *table {
	var best *table
	for _, separator := range ",;\t|" {
		t := &table{separator: separator, buffer: bufio.NewReader(nil)}
		cells, _ := t.split(strings.TrimPrefix(text, "\uFEFF"))
		for _, cell := range cells {
			t.names = append(t.names, strings.ToLower(strings.TrimSpace(cell)))
		}
		if slices.ContainsFunc(t.names, namesPosition) && (best == nil || len(t.names) > len(best.names)) {
			best = t
		}
	}
	return best
}

func (t *table) split(row string) ([]string, error) {
	if !strings.Contains(row, `"`) {
		return strings.Split(row, string(t.separator)), nil
	}
	cells, err := t.splitQuoted(row, false)
	if errors.Is(err, csv.ErrBareQuote) && !strings.Contains(row, "\n") {
		return t.splitQuoted(row, true)
	}
	return cells, err
}

func (t *table) splitQuoted(row string, lazy bool) ([]string, error) {
	t.buffer.Reset(strings.NewReader(row))
	reader := csv.NewReader(t.buffer)
	reader.Comma, reader.TrimLeadingSpace, reader.LazyQuotes = t.separator, t.separator != '\t', lazy
	return reader.Read()
}

// readRow reads the row that starts at first, and reports whether it holds an
// entry.
func (r *Reader) readRow(e *Entry, first lines.Line) (bool, error) {
	if r.table == nil {
		return false, r.findHeader(first)
	}
	cells, err := r.table.split(first.Text)
	if err != nil {
		cells = r.continueRow(e, first)
	}
	names := r.table.names
	switch {
	case cells == nil:
		e.Err = errors.New("a quoted cell is not closed properly")
	case len(cells) > len(names) && !isFiller(strings.Join(cells[len(names):], "")):
		e.Err = fmt.Errorf("the row has %d cells and the header %d: put quotes around a cell that holds %q",
			len(cells), len(names), r.table.separator)
	case slices.EqualFunc(cells, names, strings.EqualFold):
		return false, nil // The header again, where files were joined.
	default:
		var f fields
		for i, text := range cells[:min(len(cells), len(names))] {
			switch field := f.field(names[i]); {
			case field == nil && cmp.Or(f.position, f.fen, f.epd) == "":
				f.unknown = append(f.unknown, cell{names[i], strings.TrimSpace(text)})
			case field != nil && *field == "":
				*field = strings.TrimSpace(text)
			}
		}
		e.setFields(&f)
	}
	return true, nil
}

func (r *Reader) findHeader(line lines.Line) error {
	first := line
	for range maxTitleRows {
		if r.table = parseHeader(line.Text); r.table != nil {
			return nil
		}
		var err error
		if line, err = r.lines.Next(); err != nil {
			break
		}
	}
	return fmt.Errorf(`line %d: the CSV has no header with a "position" column, but starts with %.80q`, first.Number, first.Text)
}

// continueRow takes further lines until the row's open quote closes. If that
// makes no row, it gives them back, so that one bad line costs only itself.
func (r *Reader) continueRow(e *Entry, first lines.Line) []string {
	row, taken := first.Text, []lines.Line(nil)
	for open := strings.Count(row, `"`)%2 == 1; open && len(taken) < maxRowLines && len(row) < lines.MaxLength; {
		line, err := r.lines.Next()
		if err != nil {
			break
		}
		row, taken = row+"\n"+line.Text, append(taken, line)
		open = strings.Count(line.Text, `"`)%2 == 0
	}
	cells, err := r.table.split(row)
	if err != nil {
		r.lines.Unread(taken...)
		return nil
	}
	for _, line := range taken {
		e.noteEncoding(line)
	}
	return cells
}
