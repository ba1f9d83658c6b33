package cli

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"github.com/boyi-engine/boyi/internal/testkit/suites"
)

// snippet is shell code in the docs.
type snippet struct {
	code string
	// shown is what the docs say that it prints.
	shown string
	// mention marks a synopsis or a fragment, of which only the names can be checked.
	mention bool
}

var (
	inlineCommand = regexp.MustCompile("`((?:engine |make\\b|go (?:build|doc|generate|install|run|test) )[^`]*)`")
	startsCommand = regexp.MustCompile(`^(\$ |engine |go |\w+=\S* )`)
	placeholder   = regexp.MustCompile(`…|<\w+>| \[[^\d\[]|[ :](WxH\S*|[A-Z][A-Z|/]*)( |$)`)
)

// snippetsOf returns the shell code in a page of Markdown.
func snippetsOf(page string) (all []snippet) {
	for i, part := range strings.Split(strings.ReplaceAll(page, "\r\n", "\n"), "```") {
		language, code, _ := strings.Cut(part, "\n")
		switch {
		case i%2 == 0:
			for _, found := range inlineCommand.FindAllStringSubmatch(part, -1) {
				code := strings.ReplaceAll(found[1], "\n", " ")
				all = append(all, snippet{code: code, mention: placeholder.MatchString(code) || isFragment(code)})
			}
		case strings.HasPrefix(code, "$ "):
			for _, turn := range strings.Split("\n"+code, "\n$ ")[1:] {
				command, shown, _ := strings.Cut(strings.ReplaceAll(turn, "\\\n", ""), "\n")
				all = append(all, snippet{code: command, shown: shown})
			}
		case language == "sh" || language == "" && startsCommand.MatchString(code):
			all = append(all, snippet{code: code, mention: strings.Contains(code, "[flags]")})
		}
	}
	return all
}

// isFragment tells prose that names a command or a flag from a whole call.
func isFragment(code string) bool {
	words := strings.Fields(code)
	if words[0] != "engine" {
		return len(words) == 3 && words[2][0] == '-'
	}
	cmd, rest, err := (&app{config: boyi()}).command().Find(words[1:])
	return err != nil || len(words) < 4 && cmd.Flags().HasFlags() || cmd.ParseFlags(rest) != nil || cmd.ValidateArgs(cmd.Flags().Args()) != nil
}

// checkNames refuses a mention of a command or flag that does not exist.
func checkNames(code string) error {
	words := strings.Fields(code)
	if words[0] != "engine" || placeholder.MatchString(" "+words[1]) {
		return nil
	}
	cmd, _, err := (&app{config: boyi()}).command().Find(words[1:])
	if err != nil {
		return err
	}
	cmd.InitDefaultHelpFlag()
	cmd.InitDefaultVersionFlag()
	for _, name := range regexp.MustCompile(`--([a-z][a-z-]*)`).FindAllStringSubmatch(code, -1) {
		if cmd.Flag(name[1]) == nil {
			return fmt.Errorf("unknown flag %s", name[0])
		}
	}
	return nil
}

// varying is the part of an output that differs from run to run.
var varying = regexp.MustCompile(`\b(nps|time) \d+|[\d.]+ m?s\b|127\.0\.0\.1:\d+|(?m) +$`)

// matchesShown reports whether output begins with what the docs show, where … stands for anything.
func matchesShown(output, shown string) bool {
	pattern := regexp.QuoteMeta(strings.TrimSpace(varying.ReplaceAllString(shown, "")))
	pattern = strings.ReplaceAll(strings.ReplaceAll(pattern, "…\n", ".*"), "…", ".*")
	return regexp.MustCompile(`(?s)^` + pattern + `(\n|$)`).MatchString(strings.TrimSpace(varying.ReplaceAllString(output, "")))
}

// prelude sends the programs that the docs call to the stand-ins of docs_standins_test.go.
const prelude = `set -euo pipefail
go() { docs-go "$@"; }
make() { command make --dry-run -C "$BOYI_CHECKOUT" "$@"; }
SLURM_CPUS_PER_TASK=2 SLURM_ARRAY_TASK_ID=1
`

// check runs s in bash, in dir.
func (s snippet) check(t *testing.T, dir string) error {
	if s.mention {
		return checkNames(s.code)
	}
	if lack := layOutInputs(t, dir, s.code); lack != "" {
		t.Logf("left out for want of %s: %s", lack, s.code)
		return nil
	}
	checkout, _ := filepath.Abs("..")
	bash := exec.CommandContext(t.Context(), "bash", "-c", prelude+s.code)
	bash.Dir = dir
	bash.Env = append(os.Environ(), "GORACE=atexit_sleep_ms=0", "BOYI_CACHE="+dir, "PARALLEL_HOME="+dir, "GOBIN="+dir,
		"BOYI_CHECKOUT="+checkout, docsMode+"="+map[bool]string{true: "short", false: "whole"}[s.shown == ""])
	if strings.Contains(s.code, "--check") {
		bash.Stdin = strings.NewReader(samples[".txt"]) // Prose names the suite apart from the command.
	}
	var stderr strings.Builder
	bash.Stderr = &stderr
	output, err := bash.Output()
	switch {
	case err != nil || strings.Contains(string(output), "info string error"):
		return fmt.Errorf("%.1000s%s(%w)", output, &stderr, err)
	case s.shown != "" && !matchesShown(string(output), s.shown):
		return fmt.Errorf("the docs show\n%s\nbut it prints\n%s", s.shown, output)
	}
	return nil
}

func checkSnippets(t *testing.T, dir string, snippets []snippet) {
	t.Parallel()
	seen := map[snippet]bool{}
	for _, s := range snippets {
		if seen[s] {
			continue
		}
		seen[s] = true
		if err := s.check(t, dir); err != nil {
			t.Errorf("%s\n%v", strings.TrimSpace(s.code), err)
		}
	}
}

func needShell(t *testing.T) {
	if _, err := exec.LookPath("bash"); err != nil || testing.Short() || filepath.Separator != '/' {
		t.Skip("this needs a Unix with bash, and is left out of a short run")
	}
}

func TestCommandsInTheDocs(t *testing.T) {
	suites.NeedLongRun(t)
	needShell(t)
	pages, _ := filepath.Glob("../docs/*.md")
	// No stand-in shortens the work of a reader's own program.
	brief := strings.NewReplacer("knights train --time 10m", "knights train --time 200ms", "--games 20 --movetime 20", "--games 2 --nodes 50")
	guides := map[string]string{"embedding.md": "race", "tutorial.md": "knights"}
	var all []snippet
	for _, path := range append(pages, "../README.md") {
		page, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		snippets := snippetsOf(brief.Replace(string(page)))
		all = append(all, snippets...)
		t.Run(filepath.Base(path), func(t *testing.T) {
			dir := t.TempDir()
			if folder, ok := guides[filepath.Base(path)]; ok {
				dir = layOutGuide(t, folder, string(page))
			}
			checkSnippets(t, dir, snippets)
		})
	}
	runnable := len(slices.DeleteFunc(slices.Clone(all), func(s snippet) bool { return s.mention }))
	t.Logf("%d snippets run, and the names in %d mentions are checked", runnable, len(all)-runnable)
	if runnable < len(pages) {
		t.Error("most of the commands were not found")
	}
}

func TestEachHelpHasAWorkingExample(t *testing.T) {
	needShell(t)
	for queue := []*cobra.Command{(&app{config: boyi()}).command()}; len(queue) > 0; queue = queue[1:] {
		cmd := queue[0]
		queue = append(queue, cmd.Commands()...)
		if !strings.Contains(cmd.Example, cmd.CommandPath()) {
			t.Errorf("%s has no example", cmd.CommandPath())
		}
		t.Run(cmd.Name(), func(t *testing.T) { checkSnippets(t, t.TempDir(), []snippet{{code: cmd.Example}}) })
	}
}

func TestWrongCommandsInDocsAreFound(t *testing.T) {
	needShell(t)
	for _, page := range []string{
		"`engine analyze --deep N`", "`engine think`", "`engine solve hanoi 99`", "`go run ./nowhere`", "`go test ./match -bench Nothing`",
		"`engine web --eval missing.net`", "`engine solve sliding 1,2,3 --build-tables`",
		"```sh\nengine match report\n```", "```sh\necho go | engine perft --depth x | cat\n```", "```\n$ engine perft 0\nNodes searched: 2\n```",
	} {
		if snippetsOf(page)[0].check(t, t.TempDir()) == nil {
			t.Errorf("%q was accepted", page)
		}
	}
}
