//go:build !race

package web

import (
	"math"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func TestExplainScreen(t *testing.T) {
	b := launch(t)
	b.run("steps and zoom", stepThroughExplanation)
	b.run("a long search", followLongSearch)
	b.run("methods", explainByEachField)
	b.run("pasted text", pasteToExplain)
	b.run("keys", pressArrowsOnExplain)
	b.run("phone", fitExplainOnAPhone)
}

func stepThroughExplanation(b browser) {
	b.visit("#explain?subject=sliding&algorithm=astar&heuristic=misplaced")
	b.press("First step")
	b.waitText(".stepper output", "Step 1 of")
	first := b.text(".pane")
	b.press("Step forward")
	b.waitText(".stepper output", "Step 2 of")
	b.waitText("aside h3", "OPEN")
	if b.text(".pane") == first {
		b.t.Error("the picture did not change")
	}
	b.do(chromedp.KeyEvent(kb.ArrowLeft))
	b.waitText(".stepper output", "Step 1 of")

	view := func() string { return evaluate[string](b, "%s.getAttribute('viewBox')", selected(".pane > svg")) }
	fitted := view()
	b.press("Zoom in")
	zoomed := view()
	x, y := b.centre(selected(".pane"))
	b.do(chromedp.DragAndDropXY(x, y, x+50, y+50))
	panned := view()
	b.press("Fit the picture")
	if zoomed == fitted || panned == zoomed || view() != fitted {
		b.t.Errorf("fitted %s, zoomed %s, panned %s, fitted again %s", fitted, zoomed, panned, view())
	}

	width := func() float64 { return evaluate[float64](b, "%s.viewBox.baseVal.width", selected(".pane > svg")) }
	before := width()
	b.pinch(x, y, 40, 80)
	b.wait("a pinch to double the picture", func() bool { return math.Abs(2*width()/before-1) < 0.01 })
}

func followLongSearch(b browser) {
	b.visit("#explain?subject=sliding&instance=173/805/246&algorithm=bfs&order=LURD")
	b.press("Expansions: last rows")
	b.waitText(".pager", "to 11,172 of 11,172")
	b.press("Step back")
	b.waitExactly(".step-caption", "The goal is reached: 1,2,3/4,5,6/7,8,0.")
	b.do(chromedp.Focus(chromedp.CSS(`[aria-label="Go to step"]`)), chromedp.KeyEvent("10001"+kb.Enter))
	b.waitText(".stepper output", "Step 10,001 of 11,174")
	b.press("CLOSED: last rows")
	b.waitText(`[data-table="CLOSED"] .pager`, "to 10,000 of 10,000")
	if closed := b.text(`[data-table="CLOSED"] tbody tr:last-child td:first-child`); !strings.HasPrefix(b.text(".step-caption"), "Expand "+closed+".") {
		b.t.Errorf("CLOSED ends with %s after: %s", closed, b.text(".step-caption"))
	}
	b.press("OPEN: later rows")
	b.waitText(`[data-table="OPEN"] .pager`, "to 24 of")
	saveScreenshot(b, "explain-long-1280.png")
}

func explainByEachField(b browser) {
	b.visit("#explain?subject=hanoi&instance=2")
	b.enter("algorithm", "dls")
	b.waitExactly(".status", "Depth-limited search on Towers of Hanoi 2, to depth 3")
	b.enter("algorithm", "aostar")
	b.waitText(".status", "AO*")
	b.enter("instance", "2 moves 1>2")
	b.press("Explain the search")
	b.waitText(".status", "A* on")
	b.enter("goalTest", "generation")
	b.waitText(".caption", "goal test at generation")
	b.enter("subject", "tree")
	b.waitText(".status", "game tree")
	b.enter("root", "min")
	b.waitText(".step-caption", "value is 6, and MIN's best move")
}

func pasteToExplain(b browser) {
	for subject, c := range map[string]struct{ text, want string }{
		"sliding":   {"1 2 3\n4 5 6\n0 7 8\n", "Solved in 2 moves"},
		"maze":      {"  S.#\n  ..G\n", "Solved in 3 moves"},
		"tsp":       {"0 3 4\n3 0 5\n4 5 0\n", "cost of 12"},
		"tictactoe": {"[Variant \"chess\"]\n\n1. f3 e5 2. g4 *", "best move is d8h4"},
	} {
		b.visit("#explain?subject=" + subject)
		b.enter("instance", c.text)
		b.press("Explain the search")
		b.waitText(".step-caption", c.want)
	}
}

func pressArrowsOnExplain(b browser) {
	b.visit("#explain?subject=tictactoe&depth=2&step=1")
	b.typeInto("example", strings.Repeat(kb.ArrowRight, 6)+kb.ArrowLeft)
	b.waitText(".stepper output", "Step 6 of")
	b.typeInto("example", kb.ArrowDown+kb.Escape)
	if got := b.value("example"); got != "0" {
		b.t.Errorf("an arrow key chose example %q", got)
	}
	// The key comes while the search runs.
	evaluate[bool](b, `((e) => {
		e.value = 'farmer';
		e.dispatchEvent(new Event('change'));
		return dispatchEvent(new KeyboardEvent('keydown', { key: 'ArrowLeft' }));
	})(document.getElementsByName('subject')[0])`)
	b.waitText(".step-caption", "Solved in 7 moves")
}

func fitExplainOnAPhone(b browser) {
	b.do(chromedp.EmulateViewport(375, 667, chromedp.EmulateTouch))
	for name, query := range map[string]string{"result": "sliding&heuristic=misplaced", "long": "sliding&instance=867/254/301&step=5000"} {
		b.visit("#explain?subject=" + query)
		b.expectInView(name, ".pane, .stepper, .step-caption")
		saveScreenshot(b, "explain-"+name+"-375.png")
	}
}
