//go:build !race

package web

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

const (
	mainLine    = ".moves > button"
	variations  = ".variation button"
	currentMove = ".moves [aria-current]"

	resigned      = "[White \"Ann\"]\n[Result \"1-0\"]\n\n1. e4 {King's pawn} e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 1-0"
	resignedMoves = "e4|e5|Nf3|Nc6|Bb5|a6|Ba4"
)

func TestNothingDiscardsAGame(t *testing.T) {
	b := launch(t)
	b.run("variations", branchAndExport)
	b.run("the best line", followTheBestLine)
	b.run("a move taken back", replaceATakenBackMove)
	b.run("Back", goBackToEarlierGames)
	b.run("a slip in the list or Variant", surviveSlips)
	b.run("no move is added", addNoMove)
	b.run("positions", loadWhatIsPasted)
	b.run("the address", keepTurnAndPause)
	b.run("a link during a move", followALinkDuringAMove)
}

// Turning the board saves the address, here before the page has heard of the link.
func followALinkDuringAMove(b browser) {
	b.visit("#play?game=chess&p1=you&p2=you")
	b.waitFor(square("e2"))
	evaluate[int](b, `location.hash = '#play?game=nim', %s.click(), 0`, selected(".steps > :last-child"))
	b.waitFor(".heaps")
}

func branchAndExport(b browser) {
	b.visit("#play?game=chess&p1=you&p2=you")
	b.paste(resigned)
	b.waitExactly(mainLine, resignedMoves)
	b.click(mainLine + ".turn1")
	b.typeInto("move", "Nf3"+kb.Enter)
	b.waitExactly(currentMove, "Nf3")
	b.press("Undo")
	b.typeInto("move", "f4"+kb.Enter+"d5"+kb.Enter)
	b.waitExactly(variations, "2. f4|d5")
	b.waitAddress("g1f3+(+f2f4+d7d5+)+b8c6")
	b.do(chromedp.Reload())
	b.waitExactly(currentMove, "d5")
	b.press("To main line")
	b.waitExactly(currentMove, "Nf3")
	b.press("Last position")
	b.typeInto("move", "b5"+kb.Enter)
	b.waitExactly(variations, "2. f4|d5|4. Ba4|b5")
	b.waitExactly(mainLine, resignedMoves)

	b.press("Export")
	b.waitFor("dialog a[download]")
	exported := strings.Join(strings.Fields(b.value("pgn")), " ")
	for _, want := range []string{`[White "Ann"]`, `[Result "1-0"]`, "1. e4 {King's pawn} 1... e5 2. Nf3 (2. f4 d5) 2... Nc6 3. Bb5 a6 4. Ba4 (4. Ba4 b5) 1-0"} {
		if !strings.Contains(exported, want) {
			b.t.Errorf("the PGN lacks %s: %s", want, exported)
		}
	}
	b.press("Close")
	b.click(variations)
	b.press("Make it main")
	b.waitExactly(mainLine, "e4|e5|f4|d5")
	b.waitText(variations, "2. Nf3|Nc6|3. Bb5|a6|4. Ba4|4. Ba4|b5")
}

// Only a3 wins at once, so it is the best line.
func followTheBestLine(b browser) {
	b.visit("#analyse?game=tictactoe&moves=a1+b1+a2+b2+c3+b3&ply=4")
	b.waitText(".line", "#13.\u00a0a3")
	b.click(".line")
	b.waitExactly(variations, "3. a3")
	b.waitExactly(mainLine, "a1|b1|a2|b2|c3|b3")
}

func replaceATakenBackMove(b browser) {
	b.visit("#play?game=connect4&moves=4+4+5&p1=you&p2=you")
	b.press("Undo")
	b.press("Undo")
	b.click(`[data-move="1"]`)
	b.waitExactly(mainLine, "4|1")
	b.waitExactly(variations, "1… 4|2. 5")
}

func goBackToEarlierGames(b browser) {
	b.visit("#play?game=connect4&moves=4&p1=you&p2=you")
	b.click(`[data-move="5"]`)
	b.press("New game")
	b.waitText(".moves", "No moves yet")
	b.paste("1 2 3")
	b.waitExactly(mainLine, "1|2|3")
	b.enter("game", "grundy")
	b.waitFor(".heaps")
	for _, want := range []string{"1|2|3", "", "4|5"} {
		evaluate[any](b, "history.back(), 0")
		b.waitExactly(mainLine, want)
	}
}

func surviveSlips(b browser) {
	b.visit("#play?game=connect4&moves=4+5&p1=you&p2=you")
	b.typeInto("variant", " "+kb.Enter)
	b.typeInto("move", "6"+kb.Enter)
	b.waitExactly(mainLine, "4|5|6")
	b.typeInto("game", kb.ArrowDown)
	b.waitAddress("game=tictactoe")
	b.typeInto("game", kb.ArrowUp)
	b.waitExactly(mainLine, "4|5|6")
}

const shuffledKnights = "Nf3+Nf6+Ng1+Ng8+Nf3+Nf6+Ng1+Ng8"

func addNoMove(b browser) {
	b.visit("#analyse?game=chess&p1=you&p2=0&time=100")
	b.paste(resigned)
	b.waitExactly(mainLine, resignedMoves)
	b.press("Play")
	b.waitFor(".game:not(.analysing)")
	b.waitExactly(".status", "White winsby the game’s record")
	b.typeInto("move", "b5"+kb.Enter)
	b.waitText("#notice", "It is the engine’s move")
	b.waitExactly(".moves button", resignedMoves)
	b.press("Play on")
	b.waitText(variations, "4. Ba4|")

	b.visit("#play?game=chess&p1=you&p2=you&moves=" + shuffledKnights)
	b.enter("move", "e4")
	b.press("Move")
	b.waitText("#notice", "The game is over: threefold repetition")
	b.waitFor(`.status[data-result="draw"]`)
}

func loadWhatIsPasted(b browser) {
	b.visit("#play?game=connect4&p1=you&p2=you")
	b.paste("4453")
	b.waitExactly(mainLine, "4|4|5|3")
	b.paste(`[Event "Club night"]`)
	b.waitText("#notice", "no moves and no FEN")
	b.waitExactly(mainLine, "4|4|5|3")

	b.paste("[Variant \"chess\"]\n\n1. e4 -- 2. d4 *")
	b.waitExactly(mainLine, "e4|--|d4")
	b.waitText(".position", "rnbqkbnr/pppppppp/8/8/3PP3/8/PPP2PPP/RNBQKBNR b")
	b.press("First position")
	b.waitText(".position", "8/8/8/8/PPPPPPPP")

	b.visit("#analyse?game=chess&ply=8&moves=" + shuffledKnights + "+e4")
	b.waitText(".status", "threefold repetition, played on")
	b.waitText(".line", "5.\u00a0")

	b.visit("#play?game=nim&from=7,9&moves=9-2&p1=you&p2=you")
	b.press("New game")
	b.waitExactly(".position", "7,9 p1")
	b.press("Usual start")
	b.waitExactly(".position", "3,4,5 p1")
}

func keepTurnAndPause(b browser) {
	b.visit("#play?game=chess&p1=20&p2=20&time=10000")
	b.press("Pause")
	b.press("Turn the board round")
	b.waitAddress("flip=1&paused=1")
	b.do(chromedp.Reload())
	b.waitText(".toolbar button:not([hidden])", "Resume")
	_, first := b.centre(selected(square("a1")))
	if _, eighth := b.centre(selected(square("a8"))); first > eighth {
		b.t.Error("the board is no longer turned")
	}
	b.press("New game")
	b.waitText(".status", "thinking…")
}
