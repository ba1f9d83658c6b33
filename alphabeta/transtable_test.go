package alphabeta

import (
	"context"
	"testing"
	"time"

	"github.com/boyi-engine/boyi/games/chess"
)

func TestWarmingStopsAndGoesOn(t *testing.T) {
	e := newEngine(8*bucketsPerMB, 1)
	defer e.Close()
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	if e.Warm(ended); e.table.warmed > 0 {
		t.Error("a cancelled call warmed the table")
	}
	if e.Warm(t.Context()); e.table.warmed < e.table.limit {
		t.Error("the table is still cold")
	}
}

func TestATableGrowsWithUseAndKeepsItsEntries(t *testing.T) {
	var table table
	table.init(8 * bucketsPerMB)
	defer table.free()
	table.mayWait = func() bool { return true }
	for range 2 {
		table.expectSearch()
		const entries = 200_000
		for key := range uint64(entries) {
			// The first few are worth keeping.
			table.storeProof(hashOf(key+1), 0, 0, uint16(key)|1, 1+count(key < 500))
			if key == 1000 && table.level > 0 {
				t.Fatal("a thousand entries made the table grow")
			}
		}
		found := 0
		for key := range uint64(entries) {
			kept := table.proof(hashOf(key+1)).hint() == uint16(key)|1
			if found += count(kept); key < 500 && !kept {
				t.Fatalf("entry %d is lost", key)
			}
		}
		if table.bucketsAt(table.level) != table.limit || found < entries*9/10 {
			t.Fatalf("level %d holds %d of %d entries", table.level, found, entries)
		}
		table.clear()
		for table.grow() {
			if table.proof(hashOf(1)) != 0 || table.proof(hashOf(entries)) != 0 {
				t.Fatalf("level %d was not cleared", table.level)
			}
		}
		table.clear()
	}
}

func TestOnlyASearchWithTimeToSpareWaitsForPages(t *testing.T) {
	e := newEngine(8*bucketsPerMB, 2)
	defer e.Close()
	// Pondering keeps the clock from ending the search.
	request := Request{Limits: Limits{MoveTime: time.Millisecond, Depth: 3}, PonderHit: make(chan struct{})}
	if e.Search(t.Context(), chess.New(), request); e.table.warmed > 0 {
		t.Error("a search of a millisecond waited for pages")
	}
	request.MoveTime = time.Hour
	if e.Search(t.Context(), chess.New(), request); e.table.warmed < e.table.limit || e.table.used.Load() == 0 {
		t.Error("a search of an hour did not use the whole table")
	}
}
