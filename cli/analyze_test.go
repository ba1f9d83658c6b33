package cli

import (
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"
)

func TestThePythonClientInTheDocsPlaysAGame(t *testing.T) {
	python := os.Getenv("BOYI_PYTHON")
	if python == "" {
		t.Skip("BOYI_PYTHON does not name a Python")
	}
	page, err := os.ReadFile("../docs/analysis.md")
	if err != nil {
		t.Fatal(err)
	}
	_, code, _ := strings.Cut(string(page), "```python")
	code, _, _ = strings.Cut(code, "```")
	output, err := exec.CommandContext(t.Context(), python, "-c", code).CombinedOutput()
	if err != nil || !regexp.MustCompile(`^(\S{7}\r?\n){6}(1-0|0-1|1/2-1/2)\s*$`).Match(output) {
		t.Errorf("%v:\n%s", err, output)
	}
}
