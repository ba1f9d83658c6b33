package protocol

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/boyi-engine/boyi/alphabeta"
	"github.com/boyi-engine/boyi/eval"
	"github.com/boyi-engine/boyi/eval/nnue"
	"github.com/boyi-engine/boyi/games"
)

// prepareTime is the most that "isready" spends on a game's tables. The search
// computes what is left.
const prepareTime = time.Second

// gameSubject is a position of a two-player game.
type gameSubject struct {
	spec  games.Spec
	setup games.Setup
	// text is what setup was read from, or "" if setup is unusable.
	text string
	// twin follows this position on the tasks' side. A waiting task then holds
	// only the text, which is far smaller than a clone.
	twin *gameSubject
}

func newGameSubject(spec games.Spec) *gameSubject {
	return &gameSubject{spec: spec, twin: &gameSubject{spec: spec}}
}

// work returns the plan that runs job on the position as it is now.
func (g *gameSubject) work(bounded bool, job func(*search, games.Game) (report, bestmove string)) plan {
	text := g.text
	return plan{bounded: bounded, size: len(text), run: func(x *search) (string, string) {
		if err := g.twin.setPosition(text); err != nil {
			return errorLine(err), noBestmove
		}
		return job(x, g.twin.setup.Game)
	}}
}

func (g *gameSubject) setPosition(text string) (err error) {
	if !g.advance(text) {
		g.text = ""
		if g.setup, err = g.spec.Setup(text); err != nil {
			return err
		}
	}
	g.text = text
	return nil
}

// advance plays the moves that text adds to the last position, and reports
// whether that worked. Clients resend the whole game before every move.
func (g *gameSubject) advance(text string) bool {
	added, ok := strings.CutPrefix(text, g.text)
	if !ok || g.text == "" {
		return false
	}
	if added != "" && (added[0] != ' ' || len(g.setup.Moves) == 0 || !strings.Contains(g.text, " moves ")) {
		return false
	}
	for word := range strings.FieldsSeq(added) {
		m, err := games.ParseMove(g.setup.Game, word)
		if err != nil {
			return false
		}
		g.setup.Game.Play(m)
		g.setup.Moves = append(g.setup.Moves, m)
	}
	return true
}

func (g *gameSubject) preparation(with settings) plan {
	return g.work(true, func(x *search, game games.Game) (string, string) {
		x.core.warm(x.ctx)
		g.equip(new(alphabeta.Request), x.core, game, with) // "go" reports failures.
		if p, ok := game.(games.Preparer); ok {
			ctx, cancel := context.WithTimeout(x.ctx, prepareTime)
			defer cancel()
			_ = p.Prepare(ctx) // Progress is kept, so running out of time loses nothing.
		}
		return "", ""
	})
}

func (g *gameSubject) status() status {
	outcome, turn := g.setup.Game.Outcome(), g.setup.Turn()
	if turn == games.Second {
		outcome = outcome.Reversed()
	}
	results := [...]string{games.Ongoing: "none", games.Win: "p1win", games.Loss: "p2win", games.Draw: "draw"}
	return status{firstToMove: turn == games.First, over: outcome != games.Ongoing, result: results[outcome]}
}

func (g *gameSubject) describe(with settings) string {
	var b strings.Builder
	game := g.setup.Game
	if i, ok := game.(games.Illustrator); ok {
		b.WriteString(framed(i.Diagram()))
	}
	fmt.Fprintf(&b, "Game: %s\n", g.spec.Name)
	if text := games.FormatPosition(game, with.style()); text != "" {
		fmt.Fprintf(&b, "Fen: %s\n", text)
	}
	fmt.Fprintf(&b, "Key: %016X\nTurn: p%d\nResult: %s\n", game.Key(), g.setup.Turn()+1, g.status().result)
	return b.String()
}

// framed puts a margin before each line of a diagram, so that none begins with
// a space or with a word that a client could take for an answer.
func framed(diagram string) string {
	var b strings.Builder
	for line := range strings.Lines(diagram) {
		b.WriteString(strings.TrimSpace("| "+line) + "\n")
	}
	return b.String()
}

func (g *gameSubject) evaluation(with settings) plan {
	return g.work(true, func(x *search, game games.Game) (string, string) {
		if p, ok := game.(games.Preparer); ok && p.Prepare(x.ctx) != nil {
			return errorLine(fmt.Errorf("eval: %w", errStopped)), ""
		}
		network, err := with.evalFile.open("EvalFile", g.spec)
		return errorLine(err) + "info string " + evaluationText(game, network) + "\n", ""
	})
}

func evaluationText(game games.Game, network *nnue.Network) string {
	total := func(score games.Score) string { return fmt.Sprintf("e(p) = %.2f", float64(score)/float64(eval.Way)) }
	if outcome := game.Outcome(); outcome != games.Ongoing {
		return eval.Terms{Outcome: outcome}.String()
	}
	if own, ok := game.(nnue.Networked); ok && network == nil {
		network = own.Network()
	}
	if network != nil {
		return total(network.Evaluate(game))
	}
	if terms, ok := eval.TermsOf(game); ok {
		return terms.String()
	}
	if e, ok := game.(games.Evaluator); ok {
		return total(e.Evaluate())
	}
	return "e(p) = 0: this game has no static evaluation"
}
