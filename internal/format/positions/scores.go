package positions

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/boyi-engine/boyi/internal/format/lines"
	"github.com/boyi-engine/boyi/internal/format/textio"
)

const (
	// sampleLines is how much of a file settles whether it has Pons' scores.
	sampleLines = 2000
	// longRun is a number of packed columns that nobody would follow with a space and one more.
	longRun = 5

	cellGaps = " \t,;\u00a0"
)

// scoreSurvey tells Pons' "4453 2", a position and its score, from moves in
// groups, such as "44 53". One line may be either, so the others decide.
type scoreSurvey struct {
	// sample holds lines that start with a digit. It takes rules to judge them.
	sample      []string
	lookedAhead bool
	// expected is set if the user has said that the file holds answers.
	expected bool

	judged              int
	scores, moves, long bool
}

// cutPair splits a line of two numbers.
func cutPair(text string) (columns, number string, ok bool) {
	columns, rest := textio.CutDigits(text)
	number = strings.TrimLeft(rest, cellGaps)
	digits, after := textio.CutDigits(strings.TrimLeft(number, "+-−"))
	return columns, number, columns != "" && number != rest && digits != "" && after == ""
}

func (s *scoreSurvey) add(text string) {
	if len(s.sample) < sampleLines && text != "" && '0' <= text[0] && text[0] <= '9' {
		s.sample = append(s.sample, text)
	}
}

// survey notes a list's line, and at the first pair of numbers those that follow.
func (r *Reader) survey(text string) {
	r.scores.add(text)
	if r.scores.lookedAhead {
		return
	}
	if _, _, r.scores.lookedAhead = cutPair(text); !r.scores.lookedAhead {
		return
	}
	var ahead []lines.Line
	for size := 0; len(ahead) < sampleLines && size < lines.MaxLength && (!r.Live || r.lines.Ready()); {
		line, err := r.lines.Next()
		if err != nil {
			break
		}
		ahead, size = append(ahead, line), size+len(line.Text)+len(line.Start)
		text, _, _ := strings.Cut(unpad(strings.TrimSpace(line.Text)), " #")
		r.scores.add(strings.TrimRight(text, cellGaps))
	}
	r.lines.Unread(ahead...)
}

// readings says what the number after packed columns can be.
func (r *Rules) readings(number string) (score, moves bool) {
	n, err := strconv.Atoi(number)
	moves = strings.Trim(number, r.columns) == ""
	return !moves || err == nil && n <= r.maxScore, moves
}

func (s *scoreSurvey) judge(rules *Rules) {
	for _, text := range s.sample[s.judged:] {
		if columns, number, ok := cutPair(text); ok {
			score, moves := rules.readings(number)
			s.scores, s.moves, s.long = s.scores || !moves, s.moves || !score, s.long || len(columns) >= longRun
		} else if strings.ContainsAny(text, cellGaps) && strings.Trim(text, rules.columns+cellGaps) == "" {
			s.moves = true
		}
	}
	s.judged = len(s.sample)
}

// settle moves Pons' score, if e has one, from the end of Text to Expected.
func (s *scoreSurvey) settle(e *Entry, rules *Rules) {
	columns, number, ok := cutPair(e.Text)
	if !ok {
		return
	}
	s.judge(rules)
	switch score, moves := rules.readings(number); {
	case !score, moves && s.moves && !s.scores:
	case !moves, !s.moves && (s.scores || s.long || s.expected && len(columns) > 1):
		e.Text, e.Expected.Score = columns, number
	case s.scores || len(columns) > 1 || len(number) > 1:
		e.Err = fmt.Errorf("%.60q may be the moves %s%s, or the position %[2]s with Pons' score %[3]s: "+
			"write moves with no gap, or a score with its sign (+%[3]s)", e.Text, columns, number)
	}
}
