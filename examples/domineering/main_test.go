package main

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/games/gametest"
	"github.com/boyi-engine/boyi/internal/testkit/arena"
	"github.com/boyi-engine/boyi/protocol"
)

func TestContract(t *testing.T) {
	if err := gametest.Check(spec, gametest.Options{Games: 8, TreeNodes: 3000}); err != nil {
		t.Fatal(err)
	}
}

// On 5×5, whoever begins Domineering loses.
func Example() {
	var out strings.Builder
	in := strings.NewReader("ugi\ngo solve\nposition startpos moves 0 2\ngo perft 1\n")
	if err := protocol.Serve(context.Background(), in, &out, protocol.Config{Games: games.Catalog{spec}}); err != nil {
		panic(err)
	}
	for line := range strings.Lines(out.String()) {
		if strings.HasPrefix(line, "ugiok") || strings.Contains(line, "proved") || strings.HasPrefix(line, "Nodes") {
			fmt.Print(line)
		}
	}
	// Output:
	// ugiok
	// info string proved loss
	// Nodes searched: 16
}

func BenchmarkArena(b *testing.B) { arena.Benchmark(b, spec, nil) }
