// Package suites finds the public test suites, which are not part of the
// repository, for tests and benchmarks.
package suites

import (
	"os"
	"path/filepath"
	"testing"
)

// Path returns the path of name, written with slashes, in the folder that
// BOYI_SUITES names. It skips the test if the variable is unset.
func Path(tb testing.TB, name string) string {
	tb.Helper()
	root := os.Getenv("BOYI_SUITES")
	if root == "" {
		tb.Skipf("BOYI_SUITES is unset, so %s is not available", name)
	}
	return filepath.Join(root, filepath.FromSlash(name))
}

// Read returns the text of the file that [Path] finds.
func Read(tb testing.TB, name string) string {
	tb.Helper()
	data, err := os.ReadFile(Path(tb, name))
	if err != nil {
		tb.Fatal(err)
	}
	return string(data)
}

// NeedLongRun skips a test that drives a browser or builds programs, unless
// BOYI_LONG is set. Together they take minutes.
func NeedLongRun(tb testing.TB) {
	tb.Helper()
	if os.Getenv("BOYI_LONG") == "" {
		tb.Skip("this takes long, and runs only with BOYI_LONG=1")
	}
}
