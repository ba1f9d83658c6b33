//go:build !race

package web

import (
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/games/chess"
	"github.com/boyi-engine/boyi/games/nim"
	"github.com/boyi-engine/boyi/games/tictactoe"
)

// boardless hides every capability of a game.
type boardless struct{ games.Game }

func (g boardless) Clone() games.Game { return boardless{g.Game.Clone()} }

func TestBoards(t *testing.T) {
	config, disguised := testConfig(), chess.Spec()
	disguised.Name, disguised.UCIVariant = "disguised", ""
	config.Engine.Games = append(config.Engine.Games, disguised,
		games.Spec{Name: "boardless", Start: func() games.Game { return boardless{tictactoe.Spec().Start()} }},
		games.Spec{Name: "coins", Start: nim.Grundy().Start})
	b := browse(t, "http://"+start(t, config)+"/")
	b.run("a name picks no board", drawByDescription)
	b.run("heaps keep their places", keepHeapsInPlace)
	b.run("refusals and endings", refuseWithReasons)
	b.run("the promotion dialog", stayInThePromotionDialog)
	b.run("castling in Chess960", castleOntoTheRook)
}

const twoPeople = "&p1=you&p2=you"

func drawByDescription(b browser) {
	b.visit("#play?game=disguised&moves=e4+f5+Qh5" + twoPeople)
	b.waitFor(`.check[aria-label="e8, black king"]`)
	b.waitFor(square("d1") + ".last")
	b.waitFor(square("h5") + ".last")
	b.visit("#play?game=coins" + twoPeople)
	b.waitFor(`[aria-label="Split 7 into 4 and 3"]`)
	b.visit("#play?game=boardless" + twoPeople)
	b.click(`.listed [data-move="4"]`)
	b.waitExactly(mainLine, "4")
}

func keepHeapsInPlace(b browser) {
	b.visit("#play?game=nim&from=3,3,5" + twoPeople)
	for _, c := range []struct{ coin, sizes, last string }{{"2:1", "3|3|1", "1"}, {"1:0", "3|0|1", "0"}, {"0:2", "2|0|1", "2"}} {
		b.click(square(c.coin))
		b.waitExactly(".heap .size", c.sizes)
		b.waitExactly(".heap.last .size", c.last)
	}
	b.visit("#play?game=grundy&from=5,7" + twoPeople)
	b.click(square("0:2"))
	b.waitExactly(".heap .size", "3|7|2")
	b.waitExactly(".heap.last .size", "3|2")
}

func refuseWithReasons(b browser) {
	for _, c := range []struct {
		address string
		clicks  []string
		reason  string
	}{
		{"grundy&from=8", []string{"0:4"}, "the parts must be unequal"},
		{"connect4:4x4&moves=2+2+2+2", []string{"2"}, "Column 2 is full"},
		{"tictactoe&moves=b2", []string{"b2"}, "already a piece on b2"},
		{"chess", []string{"e2", "e5"}, "No legal move goes from e2 to e5"},
		{"chess&moves=e4+f5+Qh5", []string{"a7"}, "the king is in check"},
		{"tictactoe&moves=a1+b1+a2+b2+a3", []string{"c3"}, "The game is over: three in a row"},
	} {
		b.visit("#play?game=" + c.address + twoPeople)
		for _, key := range c.clicks {
			b.click(square(key))
		}
		b.waitText("#notice", c.reason)
		b.press("Dismiss")
	}
	b.visit("#play?game=nim:misere&from=2&moves=2-2" + twoPeople)
	b.waitText(".status", "who takes the last coin loses")
}

func stayInThePromotionDialog(b browser) {
	// The dialog opens over e8 or its backdrop does, and either would take the second click.
	b.visit("#play?game=chess&from=k7/4P3/8/8/8/8/8/K7+b+-+-+0+1&moves=Kb7" + twoPeople)
	b.click(square("e7"))
	x, y := b.centre(selected(square("e8")))
	for count := range int64(2) {
		b.mouse(input.DispatchMouseEventTypeMousePressed, x, y, count+1)
		b.mouse(input.DispatchMouseEventTypeMouseReleased, x, y, count+1)
	}
	b.waitFor("dialog")
	b.do(chromedp.KeyEvent(kb.ArrowLeft + kb.ArrowLeft + kb.Enter))
	b.waitExactly(mainLine, "Kb7|e8=B")
}

func castleOntoTheRook(b browser) {
	b.visit("#play?game=chess&from=4k3/8/8/8/8/8/8/5K1R+w+H+-+0+1" + twoPeople)
	b.click(square("f1"))
	b.click(square("h1"))
	b.waitExactly(mainLine, "O-O")
}
