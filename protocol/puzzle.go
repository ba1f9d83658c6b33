package protocol

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/puzzles"
	"github.com/boyi-engine/boyi/statespace"
)

// puzzleSubject is an instance of a puzzle.
type puzzleSubject struct {
	spec     puzzles.Spec
	env      puzzles.Env
	instance puzzles.Instance
	shuffles uint64
	// size is the length of the text and files that instance was read from.
	size int
	// origin is the latest instance that was given without moves, and last the
	// latest position that followed from it.
	origin, last readInstance
}

func (p *puzzleSubject) preparation(settings) plan { return answer("", "") }

func (p *puzzleSubject) evaluation(settings) plan {
	return answer(errorLine(errors.New("eval: a puzzle has no static evaluation")), "")
}

func (p *puzzleSubject) status() status {
	playable, ok := p.instance.(puzzles.Playable)
	if ok && playable.Solved() {
		return status{firstToMove: true, over: true, result: "p1win"}
	}
	return status{firstToMove: true, over: ok && len(playable.Moves()) == 0, result: "none"}
}

func (p *puzzleSubject) describe(settings) string {
	return fmt.Sprintf("%sGame: %s\nFen: %s\nResult: %s\n", framed(p.instance.Diagram()), p.spec.Name, p.instance.Text(), p.status().result)
}

func (p *puzzleSubject) plan(o order, with settings) plan {
	switch {
	case o.perft:
		return answer(errorLine(errors.New("perft counts the moves of games, not of puzzles")), "")
	case len(o.moves) > 0:
		return answer(errorLine(errors.New("searchmoves: a puzzle is solved with all its moves")), noBestmove)
	}
	instance, request := p.instance, with.methods
	request.Limits = statespace.Limits{Nodes: o.limits.Nodes, Depth: o.limits.Depth, MoveTime: puzzleTime(o, with.overhead)}
	return plan{bounded: true, size: p.size, run: func(x *search) (string, string) {
		request.Limits.Memory = int64(x.core.options.HashMB) << 20
		solution, err := instance.Solve(x.ctx, request)
		if err != nil {
			return errorLine(err), noBestmove
		}
		return solutionLines(solution), "bestmove " + firstMove(instance, solution) + "\n"
	}}
}

// puzzleTime returns the time limit. One search finds every move, so it may
// take half of a clock.
func puzzleTime(o order, overhead time.Duration) time.Duration {
	limit, clock := o.limits.MoveTime, o.clock(games.First)
	switch {
	case clock == nil && limit == 0:
		return 0
	case clock != nil && (limit == 0 || clock.Left/2 < limit):
		limit = clock.Left / 2
	}
	return max(limit-overhead, limit/4, 1)
}

// firstMove returns the start of the solution or, after a limit, of the best try.
func firstMove(instance puzzles.Instance, s puzzles.Solution) string {
	moves := s.Moves
	if playable, ok := instance.(puzzles.Playable); ok && len(moves) == 0 && s.Status == statespace.Limited {
		moves = playable.Moves()
	}
	if len(moves) == 0 {
		return noMove
	}
	return moves[0]
}

// solutionLines gives a pv only for a solution, so that a partial path is never
// taken for one.
func solutionLines(s puzzles.Solution) string {
	var b strings.Builder
	for _, note := range s.Notes {
		fmt.Fprintf(&b, "info string note: %s\n", oneLine(note))
	}
	if s.Limit == statespace.MemoryLimit {
		b.WriteString("info string the Hash option sets the memory\n")
	}
	verdict, pv := string(s.Status), ""
	switch s.Status {
	case statespace.Solved:
		verdict += fmt.Sprintf(" cost %s optimal %t", puzzles.FormatCost(s.Cost), s.Optimal)
		pv = pvText(s.Moves)
	case statespace.Limited:
		verdict += " " + string(s.Limit)
	}
	fmt.Fprintf(&b, "info string %s algorithm %s", verdict, s.Algorithm)
	if s.Heuristic != "" {
		fmt.Fprintf(&b, " heuristic %s", s.Heuristic)
	}
	fmt.Fprintf(&b, " expanded %d generated %d\n", s.Expanded, s.Generated)
	fmt.Fprintf(&b, "info depth %d nodes %d nps %d time %d%s\n",
		len(s.Moves), s.Expanded, perSecond(s.Expanded, s.Elapsed), (s.Elapsed + s.Preparation).Milliseconds(), pv)
	return b.String()
}

// methodOptions are Algorithm and Heuristic. A value is checked when it is set
// if a puzzle is chosen already, and otherwise at "go".
func (s *session) methodOptions() []option {
	method := func(name string, field func(*puzzles.Request) *string) option {
		return option{name, "string default " + emptyValue, func(value string) error {
			if p, ok := s.subject.(*puzzleSubject); ok && s.refused == nil {
				var trial puzzles.Request
				*field(&trial) = value
				if _, err := p.instance.Methods().Resolve(trial); err != nil {
					return err
				}
			}
			*field(&s.settings.methods) = value
			return nil
		}}
	}
	return []option{
		method("Algorithm", func(r *puzzles.Request) *string { return &r.Algorithm }),
		method("Heuristic", func(r *puzzles.Request) *string { return &r.Heuristic }),
	}
}
