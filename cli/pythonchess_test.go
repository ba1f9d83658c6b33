package cli

import (
	"os"
	"os/exec"
	"testing"
)

// TestPythonChess has the library that lichess-bot is built on drive the engine.
func TestPythonChess(t *testing.T) {
	python := os.Getenv("BOYI_PYTHON")
	if python == "" {
		t.Skip("BOYI_PYTHON does not name an interpreter with python-chess")
	}
	// TestMain has put this program on PATH as "engine".
	if output, err := exec.CommandContext(t.Context(), python, "testdata/python_chess.py").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
}
