package analysis

import (
	"fmt"
	"strings"
	"time"

	"github.com/boyi-engine/boyi/alphabeta"
	"github.com/boyi-engine/boyi/games"
)

// Record is the outcome for one entry of the input: an error, a review, or
// else a result.
type Record struct {
	// File is the input's name if there are several inputs.
	File string
	// Line is where the entry starts, or where its error is.
	Line int
	// ID is the input's own name for the entry, if it has one.
	ID string
	// Game is the name of the game, if the entry gives one.
	Game string
	// Err is why the entry could not be analysed.
	Err error
	// Review is the analysis of a whole game.
	Review *Review
	// Result is the analysis of one position.
	Result
	// Check is the verdict on Result.
	Check Check
}

// Result is what a search found out about a position.
type Result struct {
	// Position is text that [games.Spec.Setup] reads.
	Position string
	// Lines holds the best lines, best first. In a finished game its one line
	// has no moves.
	Lines   []Line
	Depth   int
	Nodes   int64
	Elapsed time.Duration
}

// Line is a line of play and its value for the side to move.
type Line struct {
	alphabeta.Line
	// Names are the names of Moves.
	Names []string
}

// First returns the name of the line's first move, or "" if it has none.
func (l Line) First() string {
	if len(l.Names) == 0 {
		return ""
	}
	return l.Names[0]
}

// Bounded reports that Mate is only a bound: the winner needs at most that many
// moves, and may need fewer.
func (l Line) Bounded() bool { return l.HasMate && !l.Exact && max(l.Mate, -l.Mate) > 1 }

// forFirst returns the line of mover as the first player sees it.
func (l Line) forFirst(mover games.Player) Line {
	if mover == games.Second {
		return l.negated()
	}
	return l
}

func (l Line) negated() Line {
	l.Score, l.Mate, l.AtLeast, l.AtMost = -l.Score, -l.Mate, -l.AtMost, -l.AtLeast
	switch l.Proved {
	case games.Win:
		l.Proved = games.Loss
	case games.Loss:
		l.Proved = games.Win
	}
	return l
}

func newResult(position string, g games.Game, found alphabeta.Result, style games.Style) Result {
	r := Result{Position: position, Lines: make([]Line, len(found.Lines)), Depth: found.Depth, Nodes: found.Nodes, Elapsed: found.Elapsed}
	for i, line := range found.Lines {
		r.Lines[i] = Line{line, games.FormatLine(g, line.Moves, style)}
	}
	return r
}

// Summary counts what has been analysed, including what an earlier run left in
// a resumed file.
type Summary struct {
	// Positions includes those of the Games reviewed.
	Positions int64 `json:"positions"`
	Games     int64 `json:"games"`
	// Errors counts the entries that could not be analysed.
	Errors int64 `json:"errors"`
	// Checked counts the positions judged, and Mismatches those that failed.
	Checked    int64 `json:"checked"`
	Mismatches int64 `json:"mismatches"`
	Nodes      int64 `json:"nodes"`
	// Resumed counts the Positions that an earlier run analysed.
	Resumed int64 `json:"-"`
	// Elapsed is the length of this run.
	Elapsed time.Duration `json:"-"`
}

func (s *Summary) add(r *Record) {
	switch {
	case r.Err != nil:
		s.Errors++
	case r.Review != nil:
		s.Games++
		for i := range r.Review.Steps {
			s.Positions++
			s.Nodes += r.Review.Steps[i].Nodes
		}
	default:
		s.Positions++
		s.Nodes += r.Nodes
		if r.Check.Expected != "" {
			s.Checked++
			if !r.Check.Passed {
				s.Mismatches++
			}
		}
	}
}

// String returns the counts in one line.
func (s Summary) String() string {
	parts := []string{counted(s.Positions, "position", "positions")}
	if s.Games > 0 {
		parts[0] += " in " + counted(s.Games, "game", "games")
	}
	if s.Resumed > 0 {
		parts[0] += fmt.Sprintf(" (%d from an earlier run)", s.Resumed)
	}
	if s.Checked > 0 {
		parts = append(parts, fmt.Sprintf("%d checked", s.Checked), counted(s.Mismatches, "mismatch", "mismatches"))
	}
	if s.Errors > 0 {
		parts = append(parts, counted(s.Errors, "error", "errors"))
	}
	return fmt.Sprintf("%s, %s, %.3f s", strings.Join(parts, ", "), counted(s.Nodes, "node", "nodes"), s.Elapsed.Seconds())
}

func counted(n int64, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return fmt.Sprintf("%d %s", n, many)
}
