package outside_test

import (
	"context"
	"fmt"
	"os"
	"testing"

	"github.com/boyi-engine/boyi/internal/testkit/outside"
)

// standIn takes the place of a test's T.
type standIn struct {
	testing.TB
	dir string
}

func (standIn) Helper()                  {}
func (standIn) Context() context.Context { return context.Background() }
func (s standIn) TempDir() string        { return s.dir }

func ExampleNewModule() {
	dir, err := os.MkdirTemp("", "outside")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(dir)
	module := outside.NewModule(standIn{dir: dir}, "../../..")
	fmt.Print(module.Run("", "go", "list", "-m"))
	// Output: example.com/outside
}
