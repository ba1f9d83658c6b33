package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
)

// shown is a call of the program in the docs.
type shown struct {
	args  []string
	stdin string
	// partial marks a synopsis or a mention in prose, which need not be runnable.
	partial bool
}

var (
	shellWord   = regexp.MustCompile(`(?:'[^']*'|"[^"]*"|\$\([^)]*\)|\S)+`)
	shellQuotes = regexp.MustCompile(`'([^']*)'|"([^"]*)"`)
	// counter is what a scheduler fills in.
	counter     = regexp.MustCompile(`\{\}|\$SLURM_\w+`)
	placeholder = regexp.MustCompile(`^(\[[^\d\[].*|[A-Z][A-Z|/]*|.*…)$`)
	inlineCode  = regexp.MustCompile("`(engine [^`]*)`")
)

// shellCalls returns the calls in one line of shell.
func shellCalls(line string) (calls []shown) {
	var stdin string
	words := shellWord.FindAllString(line, -1)
	for i, word := range words {
		if (word == "echo" || word == "printf") && i+1 < len(words) {
			stdin = strings.ReplaceAll(strings.Trim(words[i+1], `'"`), `\n`, "\n")
		}
		if word != "engine" && word != "./engine" || i > 0 && !slices.Contains([]string{"$", "|", "&&", "exec", "parallel", "-q", "time"}, words[i-1]) {
			continue
		}
		call := shown{stdin: stdin}
		for _, word := range words[i+1:] {
			if strings.ContainsAny(word[:1], "|<>#&;:") || strings.HasPrefix(word, "2>") {
				break
			}
			call.partial = call.partial || placeholder.MatchString(word) || word[0] == '$' && !counter.MatchString(word)
			call.args = append(call.args, counter.ReplaceAllString(shellQuotes.ReplaceAllString(word, "$1$2"), "1"))
		}
		calls = append(calls, call)
	}
	return calls
}

func pageCalls(page string) (calls []shown) {
	page = strings.ReplaceAll(strings.ReplaceAll(page, "\r\n", "\n"), "\\\n", " ")
	for i, part := range strings.Split(page, "```") {
		if i%2 == 0 {
			for _, code := range inlineCode.FindAllStringSubmatch(part, -1) {
				call := shellCalls(code[1])[0]
				call.partial = true
				calls = append(calls, call)
			}
		} else if language, code, _ := strings.Cut(part, "\n"); slices.Contains([]string{"", "sh", "bash", "console"}, language) {
			for line := range strings.Lines(code) {
				calls = append(calls, shellCalls(line)...)
			}
		}
	}
	return calls
}

// parse returns the command that accepts the call. Of a partial call it checks
// only the names of the command and its flags.
func (c shown) parse() (*cobra.Command, error) {
	root := (&app{}).command()
	root.InitDefaultCompletionCmd()
	root.InitDefaultHelpCmd()
	if c.partial && len(c.args) > 0 && placeholder.MatchString(c.args[0]) {
		return root, nil
	}
	cmd, rest, err := root.Find(c.args)
	if err != nil {
		return nil, err
	}
	cmd.InitDefaultHelpFlag()
	cmd.InitDefaultVersionFlag()
	if !c.partial {
		err := cmd.ParseFlags(rest)
		if help, _ := cmd.Flags().GetBool("help"); help || err != nil {
			return cmd, err
		}
		return cmd, errors.Join(cmd.ValidateArgs(cmd.Flags().Args()), cmd.ValidateFlagGroups())
	}
	for _, name := range regexp.MustCompile(`--([a-z][a-z-]*)`).FindAllStringSubmatch(strings.Join(rest, " "), -1) {
		if cmd.Flag(name[1]) == nil {
			return nil, fmt.Errorf("unknown flag %s", name[0])
		}
	}
	return cmd, nil
}

// sampleInput returns what stands in for the reader's own file of that name.
func sampleInput(name, game string) (text string, ok bool) {
	text, ok = map[string]string{
		".epd":  "6k1/5ppp/8/8/8/8/8/R3K3 w - - bm Ra8#;\n",
		".pgn":  "1. f3 e5 2. g4 Qh4# 0-1\n",
		".txt":  map[string]string{"connect4": "44553 -18\n", "": "e4 e5\n"}[game],
		".json": `{"root":"a","terminals":["c"],"connectors":[{"from":"a","to":["b"]},{"from":"b","to":["c"]}]}`,
		".scen": "version 1\n0\tarena.map\t2\t1\t0\t0\t1\t0\t1\n",
		".map":  "type octile\nheight 1\nwidth 2\nmap\n..\n",
	}[filepath.Ext(name)]
	return text, ok && text != ""
}

// run makes the call in dir, with its work cut down and this program in place
// of other engines. It leaves out what cannot be cut down or needs outside data.
func (c shown) run(t *testing.T, cmd *cobra.Command, dir string) {
	extra, quick := map[string][]string{
		"engine": nil, "games": nil, "version": nil, "perft": nil, "explain": nil, "report": nil,
		"analyze": {"--nodes", "2000"}, "solve": {"--nodes", "20000"},
		"match": {"--games", "2", "--nodes", "200", "--max-moves", "5"}, "bench": {"--positions", "1", "--nodes", "100"},
	}[cmd.Name()]
	game, _ := cmd.Flags().GetString("game")
	if !quick && game != "connect4:5x4" || slices.Contains(c.args, "--build-tables") {
		return
	}
	var args []string
	for i, arg := range c.args {
		written := i > 0 && slices.Contains([]string{"--output", "--pgn"}, c.args[i-1])
		if _, ok := sampleInput(arg, game); ok && !written {
			if strings.Contains(arg, "/") {
				return
			}
			for _, name := range []string{arg, "arena.map"} {
				text, _ := sampleInput(name, game)
				if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
					t.Fatal(err)
				}
			}
		}
		if journals, _ := filepath.Glob(filepath.Join(dir, arg)); cmd.Name() == "report" && filepath.Ext(arg) == ".jsonl" {
			if len(journals) == 0 {
				return
			}
			arg = journals[0]
		}
		args = append(args, regexp.MustCompile(`cmd=.*`).ReplaceAllString(arg, "cmd=self"))
	}
	engine := exec.CommandContext(t.Context(), "engine", append(args, extra...)...)
	engine.Dir, engine.Env = dir, append(os.Environ(), "GORACE=atexit_sleep_ms=0", "BOYI_CACHE="+dir)
	if c.stdin != "" {
		engine.Stdin = strings.NewReader(c.stdin + map[string]string{"engine": "\nstop\n"}[cmd.Name()])
	}
	if output, err := engine.CombinedOutput(); err != nil || strings.Contains(string(output), "info string error") {
		t.Errorf("engine %q: %v\n%.1000s", c.args, err, output)
	}
}

func checkCalls(t *testing.T, calls []shown, run bool) {
	dir := t.TempDir()
	for _, call := range calls {
		if cmd, err := call.parse(); err != nil {
			t.Errorf("engine %q: %v", call.args, err)
		} else if run && !call.partial && !testing.Short() {
			call.run(t, cmd, dir)
		}
	}
}

func TestCommandsInTheDocs(t *testing.T) {
	pages, _ := filepath.Glob("../../docs/*.md")
	readme, _ := filepath.Glob("../../README.md")
	total := 0
	for _, path := range append(pages, readme...) {
		page, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		calls := pageCalls(string(page))
		total += len(calls)
		// The commands behind the figures are slow, and read public suites.
		t.Run(filepath.Base(path), func(t *testing.T) { checkCalls(t, calls, filepath.Base(path) != "performance.md") })
	}
	if total < len(pages) || total == 0 {
		t.Errorf("only %d commands were found in %d pages", total, len(pages))
	}
}

func TestEachHelpHasAWorkingExample(t *testing.T) {
	for queue := []*cobra.Command{(&app{}).command()}; len(queue) > 0; queue = queue[1:] {
		cmd := queue[0]
		queue = append(queue, cmd.Commands()...)
		calls := pageCalls("```\n" + cmd.Example)
		if len(calls) == 0 {
			t.Errorf("%s has no example", cmd.CommandPath())
		}
		t.Run(cmd.Name(), func(t *testing.T) { checkCalls(t, calls, true) })
	}
}

func TestWrongCommandsInDocsAreFound(t *testing.T) {
	for _, page := range []string{
		"`engine analyze --deep N`", "`engine think`", "```sh\nengine match report\n```", "```\n$ echo go | engine perft --depth x > out\n```",
	} {
		if _, err := pageCalls(page)[0].parse(); err == nil {
			t.Errorf("%q was accepted", page)
		}
	}
}
