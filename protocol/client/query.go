package client

import (
	"bytes"
	"strings"
)

// Query asks a UGI engine questions about a position, such as "p1turn",
// "gameover" and "result", and returns the answers in lower case.
func (e *Engine) Query(position string, questions ...string) ([]string, error) {
	if err := oneLine(position + strings.Join(questions, "")); err != nil || len(questions) == 0 {
		return nil, err
	}
	answers := make([]string, 0, len(questions))
	lines := "position " + position + "\nquery " + strings.Join(questions, "\nquery ") + "\nisready\n"
	// "isready" ends the exchange even if a refused position gets no response.
	refused, ready := false, false
	err := e.exchange(lines, func(line []byte) bool {
		rest := words(line)
		if string(rest.next()) == "response" && len(answers) < len(questions) {
			answers = append(answers, strings.ToLower(string(rest.next())))
		}
		refused = refused || refusalIn(line) != nil
		ready = ready || string(line) == "readyok"
		return ready && (refused || len(answers) == len(questions))
	})
	return answers, err
}

// Candidates returns the first move of each line that a search prints, and its
// best move, without repeats. With the option MultiPV that lists legal moves.
func (e *Engine) Candidates(position string, limits Limits) ([]string, error) {
	if err := oneLine(position); err != nil {
		return nil, err
	}
	var moves []string
	seen := map[string]bool{"": true}
	lines := "position " + position + "\ngo" + string(limits.appendTo(nil, e.protocol)) + "\n"
	err := e.exchange(lines, func(line []byte) (last bool) {
		rest := words(line)
		if last = string(rest.next()) == "bestmove"; !last {
			_, rest, _ = bytes.Cut(line, []byte(" pv "))
		}
		if move := string(rest.next()); !seen[move] && !bytes.HasPrefix(line, []byte("info string")) {
			seen[move] = true
			moves = append(moves, move)
		}
		return last
	})
	return moves, err
}
