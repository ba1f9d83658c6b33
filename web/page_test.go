//go:build !race

package web

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

const gameOver = `.status:not([data-result="none"])`

func TestPage(t *testing.T) {
	b := launch(t)
	for _, game := range []string{"connect4", "tictactoe", "gomoku", "nim", "grundy"} {
		b.run(game, func(b browser) { playOut(b, game) })
	}
	b.run("chess", playChess)
	b.run("winning line", showWinningLine)
	b.run("a small heap beside a huge one", playPastTheListedMoves)
	b.run("keyboard and touch", useKeyboardAndTouch)
	b.run("engine against engine", watchEngines)
	b.run("undo, hint and address", takeBackAndRestore)
	b.run("analyse", analyse)
	b.run("errors", showErrors)
	b.run("screens", fitEveryScreen)
}

// playOut clicks the first move on offer until the engine has won.
func playOut(b browser, game string) {
	// The first player must lose from these heaps.
	from := map[string]string{"nim": "1,2,3", "grundy": "7"}[game]
	b.visit("#play?game=" + game + "&from=" + from + "&p1=you&p2=20&time=100")
	for !b.has(gameOver) {
		before := b.text(".moves")
		b.click("[data-move]")
		b.wait("the engine's reply", func() bool { return b.text(".moves") != before && b.has("[data-move], "+gameOver) })
	}
	b.waitFor(`.status[data-result="p2win"]`)
}

func square(name string) string { return `[data-key="` + name + `"]` }

func playChess(b browser) {
	b.visit("#play?game=chess&p1=you&p2=you")
	for i, move := range []string{"f2f3", "e7e5", "g2g4", "d8h4"} {
		b.waitFor(square(move[:2]) + ".movable")
		if i%2 == 0 {
			b.click(square(move[:2]))
			b.click(square(move[2:]))
		} else {
			b.do(chromedp.DragAndDrop(chromedp.CSS(square(move[:2])), chromedp.CSS(square(move[2:]))))
		}
	}
	b.waitText(".status", "Black winscheckmate")
	b.waitText(".moves", "1.f3e52.g4Qh4#")

	b.visit("#play?game=chess&from=6nb/5Ppk/6pp/8/8/8/8/K7+w+-+-+0+1&p2=20")
	b.click(square("f7"))
	b.click(square("f8"))
	b.press("white knight")
	b.waitText(".moves", "f8=N#")
}

func showWinningLine(b browser) {
	b.visit("#play?game=tictactoe&moves=a1+b1+a2+b2+a3")
	b.waitFor(square("a3") + ".winning")
	if got := evaluate[string](b, `[...document.querySelectorAll('.winning')].map((e) => e.dataset.key).join()`); got != "a3,a2,a1" {
		b.t.Errorf("%s are marked", got)
	}
	b.visit("#play?game=connect4&moves=1+2+2+3+3+4+3+4+4+7+4")
	b.waitFor(square("4") + " .winning:nth-child(3)")
	b.waitText(".status", "You winRed · four in a row")
}

func playPastTheListedMoves(b browser) {
	b.visit("#play?game=nim&from=5000,3&p1=you&p2=you")
	b.click(`[data-move="3-2"]`)
	b.waitText(".moves", "1.3-2")
}

func useKeyboardAndTouch(b browser) {
	b.visit("#play?game=tictactoe&p1=you&p2=you")
	b.do(chromedp.Focus(chromedp.CSS(`.cell[tabindex="0"]`)), chromedp.KeyEvent(kb.ArrowRight+kb.ArrowDown+kb.Enter))
	b.waitText(".moves", "b2")
	b.do(chromedp.KeyEvent(kb.ArrowDown + kb.Enter))
	b.waitText(".moves", "b2b1")
	b.do(chromedp.TapXY(b.centre(selected(square("c3")))))
	b.waitText(".moves", "b2b12.c3")
}

func watchEngines(b browser) {
	b.visit("#play?game=tictactoe&p1=20&p2=20")
	b.waitText(".status", "Draw")
}

func takeBackAndRestore(b browser) {
	b.visit("#play?game=tictactoe&moves=a1+b1+a2+b2&p1=you&p2=20")
	b.press("Hint")
	b.waitFor(`.best[data-move="a3"]`)
	b.press("Undo")
	b.wait("the address", func() bool { return strings.Contains(evaluate[string](b, "location.hash"), "moves=a1+b1+a2+b2&ply=2&") })
	b.do(chromedp.Reload())
	b.waitFor(`[aria-label="b1, O"] ~ [aria-label="c1, empty"]`)
	b.waitFor(`[aria-label="a2, empty"]`)
}

func analyse(b browser) {
	b.visit("#analyse?game=grundy&from=8")
	b.waitText(`[data-move="8=7+1"] .value`, "win in 3")
	b.waitText(".verdict", "Player 1 wins in 3")
	b.enter("paste", "[Variant \"chess\"]\n[FEN \"7k/8/6K1/8/8/8/8/1QR5 b - - 0 9\"]\n\n9... Kg8 *")
	b.press("Load")
	b.waitText(".verdict", "White wins in 1")
	b.click(".line")
	b.waitText(".status", "checkmate")
	b.press("First position")
	b.waitFor(`[aria-label="h8, black king"]`)
}

func showErrors(b browser) {
	b.visit("#play?game=connect4&p1=you&p2=you")
	b.enter("move", "<b>9</b>")
	b.press("Move")
	b.waitText("#notice.error", `Illegal move "<b>9</b>"`)
	b.press("Dismiss")
	b.visit("#play?game=connect4&from=%0Aquit")
	b.waitFor("#notice.error")
	b.click(`[data-move="4"]`)
	b.waitText(".moves", "1.4")
}

// screens are addresses, and what to wait for there. Each analysis soon ends, so
// that no search competes with the browser.
var screens = []struct{ name, hash, ready string }{
	{"play-chess", "#play?game=chess&moves=e4+e5+Nf3+Nc6+Bb5+a6&p1=you&p2=10", ""},
	{"play-connect4", "#play?game=connect4&moves=4+4+3+5+4+3", ""},
	{"play-gomoku", "#play?game=gomoku&moves=h8+i9+g9+i7+i8+j8", ""},
	{"won-connect4", "#play?game=connect4&moves=1+2+2+3+3+4+3+4+4+7+4", ""},
	{"won-gomoku", "#play?game=gomoku&moves=h8+i9+g9+i7+f10+j8+e11+k9+d12", ""},
	{"won-tictactoe", "#play?game=tictactoe&moves=a1+b1+b2+a2+c3", ""},
	{"play-nim", "#play?game=nim&from=3,4,5,1000", ""},
	{"review-chess", "#analyse?game=chess&moves=f3+(+e4+e5+(+c5+)+)+e5+g4+Qh4&ply=6", ".line .win"},
	{"analyse-chess", "#analyse?game=chess&from=6k1/8/6K1/8/8/8/8/QR6+w+-+-+0+1", ".line .win"},
	{"analyse-connect4", "#analyse?game=connect4&moves=4+4+4+4+4+2+2+2+2+6+6+6", ".line:last-child .loss"},
	{"analyse-tictactoe", "#analyse?game=tictactoe&moves=b2+b3", ".value.win"},
	{"analyse-grundy", "#analyse?game=grundy&from=8,6,4", ".value.loss"},
	{"puzzle-sliding", "#puzzles?puzzle=sliding", ""},
	{"puzzle-missionaries", "#puzzles?puzzle=missionaries&moves=L(0,2)", ""},
	{"puzzle-farmer", "#puzzles?puzzle=farmer&moves=Ls+Rm", ""},
	{"puzzle-jugs", "#puzzles?puzzle=jugs&moves=f1+1>2", ""},
	{"puzzle-hanoi", "#puzzles?puzzle=hanoi&from=5&moves=1>3+1>2", ""},
	{"puzzle-queens", "#puzzles?puzzle=queens&moves=c1+f2+b3", ""},
	{"puzzle-maze", "#puzzles?puzzle=maze&moves=E+E+S+S+E", ""},
	{"puzzle-tsp", "#puzzles?puzzle=tsp&moves=2+5", ""},
	{"puzzle-graph", "#puzzles?puzzle=graph&moves=A", ""},
	{"puzzle-andor", "#puzzles?puzzle=andor", ""},
	{"explain-alphabeta", "#explain?subject=tictactoe&step=14", ""},
	{"explain-astar", "#explain?subject=sliding&algorithm=astar&heuristic=misplaced&step=5", ""},
}

// fitEveryScreen draws each screen at desktop and phone width, the second in the
// dark. If BOYI_SCREENSHOTS names a folder, it saves them there.
func fitEveryScreen(b browser) {
	b.do(chromedp.Navigate(b.url))
	for _, width := range []int64{1280, 375} {
		b.do(chromedp.EmulateViewport(width, 800))
		for _, screen := range screens {
			b.visit(screen.hash)
			if screen.ready != "" {
				b.waitFor(screen.ready)
			}
			if screen.name == "puzzle-sliding" || screen.name == "puzzle-andor" {
				b.press("Solve")
				b.waitFor(".runs td")
				b.waitFor(".stepper, .picture")
			}
			if screen.name == "review-chess" {
				b.press("Review")
				b.waitFor(".better")
			}
			if b.has("#notice") {
				b.t.Errorf("%s says %s", screen.name, b.text("#notice"))
			}
			if used := evaluate[int64](b, "document.documentElement.scrollWidth"); used > width {
				b.t.Errorf("%s is %d pixels wide in a window of %d", screen.name, used, width)
			}
			saveScreenshot(b, fmt.Sprintf("%s-%d.png", screen.name, width))
		}
		b.press("Switch between light and dark")
	}
}

func saveScreenshot(b browser, name string) {
	folder := os.Getenv("BOYI_SCREENSHOTS")
	if folder == "" {
		return
	}
	evaluate[int](b, "scrollTo(0, 0), 0")
	image, err := chromedp.Run(b.ctx, chromedp.FullScreenshot(100))
	if err == nil {
		err = os.WriteFile(filepath.Join(folder, name), image, 0o600)
	}
	if err != nil {
		b.t.Fatal(err)
	}
}

func TestTheThemeNeedsNoStorage(t *testing.T) {
	b := launch(t)
	evaluate[bool](b, `Boolean(Object.defineProperty(window, 'localStorage', { get() { throw new Error('blocked'); } }))`)
	b.click("header > button:last-child")
	b.waitFor("html[data-theme=dark], html[data-theme=light]")
}
