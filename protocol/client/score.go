package client

import (
	"bytes"
	"fmt"
	"strconv"
)

// maxScore is the largest number that is taken from an engine as it stands.
const maxScore = 1 << 30

// Score is an engine's view of a position, for the side to move.
type Score struct {
	// Value is in centipawns or, with Mate, the moves to a win, which are
	// zero or negative for a loss.
	Value int32
	Mate  bool
	// Known is false if the engine gave no score.
	Known bool
}

func scoreOf(value int64, mate bool) Score {
	return Score{Known: true, Mate: mate, Value: int32(min(max(value, -maxScore), maxScore))}
}

// Centipawns returns Value, or for a mate a number that no estimate exceeds.
func (s Score) Centipawns() int {
	switch {
	case !s.Mate:
		return int(s.Value)
	case s.Value > 0:
		return maxScore
	default:
		return -maxScore
	}
}

// MarshalJSON writes centipawns as 25, a mate as "#-3" and no score as null.
func (s Score) MarshalJSON() ([]byte, error) {
	switch {
	case !s.Known:
		return []byte("null"), nil
	case s.Mate:
		return fmt.Appendf(nil, `"#%d"`, s.Value), nil
	default:
		return strconv.AppendInt(nil, int64(s.Value), 10), nil
	}
}

// UnmarshalJSON reads what MarshalJSON writes.
func (s *Score) UnmarshalJSON(text []byte) error {
	if string(text) == "null" {
		*s = Score{}
		return nil
	}
	digits, mate := bytes.CutPrefix(bytes.TrimSuffix(text, []byte(`"`)), []byte(`"#`))
	value, err := strconv.ParseInt(string(digits), 10, 32)
	if err != nil {
		return fmt.Errorf("%.40s is not a score", text)
	}
	*s = Score{Value: int32(value), Mate: mate, Known: true}
	return nil
}
