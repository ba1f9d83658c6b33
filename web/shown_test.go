//go:build !race

package web

import (
	"strconv"
	"strings"
	"testing"

	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/games/nim"
	"github.com/boyi-engine/boyi/games/tictactoe"
	"github.com/boyi-engine/boyi/protocol"
)

func TestWhatIsShownBelongsToTheBoard(t *testing.T) {
	b := launch(t)
	b.run("the bar", clearTheBar)
	b.run("variants", offerVariants)
	b.run("reasons and headings", giveReasons)
	b.run("pasted text", explainPastedText)
}

func clearTheBar(b browser) {
	b.visit("#analyse?game=nim&from=1,2&moves=2-2&ply=0")
	b.waitFor(`.bar[aria-valuenow="100"]`)
	withNewBoard := evaluate[string](b, `new Promise((resolve) => {
		const $ = (selector) => document.querySelector(selector);
		new MutationObserver((_, observer) => {
			observer.disconnect();
			resolve([$('.bar').className, $('.verdict').textContent, $('.line').hidden].join());
		}).observe($('.board-box'), { childList: true });
		$('[aria-label="Next move"]').click();
	})`)
	if withNewBoard != "bar unknown,Searching…,true" {
		b.t.Errorf("beside the next position stood %s", withNewBoard)
	}
	b.waitFor(`.bar[aria-valuenow="0"]`)
}

func offerVariants(b browser) {
	b.visit("#play?game=nim&p1=you&p2=you")
	b.waitExactly("[name=rules] option", "Standard|Misère")
	if b.has("[name=variant]") || b.value("rules") != "" {
		b.t.Error("ordinary Nim is not shown as such")
	}
	b.enter("rules", "misere")
	b.waitAddress("game=nim:misere")
}

func giveReasons(b browser) {
	b.visit("#play?game=nim&from=1,1&p1=you&p2=20&time=100")
	b.waitText(".status", "Your move")
	b.enter("move", "7-1")
	b.press("Move")
	b.waitText("#notice", "heap of 7")
	b.click("[data-move]")
	b.waitText(".status", "The engine wins")
	b.waitText(".status", "last")
}

func explainPastedText(b browser) {
	b.visit("#play?game=chess&p1=you&p2=you")
	b.paste("{From a book}\n1. d4 d5 *")
	b.waitExactly(mainLine, "d4|d5")
	b.paste("1. e4 e5\n2. Nf3 Nc6\n3. Ke3 *")
	b.waitText("#notice", `Line 3, move 3: illegal move "Ke3"`)
	b.paste("3/1x1/3 o")
	b.press("Open as Tic-tac-toe")
	b.waitFor(`[aria-label="b2, X"]`)
	b.paste("S.#\n..G")
	b.press("Open as Maze")
	b.waitAddress("#puzzles?puzzle=maze&from=S.%23/..G")
}

func TestMountedPageOfOwnGames(t *testing.T) {
	own := nim.Grundy()
	own.Name, own.Options = "split", []games.Option{{Name: "First Heap", Default: 7, Min: 3, Max: 20}}
	own.Configure = func(settings games.Settings) (games.Spec, error) {
		start, err := own.Parse(strconv.Itoa(settings.Int("First Heap")))
		spec := own
		spec.Start = start.Clone
		return spec, err
	}
	engine := protocol.Config{Name: "Heaps", Games: games.Catalog{own, tictactoe.Gomoku()}, MaxHashMB: 4}
	handler, address := mount(t, Config{Engine: engine}, "/a/b/", "/a/b")
	b := browse(t, "http://"+address+"/a/b")
	b.waitExactly("nav a:not([hidden])", "Play|Analyse|Explain")
	b.waitExactly("title, .brand", "Play · Heaps|Heaps")
	b.click("[data-move]")
	b.waitText(mainLine, "|")
	b.enter("First Heap", "9")
	b.waitExactly(".position", "9 p1")
	b.waitAddress("game=split%3Ffirst%2Bheap%3D9")
	b.press("Explain a search from here")
	b.waitFor(".picture, .pane svg")

	b.visit("#play?game=gomoku&moves=h8+i9&p1=20&time=10000")
	b.waitText(".status", "thinking…")
	handler.Close()
	b.waitText("#notice", "connection to the engine is lost")
	if status := b.text(".status"); strings.Contains(status, "thinking") {
		t.Errorf("the heading still says %q", status)
	}
}
