//go:build !race

package web

import (
	"bufio"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/boyi-engine/boyi/internal/testkit/outside"
)

// TestAUsersGameGetsTheWholeProduct builds two of the examples in a module of
// their own. It stands here because it needs the browser.
func TestAUsersGameGetsTheWholeProduct(t *testing.T) {
	findChromium(t)
	module := outside.NewModule(t, "..")
	for _, game := range []string{"reversi", "hex"} {
		module.Copy(filepath.Join("..", "examples", game, "main.go"), game+"/main.go")
	}
	module.Run("", "go", "build", "-o", "bin/", "./...")
	builtIn := regexp.MustCompile(`boyi/(games/(chess|connect4|tictactoe|nim)|puzzles/(sliding|maze|hanoi)|internal/builtin)\S*`)
	if linked := builtIn.FindString(module.Run("", "go", "list", "-deps", "./...")); linked != "" {
		t.Errorf("%s is linked in", linked)
	}
	for _, game := range []string{"reversi", "hex"} {
		program := filepath.Join(module.Dir, "bin", game)
		t.Run(game+" commands", func(t *testing.T) { runEveryCommand(t, module.For(t), program, game) })
		t.Run(game+" typed", func(t *testing.T) { typeAGame(t, module.For(t), program) })
		t.Run(game+" clicked", func(t *testing.T) { clickAGame(t, program, game) })
	}
}

func runEveryCommand(t *testing.T, module outside.Module, program, game string) {
	const duel = "match --each cmd=self --engine name=A --engine name=B --nodes 50 --games 2"
	for line, want := range map[string]string{
		"": "bestmove", "games": game, "version": " dev ", "perft 2": "Nodes searched", "bench --positions 1 --nodes 200": " nps",
		"analyze --nodes 200 --position startpos": "startpos", "explain " + game + " --depth 1 --format svg": "<svg",
		duel: game + ": 2 games", "genfens 1": "startpos moves", "completion bash": game, "help play": "default " + game,
		"train --time 200ms --threads 1 " + game + ".nnue": "best network", "spsa --nodes 50 --games 2 --journal " + game + ".spsa": "2 of 2 games",
	} {
		if got := module.Run("go nodes 200\n", program, strings.Fields(line)...); !strings.Contains(got, want) {
			t.Errorf("%s %s: no %q in\n%s", game, line, want, got)
		}
	}
}

// typeAGame types the moves of a game that the engine has played against itself.
func typeAGame(t *testing.T, module outside.Module, program string) {
	played := module.Run("", program, "play", "--side", "none", "--nodes", "50")
	_, moves, _ := strings.Cut(played, "Position: startpos moves ")
	typed := module.Run(strings.ReplaceAll(moves, " ", "\n"), program, "play", "--side", "both")
	ending := regexp.MustCompile(`\n(\w+ wins|Draw).*\nPosition: .*\n$`)
	if got := ending.FindString(typed); got == "" || got != ending.FindString(played) || strings.Contains(typed, "Refused") {
		t.Errorf("it ends in %q, and the engine's own game in %q", got, ending.FindString(played))
	}
}

var shortGames = map[string]string{
	"reversi": "d3 c3 b3 d2 e1 d6 d7 e3 f4",
	"hex":     "c1 f1 c2 f2 c3 f3 c4 f4 c5 f5 c6 f6 c7 f7 c8 f8 c9",
}

func clickAGame(t *testing.T, program, game string) {
	server := exec.CommandContext(t.Context(), program, "web", "--port", "0")
	server.Stderr = os.Stderr
	stdout, err := server.StdoutPipe()
	if err == nil {
		err = server.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = server.Wait() }) // The test's end has killed it.
	url, err := bufio.NewReader(stdout).ReadString('\n')
	if err != nil {
		t.Fatal(err)
	}
	b := browse(t, strings.TrimSpace(url)+"#play?game="+game+twoPeople)
	moves := strings.Fields(shortGames[game])
	for i, move := range moves {
		b.click(`.board-box [data-move="` + move + `"]`)
		b.waitExactly(mainLine, strings.Join(moves[:i+1], "|"))
	}
	b.waitFor(gameOver)
	saveScreenshot(b, "outside-"+game+".png")
	if game == "reversi" {
		b.visit("#play?game=reversi&moves=d3+c3+b3+b2+f5+a3+a1+c1" + twoPeople)
		b.press("pass")
		b.waitExactly(currentMove, "pass")
	}
}
