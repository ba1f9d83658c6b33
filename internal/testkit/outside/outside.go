// Package outside gives a test a module that depends on the checkout, as a
// user's does: it can reach no internal package.
package outside

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// boyi is the checkout's module, at the version that Go gives a replaced one.
const boyi, version = "github.com/boyi-engine/boyi", "v0.0.0-00010101000000-000000000000"

// Module is a module in a temporary folder. Its methods end the test on any failure.
type Module struct {
	Dir string
	t   testing.TB
}

// NewModule returns an empty module with the checkout's requirements, so that
// it builds without a network.
func NewModule(t testing.TB, checkout string) Module {
	t.Helper()
	m := Module{t.TempDir(), t}
	checkout, err := filepath.Abs(checkout)
	m.must(err)
	for _, name := range []string{"go.mod", "go.sum"} {
		m.Copy(filepath.Join(checkout, name), name)
	}
	m.Run("", "go", "mod", "edit", "-module", "example.com/outside", "-require", boyi+"@"+version, "-replace", boyi+"="+checkout)
	return m
}

// For returns the same module, for a subtest.
func (m Module) For(t testing.TB) Module { return Module{m.Dir, t} }

// Copy puts a file into the module under a new name.
func (m Module) Copy(path, name string) {
	m.t.Helper()
	data, err := os.ReadFile(path)
	m.must(err)
	m.Write(name, string(data))
}

// Write makes a file in the module, and its folder.
func (m Module) Write(name, text string) {
	m.t.Helper()
	path := filepath.Join(m.Dir, name)
	m.must(os.MkdirAll(filepath.Dir(path), 0o700))
	m.must(os.WriteFile(path, []byte(text), 0o600))
}

// Run returns what a program prints when it runs in the module's folder.
func (m Module) Run(input, program string, args ...string) string {
	m.t.Helper()
	var stderr strings.Builder
	cmd := exec.CommandContext(m.t.Context(), program, args...)
	cmd.Dir, cmd.Stdin, cmd.Stderr = m.Dir, strings.NewReader(input), &stderr
	output, err := cmd.Output()
	if err != nil {
		m.t.Fatalf("%s %q: %v\n%.4000s%.4000s", program, args, err, output, &stderr)
	}
	return string(output)
}

func (m Module) must(err error) {
	m.t.Helper()
	if err != nil {
		m.t.Fatal(err)
	}
}
