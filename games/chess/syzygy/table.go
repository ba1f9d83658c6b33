package syzygy

import (
	"errors"
	"fmt"
	"math/bits"
	"runtime/debug"
	"sync"
	"sync/atomic"

	"golang.org/x/exp/mmap"
)

// table is one file.
type table struct {
	path string
	// men is the material as the file's name gives it, White's first.
	men    material
	dtz    bool
	failed atomic.Bool

	once sync.Once
	err  error
	file *mmap.ReaderAt
	// sections is indexed by the leading pawn's file, from a to d, and by the
	// side to move.
	sections [][]section
}

// section is the values of one side to move, with the leading pawn on one file.
type section struct {
	encoding
	stream
	// maps turn stored values into distances, for each of mapOrder.
	maps [len(mapOrder)][]uint16
}

var mapOrder = [...]WDL{Win, Loss, CursedWin, BlessedLoss}

func (t *table) close() error {
	if t == nil || t.file == nil {
		return nil
	}
	file := t.file
	t.file = nil
	return file.Close()
}

func (t *table) load() {
	t.err = errUnreadable // This stands if reading faults.
	if file, err := mmap.Open(t.path); err != nil {
		t.err = err
	} else {
		t.file = file
		t.err = t.readHeader()
	}
}

var errUnreadable = errors.New("the file can no longer be read")

// lookUp returns the value of b and its section, which is nil if the table
// holds only the other side to move.
func (t *table) lookUp(b *Board, men material) (s *section, value int, err error) {
	// A mapped file faults if it shrinks or its disk goes away.
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if cause := recover(); cause != nil {
			if _, fault := cause.(interface{ Addr() uintptr }); !fault {
				panic(cause)
			}
			err = errUnreadable
		}
	}()
	if t.once.Do(t.load); t.err != nil {
		return nil, 0, t.err
	}
	symmetric := men == men.swapped()
	if men != t.men || symmetric && b.Turn == 1 {
		swapped := b.swapped()
		b = &swapped
	}
	var squares placement
	file := 0
	if men.hasPawns() {
		file = squares.leadPawns(b.squaresOf(t.sections[0][0].pieces[0]))
	}
	sides := t.sections[file]
	s = &sides[b.Turn%len(sides)]
	if t.dtz && int(s.flags&blackToMove) != b.Turn && !symmetric {
		return nil, 0, nil
	}
	value, err = s.value(t.file, s.index(b, &squares))
	return s, value, err
}

// swapped returns b with the colours exchanged and the board upside down.
func (b *Board) swapped() Board {
	swapped := Board{Turn: b.Turn ^ 1}
	for side, men := range b.Men {
		for kind, squares := range men {
			swapped.Men[side^1][kind] = bits.ReverseBytes64(squares)
		}
	}
	return swapped
}

// distance turns a stored value into plies.
func (s *section) distance(value int, result WDL) (Distance, error) {
	for i, mapped := range mapOrder {
		if mapped != result || s.flags&valuesMapped == 0 {
			continue
		}
		if value >= len(s.maps[i]) {
			return Distance{}, fmt.Errorf("%d is no distance", value)
		}
		value = int(s.maps[i][value])
	}
	inPlies := result == Win && s.flags&winsInPlies != 0 || result == Loss && s.flags&lossesInPlies != 0
	if !inPlies {
		value *= 2
	}
	if result == CursedWin || result == BlessedLoss {
		value += 100
	}
	return Distance{Plies: value + 1, Rounded: !inPlies}, nil
}
