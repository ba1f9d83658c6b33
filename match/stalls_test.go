package match_test

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/boyi-engine/boyi/match"
)

// runSleeper plays one slow game on the clock, and prints how it ended.
func runSleeper() {
	if len(os.Args) != 3 || os.Args[1] != "sleeper" {
		return
	}
	config := duel(1, "-think", "300ms", "-transcript", os.Args[2])
	config.Limits, config.Adjudication.MaxMoves = match.Limits{MoveTime: 1200 * time.Millisecond}, 1
	results, err := match.Run(context.Background(), config)
	fmt.Println(results.Summary().Endings, err)
	os.Exit(0)
}

func TestSuspendedMatchForfeitsNobody(t *testing.T) {
	t.Parallel()
	kill, err := exec.LookPath("kill")
	if err != nil {
		t.Skip("there is no kill program to suspend a process with")
	}
	self, _ := os.Executable()
	transcript := writeFile(t, "", filepath.Join(t.TempDir(), "transcript"), "")
	sleeper := exec.CommandContext(t.Context(), self, "sleeper", transcript)
	output, err := sleeper.StdoutPipe()
	if err != nil || sleeper.Start() != nil {
		t.Fatal("the sleeper does not start", err)
	}
	for began := time.Now(); !strings.Contains(readFile(t, transcript), "go movetime") && time.Since(began) < time.Minute; {
		time.Sleep(5 * time.Millisecond)
	}
	_ = exec.Command(kill, "-STOP", strconv.Itoa(sleeper.Process.Pid)).Run()
	time.Sleep(1500 * time.Millisecond)
	_ = exec.Command(kill, "-CONT", strconv.Itoa(sleeper.Process.Pid)).Run()
	got, _ := io.ReadAll(output)
	if err := sleeper.Wait(); err != nil || string(got) != "map[length:1] <nil>\n" {
		t.Errorf("the match gave %s, %v", got, err)
	}
}
