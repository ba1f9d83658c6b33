package chess_test

import (
	"testing"

	"github.com/boyi-engine/boyi/alphabeta"
	"github.com/boyi-engine/boyi/games/chess"
)

func newEngine(tb testing.TB) *alphabeta.Engine {
	tb.Helper()
	engine, err := alphabeta.New(alphabeta.Options{HashMB: 16, Threads: 1})
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() { engine.Close() })
	return engine
}

func BenchmarkSearch(b *testing.B) {
	engine := newEngine(b)
	var nodes uint64
	for b.Loop() {
		for _, fen := range chess.BenchPositions() {
			engine.Clear()
			nodes += engine.Search(b.Context(), parse(b, fen), alphabeta.Request{Limits: alphabeta.Limits{Nodes: 400_000}}).Nodes
		}
	}
	b.ReportMetric(float64(nodes)/b.Elapsed().Seconds(), "nodes/s")
}
