package sliding

import (
	"bytes"
	"context"
	"errors"
	"os"
	"strings"
	"sync"
	"testing"

	"github.com/boyi-engine/boyi/internal/testkit/puzzletest"
	"github.com/boyi-engine/boyi/puzzles"
)

// The file is in format version 1, and must stay readable.
const storedFile = "testdata/sliding-3x2-blank0.tables"

func smallKey() tableKey { return tableKey{shape{3, 2}, 0} }

func storedBytes(tb testing.TB) []byte {
	data, err := os.ReadFile(storedFile)
	if err != nil {
		tb.Fatal(err)
	}
	return data
}

func TestTheStoredFormatIsStable(t *testing.T) {
	d, err := buildDatabase(t.Context(), layout{smallKey().shape, ".aabaa"}, nil)
	if err != nil {
		t.Fatal(err)
	}
	var written bytes.Buffer
	if err := d.write(&written); err != nil || !bytes.Equal(written.Bytes(), storedBytes(t)) {
		t.Errorf("the file differs from %s; %v", storedFile, err)
	}
}

func TestStoredTablesAreSharedByGoroutines(t *testing.T) {
	goal, tables := Board{shape: smallKey().shape}.Solved(), &Tables{Dir: "testdata"}
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			if h, err := New(goal).Patterns(t.Context(), tables); err != nil || h.Estimate(goal) != 0 {
				t.Errorf("error %v", err)
			}
		})
	}
	group.Wait()
	if set := tables.ready(goal); !set.stored || set.database.layout.groups != ".aabaa" {
		t.Errorf("the stored tables were not used: %v", set.damage)
	}
}

func TestDamagedTablesAreNeverUsed(t *testing.T) {
	data := storedBytes(t)
	for i := range data {
		flipped := bytes.Clone(data)
		flipped[i] ^= 4
		for _, damaged := range [][]byte{flipped, data[:i]} {
			if _, err := decodeDatabase(t.Context(), damaged, smallKey()); err == nil {
				t.Fatalf("damage at byte %d went unnoticed", i)
			}
		}
	}
	dir := t.TempDir()
	if err := os.WriteFile((&Tables{Dir: dir}).path(smallKey()), data[:100], 0o600); err != nil {
		t.Fatal(err)
	}
	instance, _ := Spec().Setup("4,5,0/1,2,3", puzzles.Env{CacheDir: dir})
	if s := puzzletest.Optimum(t, instance, puzzles.Request{Heuristic: "pdb"}, 21); len(s.Notes) != 1 || !strings.Contains(s.Notes[0], "cut short") {
		t.Errorf("the notes are %q", s.Notes)
	}
}

func TestAFailedBuildLeavesNoFile(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	tables := &Tables{Dir: t.TempDir()}
	_, err := tables.Build(ctx, Board{shape: shape{4, 4}}.Solved(), nil)
	if files, _ := os.ReadDir(tables.Dir); !errors.Is(err, context.Canceled) || len(files) != 0 {
		t.Errorf("error %v, and the files %v", err, files)
	}
}

func FuzzStoredTables(f *testing.F) {
	f.Add(storedBytes(f))
	f.Fuzz(func(t *testing.T, data []byte) {
		d, err := decodeDatabase(t.Context(), data, smallKey())
		if err != nil {
			return
		}
		var again bytes.Buffer
		if err := d.write(&again); err != nil || !bytes.HasPrefix(data, again.Bytes()) {
			t.Errorf("the tables are not written as they were read; %v", err)
		}
	})
}
