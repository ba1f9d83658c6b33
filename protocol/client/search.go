package client

import (
	"cmp"
	"errors"
	"strconv"
	"strings"
	"time"
)

// Clock is one player's time.
type Clock struct{ Left, Increment time.Duration }

// Limits end a search. A zero field sets no limit.
type Limits struct {
	// Clocks are the first and the second player's.
	Clocks    [2]Clock
	MovesToGo int
	MoveTime  time.Duration
	Nodes     int64
	Depth     int
	// Moves, unless empty, are the only first moves to search.
	Moves []string
	// Lines asks for Answer.Lines.
	Lines bool

	// Timeout is when the engine is given up; 0 means the engine's own timeout.
	Timeout time.Duration
	// Silence gives it up sooner, once it has printed nothing for so long.
	Silence time.Duration
}

// Search asks for a move. The position is what follows "position" in UCI, such
// as "startpos moves e2e4".
func (e *Engine) Search(position string, limits Limits) (Answer, error) {
	if err := e.compose(position, "go", &limits); err != nil {
		return Answer{}, err
	}
	e.begin(limits.patience(e.timeout))
	return e.await(&limits)
}

// compose makes the request for a search.
func (e *Engine) compose(position, command string, limits *Limits) error {
	if err := oneLine(position); err != nil {
		return err
	}
	if e.brain != nil {
		if command != "go" || len(limits.Moves) > 0 {
			return errors.New("a Gomocup engine can neither ponder nor be held to certain moves")
		}
		return e.composeTurn(position, limits)
	}
	e.request = append(append(e.request[:0], "position "...), position...)
	e.request = limits.appendTo(append(append(e.request, '\n'), command...), e.protocol)
	moves := strings.Join(limits.Moves, " ")
	if moves != "" {
		e.request = append(append(e.request, " searchmoves "...), moves...)
	}
	e.request = append(e.request, '\n')
	return oneLine(moves)
}

// await reads a search to its end.
func (e *Engine) await(limits *Limits) (answer Answer, err error) {
	for {
		line, err := e.process.readLine()
		if err != nil {
			answer.Elapsed = e.process.elapsed()
			return answer, err
		}
		if e.brain == nil && answer.read(line, limits.Lines) || e.brain != nil && e.readBrain(&answer, line, limits.Lines) {
			answer.Elapsed = e.process.elapsed()
			e.end()
			return answer, nil
		}
		if limits.Silence > 0 {
			e.process.allow(min(cmp.Or(limits.Timeout, e.timeout), e.process.elapsed()+limits.Silence))
		}
		if !answer.Stopped && e.brain == nil && limits.farBeyond(answer.Nodes) {
			answer.Stopped = true
			e.process.send([]byte("stop\n"))
		}
	}
}

// patience returns how long the first line of a search may take.
func (l *Limits) patience(usual time.Duration) time.Duration {
	timeout := cmp.Or(l.Timeout, usual)
	return min(timeout, cmp.Or(l.Silence, timeout))
}

// farBeyond leaves room for engines that count nodes in batches or finish an iteration.
func (l *Limits) farBeyond(nodes int64) bool { return l.Nodes > 0 && nodes/8-2000 > l.Nodes }

func (l *Limits) appendTo(line []byte, protocol Protocol) []byte {
	add := func(name string, value int64) { line = strconv.AppendInt(append(line, name...), value, 10) }
	if l.Clocks != [2]Clock{} {
		names := [4]string{" wtime ", " btime ", " winc ", " binc "}
		if protocol == UGI {
			names = [4]string{" p1time ", " p2time ", " p1inc ", " p2inc "}
		}
		// Many engines take 0 for no clock at all.
		add(names[0], max(1, l.Clocks[0].Left.Milliseconds()))
		add(names[1], max(1, l.Clocks[1].Left.Milliseconds()))
		add(names[2], l.Clocks[0].Increment.Milliseconds())
		add(names[3], l.Clocks[1].Increment.Milliseconds())
	}
	if l.MovesToGo > 0 {
		add(" movestogo ", int64(l.MovesToGo))
	}
	if l.MoveTime > 0 {
		add(" movetime ", max(1, l.MoveTime.Milliseconds()))
	}
	if l.Nodes > 0 {
		line = strconv.AppendInt(append(line, " nodes "...), l.Nodes, 10)
	}
	if l.Depth > 0 {
		add(" depth ", int64(l.Depth))
	}
	return line
}
