package match

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/protocol/client"
)

const (
	maxTime = 365 * 24 * time.Hour
	// searchSilence is how long a search without a clock may print nothing.
	searchSilence = time.Minute
	// silencesPerSearch ends a search that talks on and never moves.
	silencesPerSearch = 10
)

// Limits bound a player's search for each move; the first one reached does. A
// zero field sets no limit, and at least one must be set.
type Limits struct {
	Clock    TimeControl   `json:"tc,omitzero"`
	MoveTime time.Duration `json:"movetime_ns,omitzero"`
	Nodes    int64         `json:"nodes,omitzero"`
	Depth    int           `json:"depth,omitzero"`
}

func (l Limits) validate() error {
	c := l.Clock
	switch {
	case l == Limits{}:
		return errors.New("nothing limits its search: give a clock, move time, nodes or depth")
	case min(l.MoveTime, c.Time, c.Increment) < 0 || min(l.Depth, c.Moves) < 0 || l.Nodes < 0:
		return errors.New("a search limit is negative")
	case max(l.MoveTime, c.Time, c.Increment) > maxTime:
		return errors.New("a time limit is over a year")
	case c.Time%time.Millisecond != 0 || c.Increment%time.Millisecond != 0:
		return errors.New("its time control is not in whole milliseconds")
	case c.Moves > MaxPlies:
		return fmt.Errorf("its time control has more than %d moves", MaxPlies)
	case c.Moves > 0 && c.Time == 0:
		return errors.New("its time control has moves but no time")
	}
	return nil
}

// TimeControl is a game clock.
type TimeControl struct {
	// Moves, unless 0, is after how many moves Time is given again.
	Moves int
	Time  time.Duration
	// Increment is added after each move. With no Time, it is also the start.
	Increment time.Duration
}

// ParseTimeControl reads "[MOVES/][MINUTES:]SECONDS[+INCREMENT]", such as
// "10+0.1" or "40/1:30".
func ParseTimeControl(text string) (TimeControl, error) {
	var control TimeControl
	valid := true
	seconds := func(number string) time.Duration {
		value, err := strconv.ParseFloat(strings.TrimSpace(number), 64)
		if err != nil || !(value >= 0 && value <= maxTime.Seconds()) {
			valid = false
			return 0
		}
		return time.Duration(math.Round(value*1000)) * time.Millisecond
	}
	rest := text
	if moves, after, ok := strings.Cut(rest, "/"); ok {
		control.Moves, _ = strconv.Atoi(strings.TrimSpace(moves))
		rest, valid = after, control.Moves > 0
	}
	if before, increment, ok := strings.Cut(rest, "+"); ok {
		rest, control.Increment = before, seconds(increment)
	}
	if minutes, after, ok := strings.Cut(rest, ":"); ok {
		rest, control.Time = after, 60*seconds(minutes)
	}
	control.Time += seconds(rest)
	if !valid || (Limits{Clock: control}).validate() != nil {
		return TimeControl{}, fmt.Errorf("time control %.40q is not [MOVES/]SECONDS[+INCREMENT], such as 10+0.1 or 40/60", text)
	}
	return control, nil
}

// String returns what [ParseTimeControl] reads.
func (c TimeControl) String() string {
	text := formatSeconds(c.Time)
	if c.Moves > 0 {
		text = strconv.Itoa(c.Moves) + "/" + text
	}
	if c.Increment > 0 {
		text += "+" + formatSeconds(c.Increment)
	}
	return text
}

func formatSeconds(d time.Duration) string {
	return strconv.FormatFloat(float64(d.Milliseconds())/1000, 'f', -1, 64)
}

// MarshalText writes the form of String.
func (c TimeControl) MarshalText() ([]byte, error) { return []byte(c.String()), nil }

// UnmarshalText reads the form of String.
func (c *TimeControl) UnmarshalText(text []byte) (err error) {
	*c, err = ParseTimeControl(string(text))
	return err
}

// clock is one player's limits during a game.
type clock struct {
	Limits
	// left may be negative within the margin, which is a loan and not a gift
	// at every move.
	left  time.Duration
	moves int
}

func newClock(limits Limits) clock {
	return clock{Limits: limits, left: cmp.Or(limits.Clock.Time, limits.Clock.Increment)}
}

func (c *clock) running() bool { return c.Clock != TimeControl{} }

// allowance returns the time for the next move, and false if time sets no limit.
func (c *clock) allowance() (time.Duration, bool) {
	if c.running() && (c.MoveTime == 0 || c.left < c.MoveTime) {
		return c.left, true
	}
	return c.MoveTime, c.MoveTime > 0
}

// request returns the limits for side's next move.
func (c *clock) request(side games.Player, opponent *clock, s *Settings) client.Limits {
	limits := client.Limits{MoveTime: c.MoveTime, Nodes: c.Nodes, Depth: c.Depth}
	if c.running() {
		if !opponent.running() {
			opponent = c
		}
		limits.Clocks[side] = client.Clock{Left: max(c.left, time.Millisecond), Increment: c.Clock.Increment}
		limits.Clocks[side.Other()] = client.Clock{Left: opponent.left, Increment: opponent.Clock.Increment}
		if c.Clock.Moves > 0 {
			limits.MovesToGo = c.Clock.Moves - c.moves%c.Clock.Moves
		}
	}
	if allowance, timed := c.allowance(); timed {
		limits.Timeout = max(allowance+s.Margin, time.Millisecond)
	} else {
		limits.Silence = cmp.Or(s.Timeout, searchSilence)
		limits.Timeout = silencesPerSearch * limits.Silence
	}
	return limits
}

// charge takes a move's time off the clock.
func (c *clock) charge(elapsed time.Duration) {
	c.moves++
	c.left += c.Clock.Increment - elapsed
	if c.Clock.Moves > 0 && c.moves%c.Clock.Moves == 0 {
		c.left += c.Clock.Time
	}
	c.left = min(c.left, maxTime)
}
