package client

import (
	"bytes"
	"cmp"
	"strconv"
	"strings"
	"time"
)

// maxLines bounds what an engine can make an [Answer] hold.
const maxLines = 4096

// Answer is an engine's move, with the last that it said of its best line. A
// score that is only a lowerbound or an upperbound counts as unsaid.
type Answer struct {
	// Move is the word after "bestmove", which may be empty.
	Move string
	// Ponder is the reply that the engine expects, or "".
	Ponder string
	Score  Score
	Depth  int
	Nodes  int64
	// Lines holds the last of each MultiPV line in order, if Limits.Lines asked
	// for them. Nothing checks that their moves are legal.
	Lines []Line
	// Elapsed runs from sending the request to reading the move.
	Elapsed time.Duration
	// Stopped is set if the engine went far beyond Limits.Nodes, as those do
	// that lack such a limit, and was told to stop.
	Stopped bool
	// Refusal is the engine's first complaint, as about the position. It wraps
	// [ErrRefused], or is nil.
	Refusal error
}

// Line is a variation and its score.
type Line struct {
	Score Score
	Depth int
	Moves []string
}

// words hands out the words of a line without allocating.
type words []byte

func (w *words) next() []byte {
	rest := *w
	for len(rest) > 0 && rest[0] <= ' ' {
		rest = rest[1:]
	}
	end := 0
	for end < len(rest) && rest[end] > ' ' {
		end++
	}
	*w = rest[end:]
	return rest[:end]
}

func (w *words) number() (int64, bool) {
	n, err := strconv.ParseInt(string(w.next()), 10, 64)
	return n, err == nil
}

// read takes in one line of a search, and reports whether it was the last.
func (a *Answer) read(line []byte, keepLines bool) bool {
	rest := words(line)
	switch string(rest.next()) {
	case "bestmove":
		if a.Move = string(rest.next()); string(rest.next()) == "ponder" {
			a.Ponder = string(rest.next())
		}
		return true
	case "info":
		a.readInfo(rest, keepLines)
		a.Refusal = cmp.Or(a.Refusal, refusalIn(line))
	}
	return false
}

func (a *Answer) readInfo(rest words, keepLines bool) {
	line, rank, bound := Line{Depth: a.Depth}, int64(1), false
	for len(rest) > 0 {
		switch word := rest.next(); string(word) {
		case "depth":
			if n, ok := rest.number(); ok {
				line.Depth = int(min(max(n, 0), maxScore))
			}
		case "nodes":
			if n, ok := rest.number(); ok && n >= 0 {
				a.Nodes = n
			}
		case "multipv":
			rank, _ = rest.number()
		case "cp", "mate":
			if n, ok := rest.number(); ok {
				line.Score = scoreOf(n, bytes.Equal(word, []byte("mate")))
			}
		case "lowerbound", "upperbound":
			bound = true
		case "pv":
			if keepLines {
				line.Moves = variation(rest)
			}
		case "string":
			rest = nil
		}
	}
	if line.Score.Known && !bound {
		a.take(line, max(rank, 1), keepLines)
	} else if !a.Score.Known {
		a.Depth = line.Depth
	}
}

func (a *Answer) take(line Line, rank int64, keepLines bool) {
	if rank == 1 {
		a.Score, a.Depth = line.Score, line.Depth
	}
	switch known := int64(len(a.Lines)); {
	case keepLines && rank <= known:
		a.Lines[rank-1] = line
	case keepLines && rank == known+1 && rank <= maxLines:
		a.Lines = append(a.Lines, line)
	}
}

// variation returns the moves up to the next field, since "pv" need not come last.
func variation(rest words) []string {
	moves := strings.Fields(string(rest))
	for i, word := range moves {
		switch word {
		case "depth", "seldepth", "time", "nodes", "multipv", "score", "hashfull", "nps", "tbhits", "wdl", "string":
			return moves[:i]
		}
	}
	return moves
}
