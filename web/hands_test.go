//go:build !race

package web

import (
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func TestHandsAndScreens(t *testing.T) {
	b := launch(t)
	b.run("quick keys", queueQuickKeys)
	b.run("arrows", keepArrowsInTheirPlace)
	b.run("the engine's moves", typeAndClickWhileEnginesPlay)
	b.run("a double click", makeOneMoveOfADoubleClick)
	b.run("a phone", fitAPhone)
}

func queueQuickKeys(b browser) {
	b.visit("#play?game=connect4&moves=1+2+3+4+5+6+7&p1=you&p2=you")
	// All these come before the engine can have answered the first.
	evaluate[int](b, `[...'LLLLLR'].map((c) => dispatchEvent(new KeyboardEvent('keydown', { key: c === 'L' ? 'ArrowLeft' : 'ArrowRight' }))).length`)
	evaluate[int](b, `['7', '7'].map((move) => ((box) => (box.value = move, box.form.requestSubmit()))(%s)).length`, selected("[name=move]"))
	b.waitExactly(variations, "2… 7|3. 7")
}

func keepArrowsInTheirPlace(b browser) {
	b.visit("#play?game=chess&from=k7/5P2/8/8/8/8/8/K7+b+-+-+0+1&moves=Kb7&p1=you&p2=you&time=500")
	b.click(square("f7"))
	b.click(square("f8"))
	b.waitFor("dialog")
	b.do(chromedp.KeyEvent(kb.ArrowLeft))
	b.press("white rook")
	b.waitExactly(mainLine, "Kb7|f8=R")

	b.typeInto("time", kb.ArrowLeft)
	b.waitExactly(currentMove, "Kb7")
	if chosen := b.value("time"); chosen != "500" {
		b.t.Errorf("an arrow chose %s in the list", chosen)
	}
}

// The browser asks for reduced motion.
func typeAndClickWhileEnginesPlay(b browser) {
	b.visit("#play?game=tictactoe:5x5x5&moves=a1+b1&p1=0&p2=0&time=100&paused=1")
	b.typeInto("variant", kb.End+"9")
	began := evaluate[float64](b, `[...document.querySelectorAll('button')].find((e) => e.textContent === 'Resume').click(), performance.now()`)
	played := func(count int) {
		b.wait("the engines' moves", func() bool { return strings.Count(b.text(mainLine), "|")+1 >= count })
	}
	played(4)
	if took := evaluate[float64](b, "performance.now()") - began; took < 800 {
		b.t.Errorf("two moves took only %.0f ms", took)
	}
	if typed := b.value("variant"); typed != "5x5x59" {
		b.t.Errorf("the typing became %q", typed)
	}
	b.do(chromedp.KeyEvent(kb.Backspace))

	x, y := b.centre(selected(mainLine))
	b.mouse(input.DispatchMouseEventTypeMousePressed, x, y, 1)
	played(strings.Count(b.text(mainLine), "|") + 2)
	b.mouse(input.DispatchMouseEventTypeMouseReleased, x, y, 1)
	b.waitExactly(currentMove, "a1")
}

func makeOneMoveOfADoubleClick(b browser) {
	for _, c := range []struct{ address, target string }{
		{"#play?game=connect4&p1=you&p2=you", `[data-move="4"]`},
		{"#analyse?game=nim&from=1,1,1,1", ".line"},
	} {
		b.visit(c.address)
		for count := range int64(2) {
			x, y := b.centre(selected(c.target))
			b.mouse(input.DispatchMouseEventTypeMousePressed, x, y, count+1)
			b.mouse(input.DispatchMouseEventTypeMouseReleased, x, y, count+1)
			b.waitFor(mainLine)
		}
		// Actions run in order, so a second move would come before this step.
		b.press("First position")
		b.waitExactly(currentMove, "")
		if moves := b.text(mainLine); strings.Contains(moves, "|") {
			b.t.Errorf("%s: the moves are %s", c.address, moves)
		}
	}
}

func fitAPhone(b browser) {
	for _, size := range [][2]int64{{360, 640}, {740, 360}} {
		b.do(chromedp.EmulateViewport(size[0], size[1]))
		for _, game := range []string{"chess&from=6k1/8/6K1/8/8/8/8/QR6+w+-+-+0+1", "connect4:4x4", "nim&from=1,2,3,4,5,6,7"} {
			b.visit("#analyse?game=" + game)
			b.waitFor(".line")
			extent := evaluate[int64](b, `((boxes) => Math.ceil(Math.max(...boxes.map((box) => box.bottom)) - Math.min(...boxes.map((box) => box.top))))(
				[...document.querySelectorAll('header, .board, .steps, .verdict')].map((e) => e.getBoundingClientRect()))`)
			if extent > size[1] {
				b.t.Errorf("%s needs %d pixels of height in a window of %v", game, extent, size)
			}
		}
	}
}
