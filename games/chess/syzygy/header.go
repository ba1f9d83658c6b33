package syzygy

import (
	"cmp"
	"errors"
	"fmt"

	"golang.org/x/exp/mmap"
)

const (
	wdlMagic       = 0x5d23e871
	dtzMagic       = 0xa50c66d7
	blockAlignment = 64
	checksumBytes  = 16
)

// The flags of a file.
const (
	twoSides = 1 << iota
	withPawns
)

// The flags of a section.
const (
	blackToMove = 1 << iota
	valuesMapped
	winsInPlies
	lossesInPlies
	wideMaps
	constant = 1 << 7
)

// cursor reads little-endian numbers. Past the end it reads zeros, and keeps the error.
type cursor struct {
	file *mmap.ReaderAt
	at   int64
	err  error
}

func (c *cursor) fail(err error) { c.err = cmp.Or(c.err, err) }

// skip returns where the bytes that it passes begin.
func (c *cursor) skip(bytes int64) int64 {
	start := c.at
	if c.at += bytes; c.at > int64(c.file.Len())-checksumBytes {
		c.fail(errors.New("the file ends too soon"))
	}
	return start
}

func (c *cursor) align(to int64) { c.skip(-c.at & (to - 1)) }

func (c *cursor) number(bytes int) int64 {
	if start := c.skip(int64(bytes)); c.err == nil {
		return numberAt(c.file, start, bytes)
	}
	return 0
}

func numberAt(file *mmap.ReaderAt, at int64, bytes int) (n int64) {
	for i := range bytes {
		n |= int64(file.At(int(at)+i)) << (8 * i)
	}
	return n
}

// readHeader finds the sections. Each part of a file, from the order of the
// pieces to the blocks, comes for all sections before the next part begins.
func (t *table) readHeader() error {
	c := &cursor{file: t.file}
	magic, files, sides := int64(wdlMagic), 1, 1
	if t.dtz {
		magic = dtzMagic
	} else if t.men != t.men.swapped() {
		sides = 2
	}
	if t.men.hasPawns() {
		files = 4
	}
	if c.number(4) != magic {
		return errors.New("it does not begin as a Syzygy table of its kind does")
	}
	if flags := c.number(1); (flags&withPawns != 0) != (files > 1) || !t.dtz && (flags&twoSides != 0) != (sides > 1) {
		return errOtherMen
	}
	var all []*section
	for file := range files {
		t.sections = append(t.sections, make([]section, sides))
		t.readEncodings(c, file)
		for side := range sides {
			all = append(all, &t.sections[file][side])
		}
	}
	c.align(2)
	for _, s := range all {
		s.readCodes(c, s.size, t.dtz)
	}
	if t.dtz {
		for _, s := range all {
			s.readMaps(c)
		}
		c.align(2)
	}
	for _, s := range all {
		s.marksAt = c.skip(markBytes * s.marks)
	}
	for _, s := range all {
		s.countsAt = c.skip(2 * s.counts)
	}
	for _, s := range all {
		c.align(blockAlignment)
		s.blocksAt = c.skip(s.blocks << s.blockBits)
	}
	if c.align(blockAlignment); c.err == nil && c.at+checksumBytes != int64(t.file.Len()) {
		return fmt.Errorf("its header describes %d bytes, not %d", c.at+checksumBytes, t.file.Len())
	}
	return c.err
}

var errOtherMen = errors.New("it does not hold the men that its name says")

// readEncodings reads how the men are numbered with the leading pawn on one
// file. Each byte speaks for White to move in its low half, and Black in its high.
func (t *table) readEncodings(c *cursor, file int) {
	leadOrder, pawnOrder := c.number(1), int64(0xff)
	if t.men.pawnsOnBothSides() {
		pawnOrder = c.number(1)
	}
	pieces := c.number(t.men.total())
	for side := range t.sections[file] {
		e, shift := &t.sections[file][side].encoding, 4*side
		var men material
		for i := range t.men.total() {
			e.pieces = append(e.pieces, piece(pieces>>(8*i+shift)&15))
			men += one(e.pieces[i])
		}
		// The leading pawn picks the section, so all must agree on its colour.
		if men != t.men || men.hasPawns() && e.pieces[0] != t.sections[0][0].pieces[0] {
			c.fail(errOtherMen)
		} else {
			c.fail(e.arrange(men, file, int(leadOrder>>shift&15), int(pawnOrder>>shift&15)))
		}
	}
}

func (s *section) readMaps(c *cursor) {
	if s.flags&valuesMapped == 0 {
		return
	}
	width := 1
	if s.flags&wideMaps != 0 {
		width = 2
		c.align(2)
	}
	for i := range s.maps {
		s.maps[i] = make([]uint16, c.number(width))
		for j := range s.maps[i] {
			s.maps[i][j] = uint16(c.number(width))
		}
	}
}
