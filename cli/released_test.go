package cli

import (
	"os"
	"path"
	"regexp"
	"strings"
	"testing"

	"github.com/boyi-engine/boyi/internal/testkit/outside"
)

// releasedFragments give the Go blocks of a release's other pages, which are
// bodies of a function, what they take for granted.
const releasedFragments = `package fragments

import (
	"context"
	"fmt"
	"io"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/boyi-engine/boyi/analysis"
	"github.com/boyi-engine/boyi/explain"
	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/games/connect4"
	"github.com/boyi-engine/boyi/games/tictactoe"
	"github.com/boyi-engine/boyi/puzzles"
	"github.com/boyi-engine/boyi/statespace"
)

type State = string
type Step[S comparable] = statespace.Step[S]

type pancakes struct{}

func (pancakes) IsGoal(s string) bool { return s == "1234" }

func (pancakes) Successors(s string, buf []statespace.Step[string]) []statespace.Step[string] {
	for n, top := 1, ""; n <= len(s); n++ {
		top = s[n-1:n] + top
		buf = append(buf, statespace.Step[string]{To: top + s[n:], Cost: 1})
	}
	return buf
}

func gaps(string) float64 { return 0 }

func Test(t *testing.T) {
	t.Chdir(t.TempDir())
	os.WriteFile("positions.txt", []byte("4453\n"), 0o600)
	ctx, w, problem, start, h := context.Background(), io.Discard, pancakes{}, "3142", gaps
	for i, run := range []func() error{
		func() error { {analysis.md 0}; if !strings.Contains(fmt.Sprint(summary), "1") { t.Error(summary) }; return err },
		func() error { {explain.md 0} },
		func() error { {puzzles.md 0}; if result.Cost != 4 { t.Error(result) }; return err },
		func() error { {puzzles.md 1}; _, err := spec.Setup("", puzzles.Env{}); return err },
	} {
		if err := run(); err != nil {
			t.Errorf("fragment %d: %v", i, err)
		}
	}
}
`

// TestReleasedProgramsStillWork builds, in a module of their own, the examples
// and documented programs of the commit that $BOYI_RELEASE names, and runs their tests.
func TestReleasedProgramsStillWork(t *testing.T) {
	release := os.Getenv("BOYI_RELEASE")
	if release == "" {
		t.Skip("BOYI_RELEASE names no commit")
	}
	checkout, _ := os.Getwd()
	module := outside.NewModule(t, "..")
	git := func(args ...string) string {
		return module.Run("", "git", append([]string{"-C", checkout}, args...)...)
	}
	show := func(name string) string { return git("show", release+":"+name) }
	for name := range strings.FieldsSeq(git("ls-tree", "-r", "--full-tree", "--name-only", release)) {
		if strings.HasPrefix(name, "examples/") || path.Base(name) == "example_test.go" && !strings.Contains(show(name), "/internal/") {
			module.Write(name, show(name))
		}
	}
	for name, code := range guideFiles(show("docs/embedding.md")) {
		module.Write("race/"+name, code)
	}
	fragments := regexp.MustCompile(`\{(\w+\.md) (\d)\}`).ReplaceAllStringFunc(releasedFragments, func(place string) string {
		page, number, _ := strings.Cut(strings.Trim(place, "{}"), " ")
		return goBlock.FindAllStringSubmatch(show("docs/"+page), -1)[number[0]-'0'][1]
	})
	module.Write("fragments/fragments_test.go", fragments)
	module.Run("", "go", "build", "-o", "race/", "./race")
	t.Log(module.Run("", "go", "test", "-vet=off", "./..."))
}
