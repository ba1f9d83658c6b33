//go:build !purego && !race

package tablemem_test

import (
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/boyi-engine/boyi/statespace"
)

// endless is a binary tree of large states, with no goal.
type endless struct{}

type endlessState [64]int

func (endless) IsGoal(endlessState) bool { return false }

func (endless) Successors(s endlessState, buf []statespace.Step[endlessState]) []statespace.Step[endlessState] {
	return append(buf, statespace.Step[endlessState]{To: endlessState{2*s[0] + 1}}, statespace.Step[endlessState]{To: endlessState{2*s[0] + 2}})
}

// A limit cannot be taken back, so each is set in a process of its own.
func TestTheDefaultMemoryFitsUnderUlimit(t *testing.T) {
	const variable, room = "BOYI_TEST_ULIMIT", 300 << 20
	resources := map[string]int{"VmSize": unix.RLIMIT_AS, "VmData": unix.RLIMIT_DATA}
	name := os.Getenv(variable)
	if name == "" {
		for name := range resources {
			child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
			child.Env = append(os.Environ(), variable+"="+name)
			if output, err := child.CombinedOutput(); err != nil {
				t.Errorf("with a limit on %s: %v\n%.300s", name, err, output)
			}
		}
		return
	}
	status, err := os.ReadFile("/proc/self/status")
	if err != nil {
		t.Fatal(err)
	}
	used, _ := strconv.ParseUint(string(regexp.MustCompile(name + `:\s*(\d+)`).FindSubmatch(status)[1]), 10, 64)
	if err := unix.Setrlimit(resources[name], &unix.Rlimit{Cur: used<<10 + room, Max: used<<10 + room}); err != nil {
		t.Fatal(err)
	}
	r, err := statespace.Search(t.Context(), endless{}, endlessState{}, statespace.Options[endlessState]{Algorithm: statespace.BreadthFirst})
	if err != nil || r.Limit != statespace.MemoryLimit || r.Generated < 10_000 {
		t.Errorf("%+v, %v", r.Summary, err)
	}
}
