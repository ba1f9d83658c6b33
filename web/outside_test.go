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

// clickAGame plays both sides, always the first move on offer; in Hex, the first of a file.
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
	files := map[string][2]string{"hex": {`^="c"`, `^="f"`}}[game]
	for ply := 0; !b.has(gameOver); ply++ {
		before := b.text(mainLine)
		b.click(".board-box [data-move" + files[ply%2] + "]")
		b.wait("the move", func() bool { return b.text(mainLine) != before })
	}
	saveScreenshot(b, "outside-"+game+".png")
}
