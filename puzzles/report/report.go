// Package report solves instances of a puzzle, checks the results and writes
// them for people or programs. It is what "engine solve" runs.
package report

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/boyi-engine/boyi/puzzles"
	"github.com/boyi-engine/boyi/statespace"
)

// All as a request's algorithm or heuristic compares each that an instance has.
const All = "all"

// CompareTime is the time for each method of a comparison that sets no node or
// time limit, as blind searches may never end.
const CompareTime = 2 * time.Second

// Options say how to solve and what to write.
type Options struct {
	Request puzzles.Request
	// JSON writes a line of JSON for each result, instead of text.
	JSON bool
	// Check replays each solution, and compares its cost with the expected one.
	Check bool
	// OnRefusal, if set, is told why each bad entry was refused.
	OnRefusal func(line int, err error)
}

// Totals add up a run.
type Totals struct {
	// Results counts the searches, of which Solved found a goal and Failed did
	// not pass the check. Refused counts the bad entries.
	Results, Solved, Failed, Refused int
	// Cost is that of the solved ones.
	Cost                 float64
	Expanded, Generated  int64
	Elapsed, Preparation time.Duration
}

// Err returns an error if an entry was refused, a check failed or there was
// nothing to solve.
func (t Totals) Err() error {
	var faults []string
	if t.Refused == 1 && t.Results == 0 {
		faults = append(faults, "nothing was solved")
	} else if t.Refused > 0 {
		faults = append(faults, fmt.Sprintf("%d of %d instances were refused", t.Refused, t.Refused+t.Results))
	}
	if t.Failed > 0 {
		faults = append(faults, fmt.Sprintf("%d of %d results failed the check", t.Failed, t.Results))
	}
	if t.Results+t.Refused == 0 {
		faults = append(faults, "there are no instances")
	}
	if faults == nil {
		return nil
	}
	return errors.New(strings.Join(faults, ", and "))
}

// outcome is the result of one search.
type outcome struct {
	puzzles.Solution
	entry   puzzles.Entry
	counted bool
	// verdict is passed, or why the check failed; it is empty if there was none.
	verdict string
}

const passed = "ok"

// stating returns o with the conventions among its notes, which every format
// shows, if any was chosen.
func (o outcome) stating(c puzzles.Conventions) outcome {
	if o.Conventions != nil && !c.IsDefault() {
		o.Notes, o.Conventions = slices.Insert(o.Notes, 0, o.Conventions()), nil
	}
	return o
}

func (o outcome) titles() []string {
	if o.Titles != nil {
		return o.Titles
	}
	return o.Moves
}

// writer is an output format.
type writer interface {
	outcome(o outcome) error
	refusal(line int, err error) error
	finish(t Totals) error
}

// Run solves entries in turn and writes each result to w as it comes. In text,
// a lone result is drawn, and several make a table. A bad entry is counted and
// the rest go on. The error is for a request that cannot be served, a failed
// write, or the end of ctx.
func Run(ctx context.Context, w io.Writer, entries iter.Seq[puzzles.Entry], o Options) (Totals, error) {
	r := &runner{Options: o}
	for entry, alone := range flagAlone(entries) {
		if r.out == nil {
			r.out = o.writer(w, alone)
		}
		if err := r.solve(ctx, entry); err != nil {
			return r.Totals, err
		}
		if ctx.Err() != nil {
			break
		}
	}
	if r.out == nil {
		return r.Totals, nil
	}
	return r.Totals, cmp.Or(r.out.finish(r.Totals), ctx.Err())
}

// flagAlone returns entries, each with whether it is the only one.
func flagAlone(entries iter.Seq[puzzles.Entry]) iter.Seq2[puzzles.Entry, bool] {
	return func(yield func(puzzles.Entry, bool) bool) {
		var first puzzles.Entry
		count := 0
		for entry := range entries {
			if count++; count == 1 {
				first = entry
			} else if count == 2 && !yield(first, false) || !yield(entry, false) {
				return
			}
		}
		if count == 1 {
			yield(first, true)
		}
	}
}

func (o Options) writer(w io.Writer, alone bool) writer {
	switch {
	case o.JSON:
		return newJSONLines(w)
	case alone && !o.compares():
		return page{w}
	}
	return &table{w: w, lines: !alone, sums: !o.compares(), checks: o.Check, counts: o.Request.Count}
}

func (o Options) compares() bool {
	return strings.EqualFold(o.Request.Algorithm, All) || strings.EqualFold(o.Request.Heuristic, All)
}

type runner struct {
	Options
	Totals
	out writer
}

func (r *runner) solve(ctx context.Context, entry puzzles.Entry) error {
	if entry.Err != nil {
		return r.refuse(entry.Line, entry.Err)
	}
	depth, shown := 0, map[[2]string]bool{}
	for request := range r.requests(entry.Instance.Methods()) {
		if r.compares() && request.Algorithm == statespace.DepthLimited.String() && request.Limits.Depth == 0 {
			request.Limits.Depth = max(depth, 1)
		}
		solution, err := entry.Instance.Solve(ctx, request)
		switch misfit := errors.As(err, new(puzzles.RequestError)); {
		case misfit && strings.EqualFold(r.Request.Algorithm, All) && depth > 0:
			continue // This algorithm cannot do what the first one did, such as count.
		case misfit:
			return err
		case err != nil:
			return r.refuse(entry.Line, err)
		}
		if depth == 0 {
			depth = max(len(solution.Moves), 1)
		}
		method := [2]string{solution.Algorithm, solution.Heuristic}
		if shown[method] {
			continue // One heuristic chose another.
		}
		shown[method] = true
		if err := r.record(outcome{Solution: solution, entry: entry, counted: request.Count}.stating(request.Conventions)); err != nil || ctx.Err() != nil {
			return err
		}
	}
	return nil
}

// requests returns the one request, or each of a comparison, the default first.
func (o Options) requests(methods puzzles.Methods) iter.Seq[puzzles.Request] {
	algorithms, heuristics := []string{o.Request.Algorithm}, []string{o.Request.Heuristic}
	if strings.EqualFold(o.Request.Algorithm, All) {
		algorithms = methods.Algorithms
		// The first row must work, and few algorithms can count.
		if at := slices.Index(algorithms, statespace.IDAStar.String()); at > 0 && o.Request.Count {
			algorithms = slices.Concat(algorithms[at:at+1], algorithms[:at], algorithms[at+1:])
		}
	}
	if strings.EqualFold(o.Request.Heuristic, All) {
		heuristics = methods.Heuristics
	}
	return func(yield func(puzzles.Request) bool) {
		for _, name := range algorithms {
			request, tried := o.Request, heuristics
			if o.compares() && request.Limits.Nodes == 0 && request.Limits.MoveTime == 0 {
				request.Limits.MoveTime = CompareTime
			}
			if a, searches := methods.Search(name); len(algorithms) > 1 {
				if !searches || !a.Weighted() {
					request.Weight = 0
				}
				request.Conventions = request.Conventions.For(methods, name)
				if a != statespace.SMAStar {
					request.Capacity = 0
				}
				if !a.Informed() {
					tried = heuristics[:1]
				}
			}
			for _, request.Heuristic = range tried {
				if request.Algorithm = name; !yield(request) {
					return
				}
			}
		}
	}
}

func (r *runner) refuse(line int, err error) error {
	r.Refused++
	if r.OnRefusal != nil {
		r.OnRefusal(line, err)
	}
	return r.out.refusal(line, err)
}

func (r *runner) record(o outcome) error {
	if r.Check {
		if o.verdict = check(o); o.verdict != passed {
			r.Failed++
		}
	}
	if r.Results++; o.Status == statespace.Solved {
		r.Solved++
		r.Cost += o.Cost
	}
	r.Expanded += o.Expanded
	r.Generated += o.Generated
	r.Elapsed += o.Elapsed
	r.Preparation += o.Preparation
	return r.out.outcome(o)
}

func check(o outcome) string {
	switch e := o.entry; {
	case o.Status == statespace.Unsolvable && !e.HasExpected:
		return passed
	case o.Status != statespace.Solved:
		return "not solved"
	case e.HasExpected && math.Abs(o.Cost-e.Expected) > e.Tolerance:
		return "expected " + puzzles.FormatCost(e.Expected)
	}
	if start, ok := o.entry.Instance.(puzzles.Playable); ok {
		if end, err := start.Play(o.Moves...); err != nil {
			return err.Error()
		} else if !end.Solved() {
			return "the moves reach no goal"
		}
	}
	return passed
}
