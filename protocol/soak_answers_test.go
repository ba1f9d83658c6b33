package protocol_test

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/puzzles"
)

// heardLine is an answer, with the number of commands that had been sent by then.
type heardLine struct {
	text string
	sent int
}

// recorder takes the engine's output.
type recorder struct {
	sent  atomic.Int64
	grown chan struct{}

	mu    sync.Mutex
	lines []heardLine
	// taken are the lines of the last burst, for a failure's message.
	taken []heardLine
}

func newRecorder() *recorder { return &recorder{grown: make(chan struct{}, 1)} }

func (r *recorder) Write(p []byte) (int, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for line := range strings.Lines(string(p)) {
		r.lines = append(r.lines, heardLine{line, int(r.sent.Load())})
	}
	select {
	case r.grown <- struct{}{}:
	default:
	}
	return len(p), nil
}

// await reports whether line comes count times.
func (r *recorder) await(line string, count int) bool {
	timeout := time.After(patience)
	for read := 0; ; {
		r.mu.Lock()
		for ; read < len(r.lines); read++ {
			if r.lines[read].text == line+"\n" {
				count--
			}
		}
		r.mu.Unlock()
		if count <= 0 {
			return true
		}
		select {
		case <-r.grown:
		case <-timeout:
			return false
		}
	}
}

func (r *recorder) take() []heardLine {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.taken, r.lines = r.lines, nil
	return r.taken
}

func (r *recorder) String() string {
	r.mu.Lock()
	defer r.mu.Unlock()
	var b strings.Builder
	for _, line := range slices.Concat(r.taken, r.lines) {
		fmt.Fprintf(&b, "%.200s\n", strings.TrimSuffix(line.text, "\n"))
	}
	return b.String()
}

// model is what the engine should believe. It has a setup, an instance or a refusal.
type model struct {
	name     string
	setup    games.Setup
	instance puzzles.Instance
	refused  error
	// methods is set once Algorithm has been, which a puzzle may refuse.
	ugi, ponderMove, weak, methods bool
}

func (m model) response(question string) string {
	first, over, result := m.refused == nil, m.refused != nil, "none"
	if p, ok := m.instance.(puzzles.Playable); ok {
		if over = p.Solved() || len(p.Moves()) == 0; p.Solved() {
			result = "p1win"
		}
	} else if g := m.setup.Game; g != nil {
		first, over = m.setup.Turn() == games.First, g.Outcome() != games.Ongoing
		switch {
		case g.Outcome() == games.Draw:
			result = "draw"
		case over && first == (g.Outcome() == games.Win):
			result = "p1win"
		case over:
			result = "p2win"
		}
	}
	return map[string]string{"p1turn": fmt.Sprint(first), "gameover": fmt.Sprint(over), "result": result}[question]
}

// debts are the answers that a burst is owed.
type debts struct {
	searches          []*owedSearch
	responses         []string
	readies, refusals int
	// doubtful allows errors beyond the refusals.
	doubtful bool
	// endless is set while a bounded search may need "stop".
	endless bool
	// dropped excuses missing answers, after "quit".
	dropped bool
}

func (d debts) settle(lines []heardLine) error {
	var report transcript
	for _, line := range lines {
		if !protocolLine.MatchString(line.text) {
			return fmt.Errorf("%q is no protocol line", line.text)
		}
		text := strings.TrimSuffix(line.text, "\n")
		switch word, _, _ := strings.Cut(text, " "); {
		case word == "readyok":
			d.readies--
		case word == "response":
			if len(d.responses) == 0 || d.responses[0] != text {
				return fmt.Errorf("got %q, want %q", text, d.responses)
			}
			d.responses = d.responses[1:]
		case word == "bestmove":
			if len(d.searches) == 0 {
				return errors.New("a bestmove too many")
			}
			if err := d.searches[0].check(report, line); err != nil {
				return fmt.Errorf("%s, %q: %w", d.searches[0].name, text, err)
			}
			d.searches, report = d.searches[1:], nil
			continue
		case strings.HasPrefix(text, errorPrefix):
			d.refusals--
		}
		report = append(report, text)
	}
	short := len(d.searches)+len(d.responses)+d.readies > 0 || d.refusals > 0
	if short && !d.dropped || d.readies < 0 || d.refusals < 0 && !d.doubtful {
		return fmt.Errorf("still owed: %+v", d)
	}
	return nil
}

const (
	errorPrefix = "info string error: "
	never       = math.MaxInt
)

// owedSearch is a "go".
type owedSearch struct {
	model
	depth                     int
	roots                     []string
	limited, infinite, ponder bool
	// releasedAt and endedAt are how many commands came before the one that lets
	// it answer, and before the one that cuts it short.
	releasedAt, endedAt int
}

func (s *owedSearch) end(at int) { s.releasedAt, s.endedAt = min(s.releasedAt, at), min(s.endedAt, at) }

func (s *owedSearch) check(report transcript, bestmove heardLine) error {
	words := strings.Fields(bestmove.text)
	switch {
	case (s.infinite || s.ponder) && bestmove.sent <= s.releasedAt:
		return errors.New("it was not held")
	case len(words) != 2 && (len(words) != 4 || words[2] != "ponder" || s.ugi || !s.ponderMove):
		return errors.New("it may have no ponder move")
	case s.refused != nil && (words[1] != "0000" || len(report.with(errorPrefix)) == 0 || len(report.with("info depth")) > 0):
		return errors.New("a refused position was searched")
	case s.instance != nil:
		return s.checkPuzzle(report, words[1])
	case s.setup.Game != nil:
		return s.checkGame(report, slices.DeleteFunc(words[1:], func(word string) bool { return word == "ponder" }), bestmove.sent > s.endedAt)
	}
	return nil
}

func (s *owedSearch) checkPuzzle(report transcript, best string) error {
	pv := pvOf(report.with("info depth").last())
	p, playable := s.instance.(puzzles.Playable)
	switch {
	case len(pv) > 0 && pv[0] != best:
		return errors.New("the pv starts with another move")
	case !playable:
		return nil
	case best != "0000" && !slices.Contains(p.Moves(), best):
		return errors.New("it is illegal")
	case best == "0000" && len(p.Moves()) > 0 && len(report.with("info string limit")) > 0 && !p.Solved():
		return errors.New("a limit left no move")
	}
	end, err := p.Play(pv...)
	if err == nil && end.Solved() != (len(report.with("info string solved")) > 0) && !p.Solved() {
		err = errors.New("the pv and the verdict differ")
	}
	return err
}

// checkGame checks the report, and best, which is the move and any ponder move.
func (s *owedSearch) checkGame(report transcript, best []string, cut bool) error {
	roots := s.setup.Game.Moves(nil)
	if s.roots != nil {
		roots = slices.DeleteFunc(roots, func(m games.Move) bool {
			return !slices.Contains(s.roots, games.FormatMove(s.setup.Game, m, games.Plain))
		})
	}
	var main string
	for i, line := range report {
		var depth, rank int
		if _, err := fmt.Sscanf(line, "info depth %d seldepth %d multipv %d score ", &depth, new(int), &rank); err != nil {
			continue
		}
		if rank == 1 {
			main = line
		} else if i == 0 || !strings.Contains(report[i-1], fmt.Sprintf(" multipv %d ", rank-1)) {
			return fmt.Errorf("%q stands apart", line)
		}
		if err := s.checkLine(pvOf(line), roots); err != nil {
			return fmt.Errorf("%q: %w", line, err)
		}
	}
	// In chess nothing but a mate or a draw is known early.
	unproved := s.name == "chess" && !s.weak && len(roots) > 1 && strings.Contains(main, " cp ") && !strings.Contains(main, " cp 0 ")
	switch {
	case main == "":
		return errors.New("no score came first")
	case len(roots) == 0 && best[0] == "0000":
		return nil
	case !slices.Equal(best, pvOf(main)[:min(len(best), len(pvOf(main)))]):
		return fmt.Errorf("it does not start %q", main)
	case s.depth > 0 && !cut && unproved && !strings.HasPrefix(main, fmt.Sprintf("info depth %d ", s.depth)):
		return fmt.Errorf("%q is short of depth %d", main, s.depth)
	}
	return nil
}

func (s *owedSearch) checkLine(pv []string, roots []games.Move) error {
	g := s.setup.Game.Clone()
	for i, word := range pv {
		m, err := games.ParseMove(g, word)
		switch {
		case err != nil:
			return err
		case i == 0 && !slices.Contains(roots, m):
			return errors.New("it is outside searchmoves")
		case i > 0 && g.Outcome() != games.Ongoing:
			return errors.New("it runs past the end of the game")
		}
		g.Play(m)
	}
	return nil
}
