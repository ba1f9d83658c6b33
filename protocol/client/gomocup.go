package client

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/internal/format/board"
	"github.com/boyi-engine/boyi/internal/format/positions"
)

// Gomoku is the game that a [Gomocup] engine is to play. Its positions and moves
// are written as Boyi's gomoku writes them, and a1 is the protocol's 0,0.
type Gomoku struct {
	Width, Height int
	// ExactlyFive means that six in a row do not win.
	ExactlyFive bool
}

const brainFarewell = "END\r\n"

// errUnknown is a brain's answer to a command that it lacks.
var errUnknown = fmt.Errorf("%w as unknown", ErrRefused)

// brain is what has been said to a Gomocup engine.
type brain struct {
	Gomoku
	// settings are the options, which each game gets again.
	settings []Setting
	// stones are those on its board, and begun is set once it has been asked to move.
	stones []stone
	begun  bool
	limits [3]int64
	// moved is when its last move came.
	moved time.Time
}

// settleTime is left to a brain after its move, off its clock. Some, Rapfi among
// them, write the move a moment before they listen again, and drop what comes between.
const settleTime = 10 * time.Millisecond

func (b *brain) settle() { time.Sleep(settleTime - time.Since(b.moved)) }

type stone struct {
	board.Square
	side games.Player
}

func (e *Engine) startBrain() error {
	command := fmt.Sprintf("START %d", e.brain.Width)
	if e.brain.Width != e.brain.Height {
		command = fmt.Sprintf("RECTSTART %d,%d", e.brain.Width, e.brain.Height)
	}
	return e.clearBoard(command)
}

// restartBrain runs the program again if it lacks RESTART, which is optional.
func (e *Engine) restartBrain() error {
	if !e.brain.begun {
		return nil
	}
	e.brain.settle()
	err := e.clearBoard("RESTART")
	if !errors.Is(err, ErrRefused) {
		return err
	}
	old := e.process
	if err := e.run(); err != nil {
		return err
	}
	old.close(brainFarewell, exitGrace)
	return e.startBrain()
}

func (e *Engine) clearBoard(command string) error {
	e.brain.stones, e.brain.begun = nil, false
	var refusal error
	err := e.exchange(command+"\r\n", func(line []byte) bool {
		refusal = brainRefusal(line)
		rest := words(line)
		return refusal != nil || bytes.EqualFold(rest.next(), []byte("OK"))
	})
	if err = cmp.Or(err, refusal); err != nil {
		return fmt.Errorf("told %q, it %w", command, err)
	}
	return nil
}

func brainRefusal(line []byte) error {
	rest := words(line)
	switch strings.ToUpper(string(rest.next())) {
	case "ERROR":
		return fmt.Errorf("%w: %.200q", ErrRefused, bytes.TrimSpace(rest))
	case "UNKNOWN":
		return errUnknown
	}
	return nil
}

// setBrain keeps the settings for the next game. INFO has no answer.
func (e *Engine) setBrain(settings []Setting) error {
	for _, s := range settings {
		if err := oneLine(s.Name + s.Value); err != nil {
			return err
		}
		if strings.EqualFold(s.Name, "rule") {
			return errors.New("the rule follows from the game, and cannot be an option")
		}
		e.brain.settings = append(slices.DeleteFunc(e.brain.settings, func(old Setting) bool { return old.Name == s.Name }), s)
	}
	return nil
}

// read returns the stones of a position, in the order of play if that is known.
func (g Gomoku) read(position string) (stones []stone, turn games.Player, err error) {
	text, moves := positions.SplitText(position)
	if text != "" {
		b, err := board.Parse(text, g.Width, g.Height)
		if err != nil {
			return nil, 0, err
		}
		var squares [2][]board.Square
		for i, cell := range b.Cells {
			if cell != board.Empty {
				squares[cell-board.X] = append(squares[cell-board.X], board.Square{Col: i % g.Width, Row: i / g.Width})
			}
		}
		// Many brains take the stones for moves, so the colours alternate.
		for ; len(stones)/2 < len(squares[turn]); turn = turn.Other() {
			stones = append(stones, stone{squares[turn][len(stones)/2], turn})
		}
	}
	for _, move := range moves {
		square, err := board.ParseSquare(move, g.Width, g.Height)
		if err != nil {
			return nil, 0, fmt.Errorf("move %.20q: %w", move, err)
		}
		stones, turn = append(stones, stone{square, turn}), turn.Other()
	}
	return stones, turn, nil
}

// composeTurn sends TURN where the game goes on, and otherwise the whole board.
func (e *Engine) composeTurn(position string, limits *Limits) error {
	b := e.brain
	stones, turn, err := b.read(position)
	if err != nil {
		return err
	}
	b.settle()
	fixed := [3]int64{int64(limits.MoveTime), limits.Nodes, int64(limits.Depth)}
	goesOn := b.begun && fixed == b.limits && len(stones) > 0 && slices.Equal(stones[:len(stones)-1], b.stones)
	var request []byte
	if !goesOn {
		if err := e.restartBrain(); err != nil {
			return err
		}
		request = e.appendRules(request, limits, limits.Clocks[turn])
	}
	left := int64(math.MaxInt32) // The protocol's word for no limit.
	if limits.Clocks != [2]Clock{} {
		left = min(left, limits.Clocks[turn].Left.Milliseconds())
	}
	request = fmt.Appendf(request, "INFO time_left %d\r\n", left)
	switch {
	case goesOn:
		request = fmt.Appendf(request, "TURN %d,%d\r\n", stones[len(stones)-1].Col, stones[len(stones)-1].Row)
	case len(stones) == 0:
		request = append(request, "BEGIN\r\n"...)
	default:
		request = append(request, "BOARD\r\n"...)
		for _, s := range stones {
			request = fmt.Appendf(request, "%d,%d,%d\r\n", s.Col, s.Row, 1+(s.side^turn))
		}
		request = append(request, "DONE\r\n"...)
	}
	e.request, b.stones, b.begun, b.limits = request, stones, true, fixed
	return nil
}

// appendRules tells what holds for a whole game. The protocol has no increment,
// and its limits of nodes and depth are an extension that a brain may ignore.
func (e *Engine) appendRules(request []byte, limits *Limits, clock Clock) []byte {
	rule := 0
	if e.brain.ExactlyFive {
		rule = 1
	}
	// No time for a turn would mean a move at once.
	turn := cmp.Or(limits.MoveTime, clock.Left, limits.patience(e.timeout)/2)
	request = fmt.Appendf(request, "INFO rule %d\r\nINFO game_type 1\r\nINFO timeout_turn %d\r\nINFO timeout_match %d\r\n",
		rule, min(max(1, turn.Milliseconds()), math.MaxInt32), min(clock.Left.Milliseconds(), math.MaxInt32))
	if limits.Nodes > 0 {
		request = fmt.Appendf(request, "INFO max_node %d\r\n", limits.Nodes)
	}
	if limits.Depth > 0 {
		request = fmt.Appendf(request, "INFO max_depth %d\r\n", limits.Depth)
	}
	for _, s := range e.brain.settings {
		request = fmt.Appendf(request, "INFO %s %s\r\n", s.Name, s.Value)
	}
	return request
}

// readBrain takes in one line of a brain's turn, and reports whether it was the last.
func (e *Engine) readBrain(a *Answer, line []byte, keepLines bool) bool {
	rest := words(line)
	switch strings.ToUpper(string(rest.next())) {
	case "MESSAGE":
		a.readMessage(rest, keepLines)
		return false
	case "SUGGEST":
		e.process.send(fmt.Appendf(nil, "PLAY %s\r\n", bytes.TrimSpace(rest)))
		return false
	}
	if a.Refusal = brainRefusal(line); a.Refusal != nil {
		return true
	}
	var square board.Square
	if _, err := fmt.Sscanf(string(line), "%d,%d", &square.Col, &square.Row); err != nil {
		return false
	}
	b := e.brain
	b.moved = time.Now()
	if a.Move = fmt.Sprintf("%d,%d", square.Col, square.Row); (board.Board{Width: b.Width, Height: b.Height}).Has(square) {
		a.Move, b.stones = square.String(), append(b.stones, stone{square, games.Player(len(b.stones) % 2)})
	}
	if len(a.Lines) > 0 && (len(a.Lines[0].Moves) == 0 || a.Lines[0].Moves[0] != a.Move) {
		a.Lines[0].Moves = []string{a.Move}
	}
	return true
}

// readMessage finds a score in free text, of which there are two common kinds:
// UCI's "depth 9 score cp 20", and "Depth 9-15 | Eval +M5" with a mate in plies.
func (a *Answer) readMessage(rest words, keepLines bool) {
	text := bytes.ToLower(rest)
	if bytes.Contains(text, []byte("score cp")) || bytes.Contains(text, []byte("score mate")) {
		a.readInfo(text, keepLines)
		return
	}
	line := Line{Depth: a.Depth}
	for rest = text; len(rest) > 0; {
		var n int32
		switch string(rest.next()) {
		case "depth":
			if _, err := fmt.Sscanf(string(rest.next()), "%d", &n); err == nil && n >= 0 {
				line.Depth = int(n)
			}
		case "eval", "ev":
			sign, plies, mate := strings.Cut(string(rest.next()), "m")
			if _, err := fmt.Sscanf(sign+plies, "%d", &n); err == nil && mate {
				line.Score = scoreOf(int64(n/2+n%2), true)
			} else if err == nil {
				line.Score = scoreOf(int64(n), false)
			}
		}
	}
	if line.Score.Known {
		a.take(line, 1, keepLines)
	}
}

// anyLineEnd makes a line end of each CR, with which alone a brain may end its lines.
type anyLineEnd struct{ io.Reader }

func (r anyLineEnd) Read(p []byte) (int, error) {
	n, err := r.Reader.Read(p)
	for i, c := range p[:n] {
		if c == '\r' {
			p[i] = '\n'
		}
	}
	return n, err
}
