package protocol

import (
	"fmt"
	"strings"
	"time"

	"github.com/boyi-engine/boyi/alphabeta"
	"github.com/boyi-engine/boyi/eval"
	"github.com/boyi-engine/boyi/games"
)

// hashFullAfter spares instant searches the cost of sampling the table.
const hashFullAfter = 100 * time.Millisecond

// infoWriter reports on the search of one position.
type infoWriter struct {
	game      games.Game
	engine    *alphabeta.Engine
	with      settings
	hasTables bool
	// drawn is set if the tables or the rules say that the position is a draw.
	drawn bool
}

func newInfoWriter(game games.Game, engine *alphabeta.Engine, with settings, tables games.Tablebase) infoWriter {
	w := infoWriter{game: game, engine: engine, with: with, hasTables: tables != nil}
	w.drawn = with.showWDL && (game.Outcome() == games.Draw || tables != nil && tables.Value(game) == games.Draw)
	return w
}

func (w infoWriter) lines(r alphabeta.Result, proofs bool) string {
	effort := fmt.Sprintf("nodes %d nps %d", r.Nodes, perSecond(r.Nodes, r.Elapsed))
	if r.Elapsed >= hashFullAfter {
		effort += fmt.Sprintf(" hashfull %d", w.engine.HashFull())
	}
	if w.hasTables {
		effort += fmt.Sprintf(" tbhits %d", r.TablebaseHits)
	}
	var b strings.Builder
	for i, line := range r.Lines {
		score := scoreText(line)
		if w.with.showWDL {
			score += w.chances(line)
		}
		fmt.Fprintf(&b, "info depth %d seldepth %d multipv %d score %s %s time %d%s\n", r.Depth, r.SelDepth, i+1,
			score, effort, r.Elapsed.Milliseconds(), pvText(games.FormatLine(w.game, line.Moves, w.with.style())))
	}
	if proofs {
		b.WriteString(proofLines(w.game, r, w.with.style()))
	}
	return b.String()
}

// chances gives the thousandths of each result.
func (w infoWriter) chances(line alphabeta.Line) string {
	win, draw, loss := eval.WDL(w.game, line.Score)
	if line.Proved == games.Draw || w.drawn && line.Score == 0 {
		win, draw, loss = 0, 1000, 0
	}
	return fmt.Sprintf(" wdl %d %d %d", win, draw, loss)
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
