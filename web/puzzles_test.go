//go:build !race

package web

import (
	"fmt"
	"net/url"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// romania is the map of 20 towns and 23 roads in Russell and Norvig's textbook.
const romania = `{"start":"Arad","goal":"Bucharest","links":[["Arad","Zerind",75],["Arad","Sibiu",140],["Arad","Timisoara",118],
["Zerind","Oradea",71],["Oradea","Sibiu",151],["Timisoara","Lugoj",111],["Lugoj","Mehadia",70],["Mehadia","Drobeta",75],
["Drobeta","Craiova",120],["Craiova","Rimnicu Vilcea",146],["Craiova","Pitesti",138],["Sibiu","Fagaras",99],["Sibiu","Rimnicu Vilcea",80],
["Rimnicu Vilcea","Pitesti",97],["Fagaras","Bucharest",211],["Pitesti","Bucharest",101],["Bucharest","Giurgiu",90],["Bucharest","Urziceni",85],
["Urziceni","Hirsova",98],["Hirsova","Eforie",86],["Urziceni","Vaslui",142],["Vaslui","Iasi",92],["Iasi","Neamt",87]]}`

func TestPuzzleScreen(t *testing.T) {
	b := launch(t)
	b.run("solve", solvePuzzle)
	b.run("after moves by hand", solveAfterMovesByHand)
	b.run("pictures", drawPuzzles)
	b.run("a long solution", playLongSolution)
	b.run("pasted text", pastePuzzles)
	b.run("quick hands", moveQuickly)
	b.run("phone", fitPuzzlesOnAPhone)
}

func solvePuzzle(b browser) {
	b.visit("#puzzles?puzzle=sliding&algorithm=astar&heuristic=misplaced")
	b.press("Solve")
	b.waitText(".caption", "U U L D R")
	b.enter("heuristic", "manhattan")
	b.press("Solve")
	b.waitText(".runs td", "A*Manhattan|5optimal|5|11|")
	b.waitText(".runs td", "A*Misplaced|5optimal|6|13|")
	b.press("Step forward")
	b.waitText(".status", "After U")
	b.press("Play or pause")
	b.waitText(".status", "Goal reached")
	b.click(`.board .tile[data-key="2"]`)
	b.waitText(".stepper output", "Move 6 of 6")
	b.press("Compare all")
	b.waitText(".runs", "Backtracking")
	b.waitFor(`[aria-busy="false"]`)
	b.press("Shuffle")
	b.waitText(".stepper output", "Move 0 of 0")
	b.enter("instance", "24,23,22,21,20/19,18,17,16,15/14,13,12,11,10/9,8,7,6,5/4,3,2,1,0")
	b.press("Set up")
	b.waitFor(`.tile[data-key="24"]`)
	b.press("Solve")
	b.waitText(".verdict", "Solving")
	b.do(chromedp.KeyEvent(kb.ArrowLeft + kb.ArrowRight))
	b.waitFor(`[aria-busy="true"]`)
	b.press("Stop")
	b.waitText(".verdict", "The search was stopped")
}

func (b browser) setUp(text string) {
	b.t.Helper()
	b.enter("instance", text)
	b.press("Set up")
}

func (b browser) count(selector string) int {
	return evaluate[int](b, "document.querySelectorAll(%q).length", selector)
}

func solveAfterMovesByHand(b browser) {
	b.visit("#puzzles?puzzle=tsp&from=0,45,10,10/45,0,20,25/10,20,0,20/10,25,20,0")
	b.click(`.choices [data-key="2"]`)
	b.waitText(".status", "After 2cost 45 so far")
	b.press("Solve")
	b.waitExactly(".verdict", "Solved at cost 95 in all. From here: 50, which is optimal")
	b.waitText(".runs th", "Cost from here")
	b.click(`.choices [data-key="3"]`)
	b.waitExactly(".verdict, .runs td", "")

	b.visit("#puzzles?puzzle=hanoi&from=2")
	b.click(`.choices [data-key="1>2"]`)
	b.waitText(".status", "After 1>2")
	b.press("Solve")
	b.waitText(".verdict", "Solved at cost 3 in all")
	b.press("Compare all")
	b.waitText(".runs", "Backtracking")
	b.waitText(".runs td", "Depth-limiteddepth 2|2|")
	if b.has("#notice") || strings.Contains(b.text("[name=algorithm]"), "AO*") {
		b.t.Errorf("after a move, %s are offered, and the page says %q", b.text("[name=algorithm] option"), b.text("#notice"))
	}
	b.waitFor(`[aria-busy="false"]`)
	b.enter("algorithm", "dls")
	b.enter("depth", "1")
	b.press("Solve")
	b.waitExactly(".verdict", "No solution was found within the depth limit")
}

func drawPuzzles(b browser) {
	b.visit("#puzzles?puzzle=graph&from=" + url.QueryEscape(romania))
	b.press("Solve")
	b.waitText(".verdict", "cost 418")
	b.press("Last step")
	b.waitText(".status", "Goal reached")
	if got := fmt.Sprint(b.count(".node"), b.count(".edge"), b.count(".cost"), b.count(".edge.used")); got != "20 23 23 4" {
		b.t.Errorf("towns, roads, costs and roads travelled: %s", got)
	}

	b.visit("#puzzles?puzzle=sliding")
	b.waitExactly(".goal > *", "1|2|3|8||4|7|6|5")
	b.visit("#puzzles?puzzle=jugs")
	b.waitExactly(".scene .goal", "goal 2")

	b.visit("#puzzles?puzzle=andor&algorithm=exhaustive")
	b.press("Solve")
	b.waitFor(`.picture[aria-label^="Exhaustive search"]`)
}

func playLongSolution(b browser) {
	b.visit("#puzzles?puzzle=hanoi&from=18")
	b.press("Solve")
	b.waitText(".stepper output", "of 262,143")
	b.do(chromedp.Focus(chromedp.CSS(`[aria-label="Go to step"]`)), chromedp.KeyEvent("255000"+kb.Enter))
	b.waitText(".stepper output", "Move 255,000 of")
	b.press("Play or pause")
	b.waitText(".status", "Goal reachedcost 262143")
}

func pastePuzzles(b browser) {
	// The maze must not come last, or the text below would simply load.
	for _, c := range []struct{ puzzle, text, cost string }{
		{"sliding", "1 2 3\n4 5 6\n0 7 8\n", "cost 2,"},
		{"maze", "type octile\nheight 2\nwidth 3\nmap\n.@.\n...\nfrom 0,0 to 2,0", "cost 4,"},
		{"tsp", "0 3 4\n3 0 5\n4 5 0\n", "cost 12,"},
		{"graph", "S A 3\nA G 4\nfrom S to G", "cost 7,"},
	} {
		b.visit("#puzzles?puzzle=" + c.puzzle)
		before := b.value("instance")
		b.setUp(c.text)
		b.wait(c.puzzle+" to be set up", func() bool { return b.value("instance") != before && b.value("instance") != c.text })
		b.press("Solve")
		b.waitText(".verdict", c.cost)
	}
	b.setUp("S.#\n..G")
	b.press("Open as Maze")
	b.waitFor(".scene.maze")
}

func moveQuickly(b browser) {
	b.visit("#puzzles?puzzle=sliding")
	// All three clicks land before the first move is drawn.
	evaluate[bool](b, `[6, 8, 2].map((tile) => document.querySelector('.board [data-key="' + tile + '"]')).every((e) => !e.click())`)
	b.waitAddress("moves=U+U+L")
	b.do(chromedp.KeyEvent(kb.ArrowLeft + kb.ArrowLeft + kb.ArrowLeft + kb.ArrowRight))
	b.waitExactly(".stepper output", "Move 1 of 3")

	b.visit("#puzzles?puzzle=maze&from=S...G")
	x, y := b.centre(selected(".choices button"))
	for count := range int64(2) {
		b.mouse(input.DispatchMouseEventTypeMousePressed, x, y, count+1)
		b.mouse(input.DispatchMouseEventTypeMouseReleased, x, y, count+1)
	}
	b.waitText(".status", "After E")
	b.do(chromedp.Focus(chromedp.CSS(`.choices [data-key="E"]`)), chromedp.KeyEvent(kb.Enter+kb.Enter))
	b.waitAddress("moves=E+E+E&")
}

// expectInView fails unless all that selector finds is in the window without scrolling.
func (b browser) expectInView(screen, selector string) {
	b.t.Helper()
	outside := evaluate[[]string](b, `scrollTo(0, 0), [...document.querySelectorAll(%q)].filter((e) => {
		const box = e.getBoundingClientRect();
		return !box.height || box.bottom > innerHeight || box.right > innerWidth;
	}).map((e) => e.className.baseVal ?? e.className)`, selector)
	if len(outside) > 0 {
		b.t.Errorf("on %s, %q are out of view", screen, outside)
	}
}

func fitPuzzlesOnAPhone(b browser) {
	b.do(chromedp.EmulateViewport(375, 667, chromedp.EmulateTouch))
	for name, query := range map[string]string{
		"sliding": "sliding&moves=U", "queens": "queens", "missionaries": "missionaries", "romania": "graph&from=" + url.QueryEscape(romania),
	} {
		b.visit("#puzzles?puzzle=" + query)
		b.press("Solve")
		b.waitText(".verdict", "Solved")
		b.expectInView(name, ".board, .verdict, .stepper")
		saveScreenshot(b, "solved-"+name+"-375.png")
	}
}
