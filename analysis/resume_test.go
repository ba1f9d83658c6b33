package analysis_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"github.com/boyi-engine/boyi/analysis"
	"github.com/boyi-engine/boyi/games/connect4"
	"github.com/boyi-engine/boyi/games/tictactoe"
)

const fourLines = "b2 a1\nbad\nb2 b1 bm a1;\na1 a2 bm c3;\n"

func textOf(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func save(t *testing.T, path, text string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

// writeFile reads slowly, so that each line gets a checkpoint.
func writeFile(t *testing.T, path string, format analysis.Format, text string, options analysis.Options) (analysis.Summary, error) {
	input := analysis.Input{Reader: iotest.OneByteReader(strings.NewReader(text))}
	return analysis.WriteFile(t.Context(), path, format, []analysis.Input{input}, options)
}

func TestResumesFromEveryCutInEveryFormat(t *testing.T) {
	options := optionsFor(tictactoe.Spec(), solve)
	options.Check = true
	for _, format := range []analysis.Format{analysis.Text, analysis.JSONL, analysis.CSV, analysis.PGN} {
		path := filepath.Join(t.TempDir(), "out")
		want, err := writeFile(t, path, format, fourLines, options)
		if err != nil {
			t.Fatal(err)
		}
		whole, journal := textOf(t, path), textOf(t, path+analysis.ResumeSuffix)
		for cut := 0; cut <= len(whole); cut += 23 {
			save(t, path, whole[:cut])
			save(t, path+analysis.ResumeSuffix, journal)
			got, err := writeFile(t, path, format, fourLines, options)
			got.Resumed, got.Elapsed = 0, want.Elapsed
			if err != nil || got != want || withoutNumbers(textOf(t, path)) != withoutNumbers(whole) {
				t.Fatalf("%s cut at %d: %v, %v, and the file is\n%s", format, cut, got, err, textOf(t, path))
			}
		}
	}
}

// withoutNumbers leaves what no timing can change, in any format.
func withoutNumbers(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(c rune) bool { return c == ' ' || '0' <= c && c <= '9' }), "")
}

func TestNeverMixesOrOverwrites(t *testing.T) {
	options := optionsFor(tictactoe.Spec(), solve)
	sharded, deeper, drawn := options, options, options
	drawn.GraphDir = t.TempDir()
	sharded.Shard, deeper.Depth = analysis.Shard{Index: 1, Count: 2}, 3
	same := func(text string) string { return text }
	for _, c := range []struct {
		cause, input string
		options      analysis.Options
		edit         func(string) string
	}{
		{"other input", strings.Replace(fourLines, "a1 a2", "a1 a3", 1) + "b2\n", options, same},
		{"other input", "b2 a1\n", options, same},
		{"graphs is", fourLines, drawn, same},
		{"shard is", fourLines, sharded, same},
		{"depth is 0 there and 3 here", fourLines, deeper, same},
		{"has been changed", fourLines, options, func(text string) string { return text + "my note" }},
		{"has been changed", fourLines, options, strings.ToUpper},
		{"has been changed", fourLines, options, func(string) string { return "my note" }},
		{"has been changed", fourLines, options, func(text string) string { return text[:strings.LastIndex(text, "{\"line")] + "my note" }},
	} {
		path := filepath.Join(t.TempDir(), "out")
		if _, err := writeFile(t, path, analysis.JSONL, fourLines, options); err != nil {
			t.Fatal(err)
		}
		before := c.edit(textOf(t, path))
		save(t, path, before)
		if _, err := writeFile(t, path, analysis.JSONL, c.input, c.options); err == nil || !strings.Contains(err.Error(), c.cause) || textOf(t, path) != before {
			t.Errorf("%s: got %v, and the file is\n%s", c.cause, err, textOf(t, path))
		}
	}
}

// As when a command with *.jsonl is repeated: the output would feed itself for ever.
func TestTheOutputIsNoInput(t *testing.T) {
	t.Chdir(t.TempDir())
	save(t, "a.jsonl", `{"position":"b2"}`)
	inputs, options := []analysis.Input{{Name: "a.jsonl"}, {Name: "a.jsonl"}}, optionsFor(tictactoe.Spec(), solve)
	if _, err := analysis.WriteFile(t.Context(), "z.jsonl", analysis.JSONL, inputs, options); err != nil {
		t.Fatal(err)
	}
	_, err := analysis.WriteFile(t.Context(), "./z.jsonl", analysis.JSONL, append(inputs, analysis.Input{Name: "z.jsonl"}), options)
	if err == nil || !strings.Contains(err.Error(), "as an input") || len(linesOf(textOf(t, "z.jsonl"))) != 2 {
		t.Errorf("got %v, and the file is\n%s", err, textOf(t, "z.jsonl"))
	}
}

func TestGoesOnWithGrownInputAndStartsOverOnceRemoved(t *testing.T) {
	path, options := filepath.Join(t.TempDir(), "out"), optionsFor(tictactoe.Spec(), solve)
	if _, err := writeFile(t, path, analysis.JSONL, fourLines, options); err != nil {
		t.Fatal(err)
	}
	options.Jobs = 2
	grown := strings.ReplaceAll(fourLines+"c3\n", "\n", "\r\n")
	s, err := writeFile(t, path, analysis.JSONL, grown, options)
	if err != nil || s.Resumed != 3 || s.Positions != 4 || untimed(textOf(t, path)) != untimed(write(t, analysis.JSONL, grown, options)) {
		t.Errorf("%v, %v, and the file is\n%s", s, err, textOf(t, path))
	}
	os.Remove(path)
	if s, err := writeFile(t, path, analysis.CSV, "a1\n", options); err != nil || s.Positions != 1 || len(linesOf(textOf(t, path))) != 2 {
		t.Errorf("after removal: %v, %v", s, err)
	}
}

// A journal as version 1 writes it must keep resuming.
func TestResumesVersion1(t *testing.T) {
	path := filepath.Join(t.TempDir(), "out")
	stored := textOf(t, "testdata/version1.jsonl")
	save(t, path, stored)
	save(t, path+analysis.ResumeSuffix, textOf(t, "testdata/version1.jsonl.resume"))
	s, err := writeFile(t, path, analysis.JSONL, "b2 a1\nc3\n", optionsFor(tictactoe.Spec(), solve))
	if err != nil || s.Resumed != 1 || s.Positions != 2 || !strings.HasPrefix(textOf(t, path), stored) {
		t.Errorf("%v, %v", s, err)
	}
}

// TestSurvivesKilling runs itself as the process to kill.
func TestSurvivesKilling(t *testing.T) {
	const pathVariable = "BOYI_TEST_OUTPUT"
	text, options := randomGames(connect4.Spec(), 1500, 10), optionsFor(connect4.Spec(), analysis.Request{Nodes: 300})
	options.Jobs = 2
	if path := os.Getenv(pathVariable); path != "" {
		fmt.Println("started")
		if _, err := writeFile(t, path, analysis.JSONL, text, options); err != nil {
			t.Fatal(err)
		}
		return
	}
	path, random := filepath.Join(t.TempDir(), "out"), rand.New(rand.NewPCG(8, 9))
	for range 8 {
		child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^TestSurvivesKilling$")
		child.Env = append(os.Environ(), pathVariable+"="+path)
		output, _ := child.StdoutPipe()
		if err := child.Start(); err != nil {
			t.Fatal(err)
		}
		_, _ = fmt.Fscanln(output, new(string))
		time.Sleep(time.Duration(random.IntN(25_000)) * time.Microsecond)
		_ = child.Process.Kill()
		if _ = child.Wait(); child.ProcessState.ExitCode() > 0 && child.ProcessState.Exited() && os.PathSeparator == '/' {
			t.Fatal("a resumed run failed")
		}
	}
	if _, err := writeFile(t, path, analysis.JSONL, text, options); err != nil {
		t.Fatal(err)
	}
	if untimed(textOf(t, path)) != untimed(write(t, analysis.JSONL, text, options)) {
		t.Error("the resumed file differs from an unbroken run's")
	}
}
