package protocol

import (
	"cmp"
	"fmt"

	"github.com/boyi-engine/boyi/alphabeta"
	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/internal/measure/perft"
)

func (g *gameSubject) plan(o order, with settings) plan {
	style := with.style()
	if o.perft {
		return g.perftPlan(o, style)
	}
	request := with.request(o.limits)
	request.Mate, request.Clock = o.mate, o.clock(g.setup.Turn())
	var problem error
	request.Moves, problem = rootMoves(g.setup.Game, o.moves)
	// A repertoire chooses a move to play, which is not what an analysis asks for.
	playing := o.limited() && !o.infinite && !o.solve && o.mate == 0 && with.multiPV == 1
	return g.work(o.solve || o.limited(), func(x *search, game games.Game) (string, string) {
		repertoire, problems := g.equip(&request, x.core, game, with)
		x.out.print(errorLine(problem) + errorLines(problems))
		if playing && repertoire != nil {
			x.out.print(followRepertoire(&request, repertoire, game, with.gameSeed))
		}
		request.PonderHit = x.hit
		info := newInfoWriter(game, x.core.engine, with, request.Tablebase)
		request.Progress = func(r alphabeta.Result) { x.out.print(info.lines(r, with.debug)) }
		find := x.core.engine.Search
		if o.solve {
			find = x.core.engine.Solve
		}
		result := find(x.ctx, game, request)
		report := errorLine(x.core.tables[g.spec.TablebaseOption].newDamage()) +
			info.lines(result, with.debug || o.solve && len(result.Lines) > 1)
		if proved := result.Lines[0].Proved; o.solve && proved != games.Ongoing {
			report += fmt.Sprintf("info string proved %s\n", proved)
		}
		return report, bestmoveLine(game, result.Lines[0].Moves, with)
	})
}

// request returns a search within limits, but for what the options' files give it.
func (s settings) request(limits alphabeta.Limits) alphabeta.Request {
	return alphabeta.Request{Limits: limits, Overhead: s.overhead, MultiPV: s.multiPV, Skill: s.weakening(), Parameters: s.parameters}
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
