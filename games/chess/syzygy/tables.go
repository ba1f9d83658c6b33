// Package syzygy reads Ronald de Man's Syzygy endgame tables, of up to seven men.
//
// It returns what the files store, and knows no rules. A file may store too low
// a value where a capture is best, and nothing of en passant, so the caller
// must look at captures itself. Package chess does: see its OpenSyzygy.
package syzygy

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
)

// WDL is a position's result for the side to move, with the halfmove clock at 0.
type WDL int8

// The results. The fifty-move rule draws a cursed win and a blessed loss.
const (
	Loss WDL = iota - 2
	BlessedLoss
	Draw
	CursedWin
	Win
)

// Tables are the files of some folders. They are safe for concurrent use.
type Tables struct {
	endings map[material]*ending
	maxMen  int
	damage  atomic.Pointer[error]
}

// ending is the two tables of one material, either of which may be missing.
type ending struct{ wdl, dtz *table }

// Open finds the tables in path: folders, separated as in the PATH variable. It
// skips folders that do not exist. A file is first read when it is needed.
func Open(path string) (*Tables, error) {
	t := &Tables{endings: map[material]*ending{}}
	for _, folder := range filepath.SplitList(path) {
		entries, err := os.ReadDir(strings.TrimSpace(folder))
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
		for _, entry := range entries {
			t.add(filepath.Join(strings.TrimSpace(folder), entry.Name()))
		}
	}
	return t, nil
}

func (t *Tables) add(path string) {
	name, extension, _ := strings.Cut(strings.ToUpper(filepath.Base(path)), ".")
	men, ok := parseMaterial(name)
	if !ok || extension != "RTBW" && extension != "RTBZ" {
		return
	}
	next := &table{path: path, men: men, dtz: extension == "RTBZ"}
	if err := checkSize(path); err != nil {
		t.fail(next, err)
		return
	}
	e := t.endings[men]
	if e == nil {
		e = &ending{}
		t.endings[men], t.endings[men.swapped()] = e, e
	}
	switch {
	case next.dtz && e.dtz == nil:
		e.dtz = next
	case !next.dtz && e.wdl == nil:
		e.wdl, t.maxMen = next, max(t.maxMen, men.total())
	}
}

// checkSize finds most broken downloads at once: a file is whole blocks of 64
// bytes and a checksum.
func checkSize(path string) error {
	info, err := os.Stat(path)
	if err == nil && (!info.Mode().IsRegular() || info.Size()%blockAlignment != checksumBytes) {
		return fmt.Errorf("%d bytes is not the size of a table", info.Size())
	}
	return err
}

// MaxMen is the most men, kings included, in any table of results. It is 0 if
// there is none.
func (t *Tables) MaxMen() int { return t.maxMen }

// Err returns the first damage that was met, or nil.
func (t *Tables) Err() error {
	if err := t.damage.Load(); err != nil {
		return *err
	}
	return nil
}

func (t *Tables) fail(damaged *table, cause error) {
	if !damaged.failed.Swap(true) {
		err := fmt.Errorf("the endgame table %s is damaged: %w", damaged.path, cause)
		t.damage.CompareAndSwap(nil, &err)
	}
}

// Close unmaps the files. No other call may be under way, or follow.
func (t *Tables) Close() (err error) {
	for _, e := range t.endings {
		err = errors.Join(err, e.wdl.close(), e.dtz.close())
	}
	return err
}

// WDL returns the result that is stored for b, or false if its table is missing
// or damaged.
func (t *Tables) WDL(b *Board) (WDL, bool) {
	men := b.material()
	if men == bareKings {
		return Draw, true
	}
	e := t.endings[men]
	if e == nil {
		return Draw, false
	}
	_, value, ok := t.read(e.wdl, b, men)
	if ok && value > int(Win-Loss) {
		t.fail(e.wdl, fmt.Errorf("%d is no result", value))
		return Draw, false
	}
	return WDL(value) + Loss, ok
}

// Distance counts the plies to the next capture, pawn move or mate. A cursed win
// or a blessed loss counts more than 100.
type Distance struct {
	// Plies is 0 if the table holds only the other side to move.
	Plies int
	// Rounded means that the table counts whole moves, so that the truth may
	// be one ply more.
	Rounded bool
}

// DTZ returns the distance that is stored for b, or false if its table is
// missing or damaged. The result must be b's true one, and not [Draw].
func (t *Tables) DTZ(b *Board, result WDL) (Distance, bool) {
	men := b.material()
	e := t.endings[men]
	if e == nil {
		return Distance{}, false
	}
	s, value, ok := t.read(e.dtz, b, men)
	if !ok || s == nil {
		return Distance{}, ok
	}
	d, err := s.distance(value, result)
	if err != nil {
		t.fail(e.dtz, err)
	}
	return d, err == nil
}

// read returns the value of b and its section, which is nil if the table holds
// only the other side to move.
func (t *Tables) read(from *table, b *Board, men material) (s *section, value int, ok bool) {
	if from == nil || from.failed.Load() {
		return nil, 0, false
	}
	s, value, err := from.lookUp(b, men)
	if err != nil {
		t.fail(from, err)
	}
	return s, value, err == nil
}
