package main

import (
	"bytes"
	"encoding/binary"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"github.com/boyi-engine/boyi/games/connect4/internal/c4order"
)

func run(t *testing.T, args ...string) {
	t.Helper()
	cmd := command()
	cmd.SetArgs(args)
	cmd.SetOut(new(bytes.Buffer))
	if err := cmd.ExecuteContext(t.Context()); err != nil {
		t.Fatal(err)
	}
}

func readNetwork(t *testing.T, path string) *c4order.Network {
	t.Helper()
	n := new(c4order.Network)
	data, err := os.ReadFile(path)
	if err == nil {
		_, err = binary.Decode(data, binary.LittleEndian, n)
	}
	if err != nil {
		t.Fatal(err)
	}
	return n
}

func TestTheThreeSteps(t *testing.T) {
	costs, output := filepath.Join(t.TempDir(), "costs.jsonl"), filepath.Join(t.TempDir(), "weights.bin")
	for _, positions := range []string{"5", "12"} {
		run(t, "collect", costs, "--positions", positions, "--nodes", "20000")
	}
	seeds := map[uint64]bool{}
	if err := readBatches([]string{costs}, func(b batch) error { seeds[b.Seed] = true; return nil }); err != nil || len(seeds) != 12 {
		t.Fatalf("a resumed journal has %d positions: %v", len(seeds), err)
	}

	examples, _, err := readExamples([]string{costs})
	if err != nil {
		t.Fatal(err)
	}
	n, err := train(t.Context(), examples, 4, 0.005)
	if err != nil {
		t.Fatal(err)
	}
	if before, after := newNetwork(rand.New(rand.NewPCG(1, 1))).excess(examples), n.excess(examples); after > 0.8*before {
		t.Errorf("the first choice cost %.2f times the best, and now %.2f", before, after)
	}

	run(t, "fit", output, costs, "--epochs", "1")
	if fitted := readNetwork(t, output); fitted.Blends != c4order.Fitted().Blends || fitted.Inputs == c4order.Fitted().Inputs {
		t.Error("fit must change the network and keep the blends")
	}
	run(t, "blend", output, "--positions", "20", "--nodes", "5000")
	if blended := readNetwork(t, output); blended.Blends == c4order.Fitted().Blends || blended.Inputs != c4order.Fitted().Inputs {
		t.Error("blend must change the blends and keep the network")
	}
}

func TestStoredCostsOpen(t *testing.T) {
	if examples, _, err := readExamples([]string{"testdata/version1.jsonl"}); err != nil || len(examples) < 10 {
		t.Errorf("got %d examples, %v", len(examples), err)
	}
}
