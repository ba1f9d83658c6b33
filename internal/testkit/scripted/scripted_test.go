package scripted_test

import (
	"fmt"
	"os/exec"
	"strings"
	"testing"

	"github.com/boyi-engine/boyi/internal/testkit/scripted"
)

func TestMain(m *testing.M) {
	scripted.Main()
	m.Run()
}

func Example() {
	program, args := scripted.Command("-game", "connect4", "-greedy", "-fault", "bestmove 9", "-after", "1")
	engine := exec.Command(program, args...)
	engine.Stdin = strings.NewReader("position startpos moves 1 2 1 2 1 2\ngo\ngo\n")
	output, err := engine.Output()
	fmt.Println(string(output), err)
	// Output:
	// info depth 1 score cp 0 nodes 1 pv 1
	// bestmove 1
	// bestmove 9
	//  <nil>
}
