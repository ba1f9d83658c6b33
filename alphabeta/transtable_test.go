package alphabeta

import (
	"context"
	"testing"
	"time"
)

func TestWarmingStopsAndGoesOn(t *testing.T) {
	e, err := New(Options{HashMB: 8})
	if err != nil {
		t.Fatal(err)
	}
	defer e.Close()
	e.table.storeProof(hashOf(1), 0, 0, 1, 1)
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	if e.Warm(ended); !e.table.cold() {
		t.Error("a cancelled call warmed the whole table")
	}
	if e.Warm(t.Context()); e.table.cold() || e.table.proof(hashOf(1)).hint() != 1 {
		t.Error("the table is still cold, or has lost its entry")
	}
}

func TestOnlyASearchWithTimeToSpareWaitsForPages(t *testing.T) {
	for threads := 1; threads <= 2; threads++ {
		e, g := newTestEngine(t, threads), newGraph(1, graphShape{layers: 20, width: 20, leap: 3})
		// Pondering keeps the clock from ending the search.
		request := Request{Limits: Limits{MoveTime: time.Millisecond}, PonderHit: make(chan struct{})}
		checkPerfect(t, 1, g, e.Search(t.Context(), g, request).Lines[0], g.here().value)
		if e.table.warmed > 0 || e.table.used.Load() > 0 {
			t.Error("a search of a millisecond touched the cold table")
		}
		e.Clear()
		request.MoveTime, request.Depth = time.Hour, 3
		if e.Search(t.Context(), g, request); e.table.cold() || e.table.used.Load() == 0 {
			t.Error("a search of an hour did not use the table")
		}
	}
}
