package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// guideImports are the packages that the embedding guide's code may use.
var guideImports = strings.Fields(`context fmt log os testing time
	boyi/alphabeta boyi/analysis boyi/games boyi/games/gametest boyi/games/tictactoe boyi/match boyi/minimax boyi/protocol`)

// layOutGuide writes the Go code of the embedding guide into a folder beside
// the checkout, as its reader would. Loose statements become a test.
func layOutGuide(t *testing.T, page string) (dir string) {
	var program, tests string
	for i, block := range regexp.MustCompile("(?s)```go\r?\n(.*?)```").FindAllStringSubmatch(page, -1) {
		switch code := block[1]; {
		case strings.HasPrefix(code, "func Test"):
			tests += code
		case strings.HasPrefix(code, "func "), strings.HasPrefix(code, "type "):
			program += code
		default:
			tests += fmt.Sprintf("func TestBlock%d(t *testing.T) {\nif err := func(ctx context.Context) error {\n%sreturn nil\n}(t.Context()); err != nil {\nt.Fatal(err)\n}\n}\n", i, code)
		}
	}
	dir = filepath.Join(t.TempDir(), "race")
	checkout, _ := filepath.Abs("..")
	if err := os.Mkdir(dir, 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.Symlink(checkout, filepath.Join(dir, "..", "boyi")); err != nil {
		t.Fatal(err)
	}
	for name, code := range map[string]string{"main.go": program, "main_test.go": tests} {
		head := "package main\n"
		for _, path := range guideImports {
			if regexp.MustCompile(`\b` + filepath.Base(path) + `\.[A-Z]`).MatchString(code) {
				head += fmt.Sprintf("import %q\n", strings.Replace(path, "boyi/", "github.com/boyi-engine/boyi/", 1))
			}
		}
		if err := os.WriteFile(filepath.Join(dir, name), []byte(head+code), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}
