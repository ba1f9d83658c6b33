package report

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/boyi-engine/boyi/internal/format/textio"
	"github.com/boyi-engine/boyi/puzzles"
	"github.com/boyi-engine/boyi/statespace"
)

// page writes one result in full.
type page struct{ w io.Writer }

func (page) refusal(int, error) error { return nil }

func (page) finish(Totals) error { return nil }

func (p page) outcome(o outcome) error {
	text := bufio.NewWriter(p.w)
	solved := o.Status == statespace.Solved
	if o.Draw != nil && (solved || len(o.Moves) > 0) {
		fmt.Fprintln(text, o.Draw())
	}
	fmt.Fprintln(text, headline(o))
	words := []string{"Best partial path:"}
	if solved {
		words[0] = "Moves:"
	}
	// Millions of moves are written a paragraph at a time.
	for titles := range slices.Chunk(o.titles(), 1<<14) {
		for _, title := range titles {
			words = append(words, textio.Printable(title))
		}
		fmt.Fprint(text, textio.Wrap(words))
		words = words[:0]
	}
	if o.counted && o.Status == statespace.Limited {
		fmt.Fprintf(text, "Solutions: at least %d\n", o.Solutions)
	} else if o.counted {
		fmt.Fprintf(text, "Solutions: %d\n", o.Solutions)
	}
	fmt.Fprintf(text, "Search: %s; %d expanded, %d generated, %s\n", method(o), o.Expanded, o.Generated, times(o.Elapsed, o.Preparation))
	if o.Penetrance() > 0 {
		fmt.Fprintf(text, "Penetrance %.3g, effective branching factor %.3f\n", o.Penetrance(), o.Branching())
	}
	if o.Conventions != nil {
		fmt.Fprintln(text, o.Conventions())
	}
	for _, note := range o.Notes {
		fmt.Fprintln(text, note)
	}
	if o.verdict != "" {
		fmt.Fprintln(text, "Check:", o.verdict)
	}
	return text.Flush()
}

func headline(o outcome) string {
	switch {
	case o.Status == statespace.Solved && o.Optimal:
		return fmt.Sprintf("solved: cost %s, optimal", puzzles.FormatCost(o.Cost))
	case o.Status == statespace.Solved:
		return fmt.Sprintf("solved: cost %s, which may not be the least", puzzles.FormatCost(o.Cost))
	case o.Status == statespace.Limited:
		return "limit: " + string(o.Limit)
	}
	return string(o.Status)
}

func method(o outcome) string {
	if o.Heuristic == "" {
		return o.Algorithm
	}
	return o.Algorithm + " with " + o.Heuristic
}

func times(search, preparation time.Duration) string {
	text := fmt.Sprintf("%.2f ms", milliseconds(search))
	if preparation >= time.Millisecond {
		text += fmt.Sprintf(" after %.0f ms of setup", milliseconds(preparation))
	}
	return text
}

// table writes a row for each result. Its columns have fixed widths, so that
// each row can be shown as soon as it is known.
type table struct {
	w                           io.Writer
	lines, sums, checks, counts bool
	started                     bool
	notes                       []string
}

// maxNotes is the most notes under a table.
const maxNotes = 8

func (t *table) row(line, solutions, verdict string, cells ...any) error {
	text := fmt.Sprintf("%-10s %-10s %-13s %12s %-7s %11s %11s %10s %9s %9s", cells...)
	if t.lines {
		text = fmt.Sprintf("%5s %s", line, text)
	}
	if t.counts {
		text += fmt.Sprintf(" %10s", solutions)
	}
	if t.checks {
		text += " " + verdict
	}
	_, err := fmt.Fprintln(t.w, text)
	return err
}

func (*table) refusal(int, error) error { return nil }

func (t *table) outcome(o outcome) error {
	if !t.started {
		t.started = true
		err := t.row("line", "solutions", "check",
			"algorithm", "heuristic", "status", "cost", "optimal", "expanded", "generated", "penetrance", "branching", "ms")
		if err != nil {
			return err
		}
	}
	status, cost, optimal, penetrance, branching := headline(o), "-", "-", "-", "-"
	if o.Status == statespace.Solved {
		status, cost, optimal = string(o.Status), puzzles.FormatCost(o.Cost), "unknown"
	}
	if o.Optimal {
		optimal = "yes"
	}
	if o.Penetrance() > 0 {
		penetrance, branching = fmt.Sprintf("%.3g", o.Penetrance()), fmt.Sprintf("%.3f", o.Branching())
	}
	for _, note := range o.Notes {
		if len(t.notes) < maxNotes && !slices.Contains(t.notes, note) {
			t.notes = append(t.notes, note)
		}
	}
	return t.row(fmt.Sprint(o.entry.Line), fmt.Sprint(o.Solutions), o.verdict,
		o.Algorithm, cmp.Or(o.Heuristic, "-"), status, cost, optimal, fmt.Sprint(o.Expanded), fmt.Sprint(o.Generated),
		penetrance, branching, fmt.Sprintf("%.2f", milliseconds(o.Elapsed)))
}

func (t *table) finish(sum Totals) error {
	lines := t.notes
	if t.sums && sum.Results > 0 {
		lines = append(lines, fmt.Sprintf("%d of %d solved, at a cost of %s; %d expanded, %d generated, %s", sum.Solved, sum.Results,
			puzzles.FormatCost(sum.Cost), sum.Expanded, sum.Generated, times(sum.Elapsed, sum.Preparation)))
	}
	if len(lines) == 0 {
		return nil
	}
	_, err := fmt.Fprintf(t.w, "\n%s\n", strings.Join(lines, "\n"))
	return err
}
