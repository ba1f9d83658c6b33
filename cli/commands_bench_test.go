package cli

import (
	"fmt"
	"math/rand/v2"
	"os/exec"
	"strings"
	"testing"

	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/internal/builtin"
	"github.com/boyi-engine/boyi/internal/testkit/workloads"
)

// randomPositions returns move lists of up to 30 plies that end no game.
func randomPositions(spec games.Spec, count int) []string {
	random, texts := rand.New(rand.NewPCG(1, 2)), make([]string, count)
	for i := range texts {
		g, text := spec.Start(), "startpos moves"
		for range random.IntN(30) {
			moves := g.Moves(nil)
			m := moves[random.IntN(len(moves))]
			name := games.FormatMove(g, m, games.Plain)
			if g.Play(m); g.Outcome() != games.Ongoing {
				break
			}
			text += " " + name
		}
		texts[i] = text
	}
	return texts
}

// BenchmarkCommands times whole processes, in every game at 100 nodes a search:
// analyze in each format and as a service, on one position and on many, and
// short and long matches.
func BenchmarkCommands(b *testing.B) {
	for _, spec := range builtin.Games() {
		run := func(name, input string, args ...string) {
			b.Run(spec.Name+"/"+name, func(b *testing.B) {
				timeProcess(b, input, "engine", append(args, "--game", spec.Name, "--nodes", "100")...)
			})
		}
		positions := randomPositions(spec, 10_000)
		for _, count := range []int{1, 1000, len(positions)} {
			var queries strings.Builder
			for id, text := range positions[:count] {
				fmt.Fprintf(&queries, "{\"id\":%d,\"position\":%q}\n", id, text)
			}
			for _, format := range []string{"text", "jsonl", "csv", "pgn"} {
				run(fmt.Sprint(format, "/", count), strings.Join(positions[:count], "\n"), "analyze", "--format", format)
			}
			run(fmt.Sprint("serve/", count), queries.String(), "analyze", "--serve", "--jobs", "1")
		}
		for _, count := range []string{"2", "20", "200"} {
			run("match/"+count, "", "match", "--engine", "cmd=self", "--engine", "cmd=self", "--games", count)
		}
	}
}

// BenchmarkCommandEach times a whole process for each game and puzzle: a game
// with no time to think, and a puzzle until it is solved.
func BenchmarkCommandEach(b *testing.B) {
	path := engineBinary(b)
	run := func(w workloads.Workload, input string, args ...string) {
		b.Run(w.Name+"/"+w.Size, func(b *testing.B) {
			b.Setenv("BOYI_CACHE", b.TempDir())
			timeProcess(b, input, path, args...)
		})
	}
	for _, w := range workloads.Games() {
		run(w, w.Position(), "analyze", "--game", w.Name, "--depth", "1")
	}
	for _, w := range workloads.Puzzles() {
		if w.From == "" {
			run(w, "", "solve", w.Name)
		} else {
			run(w, w.From, "solve", w.Name, "--file", "-")
		}
	}
}

func timeProcess(b *testing.B, input, program string, args ...string) {
	for b.Loop() {
		cmd := exec.CommandContext(b.Context(), program, args...)
		var complaints strings.Builder
		cmd.Stdin, cmd.Stderr = strings.NewReader(input), &complaints
		if err := cmd.Run(); err != nil {
			b.Fatal(err, &complaints)
		}
	}
}
