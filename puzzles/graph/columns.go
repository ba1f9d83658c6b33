package graph

import (
	"encoding/csv"
	"fmt"
	"slices"
	"strings"

	"github.com/boyi-engine/boyi/internal/format/jsonread"
)

// columns is the header of a table of edges, such as "from,to,cost".
type columns struct {
	separator rune
	count     int
	// at holds the places of the edge's fields. That of the cost may be -1.
	at [3]int
}

// findColumns returns the header near the top of text and the number of its line, or nil.
func findColumns(text string) (c *columns, number int) {
	for line := range strings.Lines(text) {
		if number++; number > maxTitles {
			break
		}
		for _, separator := range ",;\t| " {
			if c := newColumns(strings.Trim(line, " \r\n"), separator); c != nil {
				return c, number
			}
		}
	}
	return nil, 0
}

func newColumns(line string, separator rune) *columns {
	c := &columns{separator: separator}
	cells := c.split(strings.ToLower(line))
	for field := range c.at {
		c.at[field] = slices.IndexFunc(cells, func(cell string) bool { return jsonread.FieldIndex(edgeFields, cell) == field })
	}
	// Among spaces, the words may be a title, "from S to G", or an edge from "source" to "target".
	if c.count = len(cells); c.at[0] < 0 || c.at[1] < 0 || separator == ' ' && c.at[2] < 0 || slices.ContainsFunc(cells, isNumber) {
		return nil
	}
	if c.at[2] < 0 {
		// A cost may be called anything, such as "km". Leaving it out would change the answer.
		for i, cell := range cells {
			if i != c.at[0] && i != c.at[1] && cell != "" {
				c.at[2] = i
			}
		}
	}
	return c
}

func (c *columns) split(line string) []string {
	if c.separator == ' ' {
		return strings.Fields(line)
	}
	reader := csv.NewReader(strings.NewReader(line))
	reader.Comma, reader.LazyQuotes, reader.TrimLeadingSpace = c.separator, true, c.separator != '\t'
	cells, _ := reader.Read() // With lazy quotes, only an empty line fails.
	for i := range cells {
		cells[i] = strings.TrimSpace(cells[i])
	}
	return cells
}

// edge returns the edge on a line, or false if the line is no row of the table.
func (c *columns) edge(line string) (e typedEdge, isRow bool, err error) {
	cells := c.split(line)
	if strings.Trim(strings.Join(cells, ""), "-:") == "" {
		return e, true, nil // An empty row, or Markdown's rule.
	}
	if len(cells) == 1 || strings.ContainsAny(cells[0], ":=") || strings.HasPrefix(cells[0], "#") || c.separator == ' ' && len(cells) != c.count {
		return e, false, nil
	}
	if len(cells) <= slices.Max(c.at[:]) || len(cells) > c.count && strings.Join(cells[c.count:], "") != "" {
		return e, true, fmt.Errorf("the row has %d cells, but the header has %d", len(cells), c.count)
	}
	if e.from, e.to = cells[c.at[0]], cells[c.at[1]]; c.at[2] >= 0 {
		e.cost = cells[c.at[2]]
	}
	if e.from == "" || e.to == "" || c.at[2] >= 0 && e.cost == "" {
		err = errEmptyCell
	}
	return e, true, err
}
