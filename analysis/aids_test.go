package analysis_test

import (
	"io"
	"math/rand/v2"
	"path/filepath"
	"testing"

	"github.com/boyi-engine/boyi/analysis"
	"github.com/boyi-engine/boyi/eval/nnue"
	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/games/chess"
	"github.com/boyi-engine/boyi/games/connect4"
	"github.com/boyi-engine/boyi/internal/testkit/suites"
)

func randomNetwork(t *testing.T, spec games.Spec, seed uint64) *nnue.Network {
	t.Helper()
	inputs, err := nnue.InputsOf(spec)
	if err != nil {
		t.Fatal(err)
	}
	const hidden = 128
	weights, random := make([]float32, inputs.Shape(hidden).Size()), rand.New(rand.NewPCG(seed, seed))
	for i := range weights {
		weights[i] = random.Float32()/4 - 0.125
	}
	return nnue.Quantise(inputs, hidden, weights)
}

func TestANetworkGivesTheScoresAndBelongsToTheRun(t *testing.T) {
	spec, dir := connect4.Spec(), t.TempDir()
	network, options := randomNetwork(t, spec, 1), optionsFor(spec, analysis.Request{Depth: 1})
	options.EvalFile = saveFile(t, dir, "net", network.Encode())
	best, after := records(t, "44", options)[0].Lines[0], spec.Start()
	setup, _ := spec.Play(games.Setup{Game: after}, []string{"4", "4", best.First()})
	if want := -network.Evaluate(setup.Game); best.Score != want || want == 0 {
		t.Errorf("got %d, want %d", best.Score, want)
	}
	for seed := range uint64(2) {
		saveFile(t, dir, "net", randomNetwork(t, spec, seed).Encode())
		if _, err := analysis.WriteFile(t.Context(), filepath.Join(dir, "out"), analysis.JSONL, inputOf("44"), options); (err != nil) != (seed > 0) {
			t.Errorf("network %d: %v", seed, err)
		}
	}
	options.Games = games.Catalog{chess.Spec()}
	if _, err := analysis.Write(t.Context(), io.Discard, analysis.Text, inputOf("e4"), options); err == nil {
		t.Error("another game's network was taken")
	}
}

func TestTablesShowADeadDraw(t *testing.T) {
	const queenAgainstPawn = "7K/8/8/8/7Q/8/2p5/1k6 w - -"
	options, warned := optionsFor(chess.Spec(), analysis.Request{Depth: 3}), false
	options.Tables, options.Warn = filepath.Join(t.TempDir(), "missing"), func(error) { warned = true }
	without := records(t, queenAgainstPawn, options)[0].Lines[0].Score
	options.Tables = suites.Path(t, "chess/syzygy")
	if with := records(t, queenAgainstPawn, options)[0].Lines[0].Score; with != 0 || without == 0 || !warned {
		t.Errorf("got %d with tables and %d without; warned: %v", with, without, warned)
	}
}
