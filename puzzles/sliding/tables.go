package sliding

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"

	"github.com/boyi-engine/boyi/internal/store/atomicfile"
)

// Tables keeps pattern databases for as long as it is reachable, and finds
// stored ones. It may be used by several goroutines at once. The zero value
// uses no stored tables.
type Tables struct {
	// Dir is the folder of stored tables. It must not change once in use.
	Dir string

	mutex sync.Mutex
	slots map[tableKey]*tableSlot
}

// tableKey tells apart the goals that need different tables.
type tableKey struct {
	shape
	blank int
}

type tableSlot struct {
	// turn is held while the tables are set up, so that others can give up waiting.
	turn chan struct{}
	set  atomic.Pointer[tableSet]
}

// tableSet is what searches with one pattern database share.
type tableSet struct {
	database *database
	routes   routes
	stored   bool
	// damage is why the stored tables could not be used, if they exist.
	damage error
}

func (t *Tables) slot(key tableKey) *tableSlot {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if t.slots == nil {
		t.slots = map[tableKey]*tableSlot{}
	}
	if t.slots[key] == nil {
		t.slots[key] = &tableSlot{turn: make(chan struct{}, 1)}
	}
	return t.slots[key]
}

func keyOf(goal Board) tableKey {
	blank, _ := goal.symmetries(goal.blank)
	return tableKey{goal.shape, blank}
}

// ready returns the tables for goal if they have been set up, or nil.
func (t *Tables) ready(goal Board) *tableSet { return t.slot(keyOf(goal)).set.Load() }

func (t *Tables) get(ctx context.Context, key tableKey) (*tableSet, error) {
	slot := t.slot(key)
	select {
	case slot.turn <- struct{}{}:
		defer func() { <-slot.turn }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	if set := slot.set.Load(); set != nil {
		return set, nil
	}
	set := &tableSet{}
	var err error
	if set.routes, err = newRoutes(ctx, key.shape, longRouteLength); err != nil {
		return nil, err
	}
	if t.Dir != "" {
		set.database, err = readDatabase(ctx, t.path(key), key)
		if set.stored = err == nil; err != nil && !errors.Is(err, fs.ErrNotExist) {
			set.damage = err
		}
	}
	if !set.stored {
		if set.database, err = buildDatabase(ctx, smallLayout(key.shape, key.blank), nil); err != nil {
			return nil, err
		}
	}
	slot.set.Store(set)
	return set, nil
}

func (t *Tables) path(key tableKey) string {
	return filepath.Join(t.Dir, fmt.Sprintf("sliding-%v-blank%d.tables", key.shape, key.blank))
}

// Build computes the large tables for goal and stores them in t.Dir: groups of
// 7 and 8 tiles for 4×4, and four groups of 6 for 5×5. They serve every goal
// whose blank is in the same cell, or in a mirror image of it. Build returns
// the file's path, and leaves any earlier file alone unless it succeeds.
// progress, if not nil, is told how far it has come.
func (t *Tables) Build(ctx context.Context, goal Board, progress func(done, total int64)) (string, error) {
	key := keyOf(goal)
	l, ok := largeLayout(key.shape, key.blank)
	switch {
	case !ok:
		return "", fmt.Errorf("only 4x4 and 5x5 boards have stored tables, not %v", goal.shape)
	case t.Dir == "":
		return "", errors.New("there is no folder for stored tables: set BOYI_CACHE")
	}
	if err := os.MkdirAll(t.Dir, 0o750); err != nil {
		return "", err
	}
	// Building inside Write finds out first whether the folder can be written to.
	err := atomicfile.Write(t.path(key), func(w io.Writer) error {
		d, err := buildDatabase(ctx, l, progress)
		if err != nil {
			return err
		}
		defer d.memory.Free()
		return d.write(w)
	})
	if err != nil {
		return "", err
	}
	t.slot(key).set.Store(nil)
	return t.path(key), nil
}
