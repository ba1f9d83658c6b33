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
	format Format
	// multiPV and checked say which of the optional parts a run has.
	multiPV, checked bool
}

func (r *run) newEncoder() encoder {
	return encoder{format: r.format, multiPV: r.options.MultiPV > 1, checked: r.options.Check}
}

// style is that of game records where people read a game, and else the protocol's.
func (e encoder) style(t *task) games.Style {
	if e.format == PGN || e.format == Text && t.Review != nil {
		return games.Algebraic
	}
	return games.Plain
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
		return appendCSV(buf, &t.Record)
	case PGN:
		return annotated(t).Append(buf)
	}
	return buf
}

// appendScore writes a line's value as people read it: +0.25, or #3 for a win
// in three moves.
func appendScore(buf []byte, l Line) []byte {
	switch {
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

func scoreText(l Line) string { return string(appendScore(nil, l)) }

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
