package client

import (
	"bytes"
	"cmp"
	"strconv"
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

	// Timeout is when the engine is given up; 0 means the engine's own timeout.
	Timeout time.Duration
	// Silence gives it up sooner, once it has printed nothing for so long.
	Silence time.Duration
}

// Answer is an engine's move, with the last that it said of its best line.
type Answer struct {
	// Move is the word after "bestmove", which may be empty.
	Move  string
	Score Score
	Depth int
	Nodes int64
	// Elapsed runs from sending the request to reading the move.
	Elapsed time.Duration
	// Stopped is set if the engine went far beyond Limits.Nodes, as those do
	// that lack such a limit, and was told to stop.
	Stopped bool
	// Refusal is the engine's first complaint, as about the position. It wraps
	// [ErrRefused], or is nil.
	Refusal error
}

// Search asks for a move. The position is what follows "position" in the
// protocol, such as "startpos moves e2e4".
func (e *Engine) Search(position string, limits Limits) (Answer, error) {
	var answer Answer
	if err := oneLine(position); err != nil {
		return answer, err
	}
	e.request = append(append(e.request[:0], "position "...), position...)
	e.request = append(limits.appendTo(append(e.request, "\ngo"...), e.protocol), '\n')
	timeout := cmp.Or(limits.Timeout, e.timeout)
	e.begin(min(timeout, cmp.Or(limits.Silence, timeout)))
	for {
		line, err := e.process.readLine()
		if err != nil {
			answer.Elapsed = e.process.elapsed()
			return answer, err
		}
		if answer.read(line) {
			answer.Elapsed = e.process.elapsed()
			e.end()
			return answer, nil
		}
		if limits.Silence > 0 {
			e.process.allow(min(timeout, e.process.elapsed()+limits.Silence))
		}
		if !answer.Stopped && limits.farBeyond(answer.Nodes) {
			answer.Stopped = true
			e.process.send([]byte("stop\n"))
		}
	}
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
func (a *Answer) read(line []byte) bool {
	rest := words(line)
	switch string(rest.next()) {
	case "bestmove":
		a.Move = string(rest.next())
		return true
	case "info":
		a.readInfo(rest)
		a.Refusal = cmp.Or(a.Refusal, refusalIn(line))
	}
	return false
}

func (a *Answer) readInfo(rest words) {
	var score Score
	depth, best := a.Depth, true
	for len(rest) > 0 {
		switch word := rest.next(); string(word) {
		case "depth":
			if n, ok := rest.number(); ok {
				depth = int(min(max(n, 0), maxScore))
			}
		case "nodes":
			if n, ok := rest.number(); ok && n >= 0 {
				a.Nodes = n
			}
		case "multipv":
			n, _ := rest.number()
			best = n <= 1
		case "cp", "mate":
			if n, ok := rest.number(); ok {
				score = Score{Known: true, Mate: bytes.Equal(word, []byte("mate")), Value: int32(min(max(n, -maxScore), maxScore))}
			}
		case "string":
			rest = nil
		}
	}
	if score.Known && best {
		a.Score, a.Depth = score, depth
	} else if !a.Score.Known {
		a.Depth = depth
	}
}
