package main

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"
	"time"
)

// Only movetime ends the first search, and only "stop" the second, so each
// bestmove shows that one of them was heeded on JavaScript's single thread. Only
// the closed stream ends the program.
func TestPlaysUnderNode(t *testing.T) {
	if _, err := exec.LookPath("node"); err != nil || testing.Short() {
		t.Skip("this needs node on PATH, and is left out of a short run")
	}
	module := filepath.Join(t.TempDir(), "boyi.wasm")
	build := exec.CommandContext(t.Context(), "go", "build", "-o", module, ".")
	build.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	out, err := exec.CommandContext(ctx, "node", "play.mjs", module).CombinedOutput()
	want := regexp.MustCompile(`(?s)go movetime 200: bestmove [a-h][78][a-h][56] .*stop: bestmove [a-h][78][a-h][56] `)
	if err != nil || !want.Match(out) {
		t.Errorf("%v: %s", err, out)
	}
}
