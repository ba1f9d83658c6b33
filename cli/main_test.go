package cli

import (
	"errors"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/boyi-engine/boyi/internal/builtin"
)

func boyi() Config {
	return Config{Name: "Boyi", Command: "engine", Games: builtin.Games(), Puzzles: builtin.Puzzles()}
}

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"engine": engineStandIn, "race": func() { Main(raceProgram()) }, "docs-go": goStandIn})
}

// TestScripts runs the command lines in testdata/script. Beside testscript's
// own commands a script has "status N PROGRAM ARGS…", which also checks the
// exit status, and the conditions [exists:PATH] and [suites], true when
// $BOYI_SUITES is set.
func TestScripts(t *testing.T) {
	suites := os.Getenv("BOYI_SUITES")
	testscript.Run(t, testscript.Params{
		Dir: "testdata/script",
		Setup: func(env *testscript.Env) error {
			env.Setenv("BOYI_SUITES", suites)
			env.Setenv("BOYI_PYTHON", os.Getenv("BOYI_PYTHON"))
			// The race detector otherwise sleeps for a second at each exit.
			env.Setenv("GORACE", "atexit_sleep_ms=0")
			return nil
		},
		Condition: func(name string) (bool, error) {
			if path, ok := strings.CutPrefix(name, "exists:"); ok {
				_, err := os.Stat(path)
				return err == nil, nil
			}
			if name != "suites" {
				return false, errors.New("unknown condition " + name)
			}
			return suites != "", nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"status": checkStatus},
	})
}

func checkStatus(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 2 {
		ts.Fatalf("usage: status N PROGRAM ARGS…")
	}
	got := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		got = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(got) != args[0] {
		ts.Fatalf("exit status %d, want %s", got, args[0])
	}
}
