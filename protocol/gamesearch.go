package protocol

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/boyi-engine/boyi/alphabeta"
	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/internal/measure/perft"
)

// hashFullAfter spares instant searches the cost of sampling the table.
const hashFullAfter = 100 * time.Millisecond

func (g *gameSubject) plan(o order, with settings) plan {
	style := with.style()
	if o.perft {
		return g.perftPlan(o, style)
	}
	request := alphabeta.Request{Limits: o.limits, Overhead: with.overhead, Mate: o.mate, MultiPV: with.multiPV}
	request.Clock = o.clock(g.setup.Turn())
	if with.skill < alphabeta.MaxSkill {
		request.Skill = &alphabeta.Skill{Level: with.skill, Seed: with.gameSeed}
	}
	var problem error
	request.Moves, problem = rootMoves(g.setup.Game, o.moves)
	return g.work(o.solve || o.limited(), func(x *search, game games.Game) (string, string) {
		book, err := g.book(game, with)
		x.out.print(errorLine(problem) + errorLine(err))
		request.Book, request.NoBook, request.PonderHit = book, book == nil, x.hit
		request.Progress = func(r alphabeta.Result) {
			report := infoLines(game, r, style, x.core.engine)
			if with.debug {
				report += proofLines(game, r, style)
			}
			x.out.print(report)
		}
		find := x.core.engine.Search
		if o.solve {
			find = x.core.engine.Solve
		}
		result := find(x.ctx, game, request)
		report := infoLines(game, result, style, x.core.engine)
		if with.debug || o.solve && len(result.Lines) > 1 {
			report += proofLines(game, result, style)
		}
		if proved := result.Lines[0].Proved; o.solve && proved != games.Ongoing {
			report += fmt.Sprintf("info string proved %s\n", proved)
		}
		return report, bestmoveLine(game, result.Lines[0].Moves, with)
	})
}

// rootMoves returns the legal moves among words, or nil if there are no words.
func rootMoves(game games.Game, words []string) (moves []games.Move, problem error) {
	if len(words) == 0 {
		return nil, nil
	}
	moves = []games.Move{}
	for _, word := range words {
		if word == noMove {
			continue
		}
		if m, err := games.ParseMove(game, word); err != nil {
			problem = cmp.Or(problem, fmt.Errorf("searchmoves: %w", err))
		} else {
			moves = append(moves, m)
		}
	}
	return moves, problem
}

func (g *gameSubject) perftPlan(o order, style games.Style) plan {
	if o.problem != nil {
		return answer("", "")
	}
	return g.work(true, func(x *search, game games.Game) (string, string) {
		last, err := perft.Report(x.ctx, game, o.perftDepth, style, x.out.print)
		if err != nil {
			return errorLine(fmt.Errorf("perft: %w", errStopped)), ""
		}
		return last, ""
	})
}

func infoLines(game games.Game, r alphabeta.Result, style games.Style, engine *alphabeta.Engine) string {
	effort := fmt.Sprintf("nodes %d nps %d", r.Nodes, perSecond(r.Nodes, r.Elapsed))
	if r.Elapsed >= hashFullAfter {
		effort += fmt.Sprintf(" hashfull %d", engine.HashFull())
	}
	var b strings.Builder
	for i, line := range r.Lines {
		fmt.Fprintf(&b, "info depth %d seldepth %d multipv %d score %s %s time %d%s\n", r.Depth, r.SelDepth, i+1,
			scoreText(line), effort, r.Elapsed.Milliseconds(), pvText(games.FormatLine(game, line.Moves, style)))
	}
	return b.String()
}

func perSecond(count int64, elapsed time.Duration) int64 {
	return int64(float64(count) / max(elapsed, time.Microsecond).Seconds())
}

func pvText(moves []string) string {
	if len(moves) == 0 {
		return ""
	}
	return " pv " + strings.Join(moves, " ")
}

func scoreText(line alphabeta.Line) string {
	// Clients read "mate 0" as a loss, so a game that the mover has won cannot say it.
	if line.HasMate && (line.Mate != 0 || line.Score < 0) {
		return fmt.Sprint("mate ", line.Mate)
	}
	return fmt.Sprint("cp ", line.Centi())
}

// proofLines says what is proved of each move.
func proofLines(game games.Game, r alphabeta.Result, style games.Style) string {
	var b strings.Builder
	for _, line := range r.Lines {
		if line.Proved == games.Ongoing || len(line.Moves) == 0 {
			continue
		}
		fmt.Fprintf(&b, "info string move %s %s", games.FormatMove(game, line.Moves[0], style), line.Proved)
		if plies, ok := line.Plies(); ok {
			fmt.Fprintf(&b, " plies %d", plies)
		}
		b.WriteByte('\n')
	}
	return b.String()
}

func bestmoveLine(game games.Game, line []games.Move, with settings) string {
	switch names := games.FormatLine(game, line[:min(len(line), 2)], with.style()); {
	case len(names) == 0:
		return noBestmove
	case len(names) == 1 || with.ugi || !with.ponder:
		return "bestmove " + names[0] + "\n"
	default:
		return "bestmove " + names[0] + " ponder " + names[1] + "\n"
	}
}
