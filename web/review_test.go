//go:build !race

package web

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/boyi-engine/boyi/analysis"
	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/games/tictactoe"
)

func TestReviewAndScores(t *testing.T) {
	b := launch(t)
	b.run("review", reviewAGame)
	b.run("scores and lines", showScoresForTheFirstPlayer)
	b.run("bounds", showBoundedDistances)
}

// An edge loses against the centre, and a corner draws. Nothing else changes the result.
func reviewAGame(b browser) {
	const moves = "b2 b3 a1 c3 a3 a2 c1"
	review, err := analysis.ReviewGame(b.t.Context(), "startpos moves "+moves, analysis.Options{Games: games.Catalog{tictactoe.Spec()}})
	if err != nil {
		b.t.Fatal(err)
	}
	b.visit("#play?game=tictactoe&moves=" + strings.ReplaceAll(moves, " ", "+"))
	b.press("Review")
	b.waitFor(".analysing .graph")
	b.waitExactly(".accuracy", fmt.Sprintf("%.0f%%|%.0f%%", review.Accuracy(games.First).Percent, review.Accuracy(games.Second).Percent))
	b.waitExactly(mainLine, "b2|b3??|a1|c3|a3|a2|c1")
	b.click(".graph .blunder")
	b.waitText(".review p", "1… b3 (#3) is a blunder")
	b.waitText(".better", "draw1…")
	b.click(".better")
	b.waitFor(".variation [aria-current]")
	if better := b.text(currentMove); !slices.Contains([]string{"1… a1", "1… a3", "1… c1", "1… c3"}, better) {
		b.t.Errorf("%s is no corner", better)
	}
	b.press("Export")
	b.waitFor("dialog")
	if exported := b.value("pgn"); !strings.Contains(exported, "1. b2 b3 $4 (1... ") {
		b.t.Errorf("the PGN lacks the mark: %s", exported)
	}
	b.press("Close")
}

func showScoresForTheFirstPlayer(b browser) {
	b.visit("#analyse?game=chess&from=1qr5/8/8/8/8/6k1/8/7K+b+-+-+0+9")
	b.waitText(".line", "#-19…\u00a0")
	b.waitFor(`.bar[aria-valuenow="0"]`)

	// The second player is lost, and the longest defence lasts to the last coin.
	b.visit("#analyse?game=nim&from=1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1+p2")
	b.waitText(".line", "#10")
	b.waitText(".line", "1…\u00a01-1 2.\u00a01-1 1-1 3.")
	b.waitText(".line", "11.\u00a01-1")
	if evaluate[bool](b, "((e) => e.scrollWidth > e.clientWidth || e.scrollHeight > e.clientHeight)(%s)", selected(".pv")) {
		b.t.Error("the line is cut off")
	}
}

// The engine is scripted, since a real one soon proves the exact distance.
func showBoundedDistances(b browser) {
	for _, c := range []struct{ mate, proof, want string }{
		{"-15", "loss", "loss in ≤15|#≤15|Red wins in at most 15"},
		{"-13", "loss plies 26", "loss in 13|#13|Red wins in 13"},
		{"4", "win", "win in ≤4|#-≤4|Yellow wins in at most 4"},
		{"4", "", "win? in ≤4|#-≤4?|Yellow seems to win in at most 4"},
		{"1", "win", "win in 1|#-1|Yellow wins in 1"},
	} {
		got := evaluate[string](b, `(async (mate, proof) => {
			const [{ Analysis }, { describe }] = await Promise.all([import('./analysis.js'), import('./value.js')]);
			const report = ['info depth 9 multipv 1 score mate ' + mate + ' pv 4', proof && 'info string move 4 ' + proof];
			const analysis = new Analysis({ search: async (_, listen) => report.forEach(listen) }, () => {}, () => {});
			let label;
			await analysis.run({ turn: 1, sides: ['Red', 'Yellow'], moves: [{ move: '4', name: '4' }] }, [], 1, (values) => (label = describe(values.get('4'))));
			return [label.join(' '), analysis.element.querySelector('.score').textContent, analysis.verdict.textContent].join('|');
		})(%q, %q)`, c.mate, c.proof)
		if got != c.want {
			b.t.Errorf("mate %s, %q: got %s, want %s", c.mate, c.proof, got, c.want)
		}
	}
}
