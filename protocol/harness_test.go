package protocol_test

import (
	"bufio"
	"bytes"
	"io"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/internal/builtin"
	"github.com/boyi-engine/boyi/protocol"
)

// patience turns a hang into a failure. No test measures time.
const patience = time.Minute

func testConfig() protocol.Config {
	return protocol.Config{Games: builtin.Games(), MaxHashMB: 4, MaxThreads: 2}
}

// transcript is lines of output.
type transcript []string

// with returns the lines that begin with prefix.
func (lines transcript) with(prefix string) transcript {
	return slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return !strings.HasPrefix(line, prefix) })
}

func (lines transcript) last() string {
	if len(lines) == 0 {
		return ""
	}
	return lines[len(lines)-1]
}

func (lines transcript) String() string { return strings.Join(lines, "\n") }

// want fails unless the patterns match whole lines, in order.
func (lines transcript) want(tb testing.TB, patterns ...string) {
	tb.Helper()
	rest := lines
	for _, pattern := range patterns {
		at := slices.IndexFunc(rest, regexp.MustCompile("^(?:"+pattern+")$").MatchString)
		if at < 0 {
			tb.Fatalf("no line %q in its place in:\n%.4000s", pattern, lines)
		}
		rest = rest[at+1:]
	}
}

// wantCount fails unless exactly n lines begin with prefix.
func (lines transcript) wantCount(tb testing.TB, prefix string, n int) {
	tb.Helper()
	if got := len(lines.with(prefix)); got != n {
		tb.Fatalf("%d lines begin with %q, want %d, in:\n%.4000s", got, prefix, n, lines)
	}
}

// script returns the answers to commands that are piped in all at once.
func script(tb testing.TB, commands ...string) transcript {
	tb.Helper()
	return scriptWith(tb, testConfig(), strings.Join(commands, "\n")+"\n")
}

func scriptWith(tb testing.TB, config protocol.Config, input string) transcript {
	tb.Helper()
	var out bytes.Buffer
	if err := protocol.Serve(tb.Context(), strings.NewReader(input), &out, config); err != nil {
		tb.Fatal(err)
	}
	if out.Len() == 0 {
		return nil
	}
	return strings.Split(strings.TrimSuffix(out.String(), "\n"), "\n")
}

// dialogue is a client that waits for answers.
type dialogue struct {
	tb    testing.TB
	in    io.WriteCloser
	lines chan string
}

func converse(tb testing.TB, config protocol.Config) *dialogue {
	commands, in := io.Pipe()
	answers, out := io.Pipe()
	d := &dialogue{tb: tb, in: in, lines: make(chan string, 1<<14)}
	go func() {
		_ = protocol.Serve(tb.Context(), commands, out, config) // It ends with the test.
		out.Close()
		commands.Close()
	}()
	go func() {
		defer close(d.lines)
		scanner := bufio.NewScanner(answers)
		for scanner.Scan() {
			d.lines <- scanner.Text()
		}
	}()
	tb.Cleanup(func() { d.until("") })
	return d
}

func (d *dialogue) send(commands ...string) {
	d.tb.Helper()
	if _, err := io.WriteString(d.in, strings.Join(commands, "\n")+"\n"); err != nil {
		d.tb.Fatal(err)
	}
}

// until reads through the first line that begins with prefix, or for "" to the end.
func (d *dialogue) until(prefix string) (lines transcript) {
	d.tb.Helper()
	timeout := time.After(patience)
	for {
		select {
		case line, ok := <-d.lines:
			if !ok && prefix == "" {
				return lines
			} else if !ok {
				d.tb.Fatalf("the engine ended without %q, after:\n%s", prefix, lines)
			}
			if lines = append(lines, line); prefix != "" && strings.HasPrefix(line, prefix) {
				return lines
			}
		case <-timeout:
			d.tb.Fatalf("still no %q, after:\n%s", prefix, lines)
		}
	}
}

// pvOf returns the moves of an info line.
func pvOf(info string) []string {
	_, moves, _ := strings.Cut(info, " pv ")
	return strings.Fields(moves)
}

// wantLegal fails unless moves can be played from position, and returns where they lead.
func wantLegal(tb testing.TB, game, position string, moves ...string) games.Game {
	tb.Helper()
	spec, err := testConfig().Games.Find(game)
	if err != nil {
		tb.Fatal(err)
	}
	setup, err := spec.Setup(position)
	if err != nil {
		tb.Fatal(err)
	}
	for _, word := range moves {
		m, err := games.ParseMove(setup.Game, word)
		if err != nil {
			tb.Fatalf("%s at %s, line %v: %v", game, position, moves, err)
		}
		setup.Game.Play(m)
	}
	return setup.Game
}
