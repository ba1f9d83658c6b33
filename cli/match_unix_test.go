//go:build unix

package cli

import (
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"
)

func TestARunningMatchHoldsItsPGNAndWritesItOnAHangUp(t *testing.T) {
	if signal.Ignored(syscall.SIGHUP) {
		t.Skip("hang-ups are ignored, as under nohup")
	}
	dir := t.TempDir()
	pgn := filepath.Join(dir, "games.pgn")
	command := func() *exec.Cmd {
		cmd := exec.CommandContext(t.Context(), "engine", "match", "--game", "nim", "--engine", "cmd=self", "--engine", "cmd=self",
			"--depth", "1", "--games", "10000000", "--pgn", pgn)
		cmd.Env = append(os.Environ(), "TMPDIR="+dir)
		return cmd
	}
	var said strings.Builder
	first := command()
	first.Stderr = &said
	if err := first.Start(); err != nil {
		t.Fatal(err)
	}
	for began, played := time.Now(), false; !played; time.Sleep(5 * time.Millisecond) {
		if time.Since(began) > time.Minute {
			t.Fatal("no game was played")
		}
		if journals, _ := filepath.Glob(filepath.Join(dir, "*.jsonl")); len(journals) > 0 {
			text, _ := os.ReadFile(journals[0])
			played = strings.Contains(string(text), `"game":2,`)
		}
	}
	if output, err := command().CombinedOutput(); err == nil || !strings.Contains(string(output), "games.pgn is in use") {
		t.Errorf("a second match gave %v: %s", err, output)
	}
	_ = first.Process.Signal(syscall.SIGHUP)
	_ = first.Wait()
	games, _ := os.ReadFile(pgn)
	named := regexp.MustCompile(`--journal (\S+)`).FindStringSubmatch(said.String())
	if first.ProcessState.ExitCode() != 1 || !strings.Contains(string(games), `[Round "1.2"]`) || named == nil || !exists(named[1]) {
		t.Errorf("%v with %d bytes of PGN, and said %q", first.ProcessState, len(games), &said)
	}
}
