package analysis

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/internal/format/pgn"
)

// Format is a way of writing records.
type Format string

// The formats.
const (
	// Text is a table for people.
	Text Format = "text"
	// JSONL is a JSON object for each position, one a line.
	JSONL Format = "jsonl"
	// CSV is a header, then a row for each line of play.
	CSV Format = "csv"
	// PGN is the input's games with annotations added, and a game for each position.
	PGN Format = "pgn"
)

// ParseFormat returns the format with that name, in any letter case.
func ParseFormat(name string) (Format, error) {
	switch format := Format(strings.ToLower(name)); format {
	case Text, JSONL, CSV, PGN:
		return format, nil
	case "json", "ndjson":
		return JSONL, nil
	}
	return "", fmt.Errorf("unknown format %.40q: the formats are text, jsonl, csv and pgn", name)
}

// encoder writes tasks in one format, for one goroutine.
type encoder struct {
	format    Format
	style     games.Style
	annotator annotator
	// multiPV and checked say which of the optional parts a run has.
	multiPV, checked bool
	// shortRows leaves out the CSV columns that a resumed file's header lacks.
	shortRows bool
}

// newEncoder names moves as game records do where people read them, and else as
// the protocol does.
func (r *run) newEncoder() encoder {
	e := encoder{format: r.format, annotator: "Boyi", multiPV: r.options.MultiPV > 1, checked: r.options.Check, shortRows: r.shortRows}
	if r.algebraic || r.format == PGN || r.format == Text {
		e.style = games.Algebraic
	}
	if r.options.Engine != nil {
		e.annotator = annotator(r.options.Engine.name())
	}
	return e
}

func (e encoder) header() []byte {
	if e.format == CSV {
		return []byte(csvHeader)
	}
	return nil
}

func (e encoder) append(buf []byte, t *task) []byte {
	switch e.format {
	case Text:
		return e.appendText(buf, t)
	case JSONL:
		return e.appendJSON(buf, &t.Record)
	case CSV:
		return e.appendCSV(buf, &t.Record)
	case PGN:
		return e.annotator.annotated(t).Append(buf)
	}
	return buf
}

// appendScore writes a line's value as people read it: +0.25, #3 for a win in
// three moves, or #≤3 for one in three at most.
func appendScore(buf []byte, l Line) []byte {
	switch {
	case l.Bounded() && l.Mate < 0:
		return strconv.AppendInt(append(buf, "#-≤"...), int64(-l.Mate), 10)
	case l.Bounded():
		return strconv.AppendInt(append(buf, "#≤"...), int64(l.Mate), 10)
	case l.HasMate:
		return strconv.AppendInt(append(buf, '#'), int64(l.Mate), 10)
	case l.Score >= games.Winning:
		return append(buf, "won"...)
	case l.Score <= -games.Winning:
		return append(buf, "lost"...)
	case l.Score > 0:
		buf = append(buf, '+')
	case l.Score < 0:
		buf = append(buf, '-')
	}
	size := max(l.Centi(), -l.Centi())
	return append(strconv.AppendInt(buf, int64(size/100), 10), '.', byte('0'+size/10%10), byte('0'+size%10))
}

// provedText returns "win", "loss" or "draw", or "" for what is not proved.
func provedText(l Line) string {
	if l.Proved == games.Ongoing {
		return ""
	}
	return l.Proved.String()
}

// label returns the step's move with its number and mark, as in "12... Nf6?".
func (s *Step) label() string {
	return pgn.MoveNumber(s.Ply) + " " + s.Move + s.Judgement().mark()
}

// fault says what was wrong with the step's move, if anything.
func (s *Step) fault() string {
	switch {
	case s.Threw():
		return fmt.Sprintf("blunder: turns a %s into a %s", s.Lines[0].Proved, s.Played.Proved)
	case s.Judgement() != Sound:
		return fmt.Sprintf("%s: chances fall from %.0f%% to %.0f%%", s.Judgement(), s.Lines[0].Chances(), s.Played.Chances())
	}
	return ""
}

// verdict names the move that threw the game, if one did.
func (r *Review) verdict() string {
	s := r.Decider()
	if s == nil {
		return ""
	}
	return fmt.Sprintf("%s threw the game: %s kept the %s", s.label(), s.Lines[0].First(), s.Lines[0].Proved)
}

func tenths(x float64) string { return strconv.FormatFloat(x, 'f', 1, 64) }

// texts returns empty texts for a player who made no move.
func (a Accuracy) texts() (percent, averageLoss string) {
	if a.Moves == 0 {
		return "", ""
	}
	return tenths(a.Percent), tenths(a.AverageLoss)
}
