package main

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/games/chess"
	"github.com/boyi-engine/boyi/games/nim"
)

func tune(t *testing.T, line string) error {
	t.Helper()
	cmd := command(games.Catalog{chess.Spec(), nim.Spec()})
	cmd.SetArgs(strings.Fields(line))
	cmd.SetOut(io.Discard)
	cmd.SetErr(io.Discard)
	return cmd.ExecuteContext(t.Context())
}

func TestPlayThenFit(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.Mkdir("mygame", 0o700); err != nil {
		t.Fatal(err)
	}
	for _, step := range []struct{ line, wantError string }{
		{"play games.jsonl --games 2 --nodes 50", ""},
		{"fit games.jsonl", "too few games"},
		{"play games.jsonl --games 20 --nodes 50 --jobs 2", ""},
		{"fit games.jsonl --game nim", "no weights to fit"},
		{"fit games.jsonl --lambda 2", "lambda is from 0 to 1"},
		{"fit games.jsonl --epochs 2 --output mygame/weights.go", ""},
	} {
		if err := tune(t, step.line); (err != nil) != (step.wantError != "") || err != nil && !strings.Contains(err.Error(), step.wantError) {
			t.Fatalf("tune %s: error %v, want %q", step.line, err, step.wantError)
		}
	}
	source, err := os.ReadFile(filepath.Join("mygame", "weights.go"))
	if err != nil || !strings.Contains(string(source), "package mygame") || !strings.Contains(string(source), "// bishop pair") {
		t.Errorf("wrote %.200q, %v", source, err)
	}
}
