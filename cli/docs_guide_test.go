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
var guideImports = strings.Fields(`context fmt log os net/http runtime slices testing time boyi/web
	boyi/alphabeta boyi/analysis boyi/cli boyi/games boyi/games/gametest boyi/games/tictactoe boyi/match boyi/minimax boyi/protocol`)

var goBlock = regexp.MustCompile("(?s)```go\r?\n(.*?)```")

// guideFiles returns the Go code of the embedding guide as its reader would
// save it. Loose statements become a test.
func guideFiles(page string) map[string]string {
	var program, tests string
	for i, block := range goBlock.FindAllStringSubmatch(page, -1) {
		switch code := block[1]; {
		case strings.HasPrefix(code, "func Test"):
			tests += code
		case strings.HasPrefix(code, "func "), strings.HasPrefix(code, "type "):
			program += code
		default:
			tests += fmt.Sprintf("func TestBlock%d(t *testing.T) {\nif err := func(ctx context.Context) error {\n%sreturn nil\n}(t.Context()); err != nil {\nt.Fatal(err)\n}\n}\n", i, code)
		}
	}
	files := map[string]string{"main.go": program, "main_test.go": tests}
	for name, code := range files {
		head := "package main\n"
		for _, path := range guideImports {
			if regexp.MustCompile(`\b` + filepath.Base(path) + `\.[A-Z]`).MatchString(code) {
				head += fmt.Sprintf("import %q\n", strings.Replace(path, "boyi/", "github.com/boyi-engine/boyi/", 1))
			}
		}
		files[name] = head + code
	}
	return files
}

// layOutGuide writes those files into a folder beside the checkout.
func layOutGuide(t *testing.T, folder, page string) (dir string) {
	dir = filepath.Join(t.TempDir(), folder)
	checkout, _ := filepath.Abs("..")
	if err := os.Mkdir(dir, 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.Symlink(checkout, filepath.Join(dir, "..", "boyi")); err != nil {
		t.Fatal(err)
	}
	for name, code := range guideFiles(page) {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(code), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}
