package alphabeta

import (
	"context"
	"testing"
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
