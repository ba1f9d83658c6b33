package main

import (
	"path/filepath"
	"testing"

	"github.com/boyi-engine/boyi/alphabeta"
	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/train"
)

// counted counts the scores that a network gives.
type counted struct {
	*reversi
	evaluations *int
}

func (c counted) AdjustScore(score games.Score) games.Score {
	*c.evaluations++
	return score
}

// BenchmarkNetwork times a fit to stored games, and then searches with its
// network from every stage of a game, each on one core.
func BenchmarkNetwork(b *testing.B) {
	paths := []string{filepath.Join(b.TempDir(), "games")}
	if _, err := train.Play(b.Context(), paths[0], train.SelfPlay{Spec: spec, Games: 500, Nodes: 10, Seed: 1}); err != nil {
		b.Fatal(err)
	}
	var fitted train.Fitted
	b.Run("fit", func(b *testing.B) {
		var samples int64
		for b.Loop() {
			var err error
			if fitted, err = train.Fit(b.Context(), paths, train.Fitting{Spec: spec, Epochs: 100, Threads: 1, Seed: 1}); err != nil {
				b.Fatal(err)
			}
			samples += fitted.Samples
		}
		b.ReportMetric(float64(samples)/b.Elapsed().Seconds(), "samples/s")
	})
	b.Run("search", func(b *testing.B) {
		engine, err := alphabeta.New(alphabeta.Options{})
		if err != nil || fitted.Network == nil {
			b.Fatal("the search needs an engine and the fit: ", err)
		}
		defer engine.Close()
		evaluations := 0
		for b.Loop() {
			engine.Clear()
			for g := (counted{start().(*reversi), &evaluations}); len(g.past) < 40 && g.Outcome() == games.Ongoing; {
				g.Play(engine.Search(b.Context(), g, alphabeta.Request{Limits: alphabeta.Limits{Nodes: 100_000}, Network: fitted.Network}).Best())
			}
		}
		b.ReportMetric(float64(evaluations)/b.Elapsed().Seconds(), "evaluations/s")
	})
}
