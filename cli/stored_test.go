package cli

import (
	"os"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// The files were written by the release that names their folder, and must stay as they are.
func TestStoredFilesOpen(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Files: []string{"testdata/stored/d9472d8.txtar"},
		Setup: func(env *testscript.Env) error {
			env.Setenv("GORACE", "atexit_sleep_ms=0")
			return os.CopyFS(env.WorkDir, os.DirFS("testdata/stored/d9472d8"))
		},
	})
}
