package syzygy

import (
	"encoding/binary"
	"errors"

	"golang.org/x/exp/mmap"
)

const (
	// A mark is a block's number in four bytes, and a place among its values in two.
	markBytes = 6
	// The generator writes blocks of at most 1,024 bytes, and codes that fit in 32 bits.
	maxBlockBits = 10
	maxCodeBits  = 32
	// maxRun is the most values that a block holds, and so any symbol in it.
	maxRun = 1 << 16
	// leafMark as a symbol's second half says that the first is a value.
	leafMark = 0xfff
)

var (
	errCodes  = errors.New("its compression codes make no sense")
	errBlocks = errors.New("its blocks do not match their index")
)

// stream is a section's values, in the order of their indices. Neighbouring
// symbols were paired again and again, and the result put in canonical Huffman
// codes, in blocks of equal size.
type stream struct {
	flags uint8
	// only is the one value of a constant section.
	only int

	// lengths holds one entry for each length of code, from shortest up.
	lengths  []codeLength
	shortest int
	symbols  []symbol

	// A mark finds the middle one of each 1<<spanBits values. A count is one
	// less than the values in a block.
	blockBits, spanBits         uint8
	marks, counts, blocks       int64
	marksAt, countsAt, blocksAt int64
}

// codeLength describes the codes of one length. Longer codes are lower.
type codeLength struct {
	// lowest is the first code, in the high bits, and first its symbol.
	lowest uint64
	first  int
}

// symbol is a value, or a pair of symbols.
type symbol struct {
	left, right uint16
	// run is how many values it stands for.
	run int32
}

// readCodes reads how size values are compressed.
func (s *stream) readCodes(c *cursor, size int64, dtz bool) {
	if s.flags = uint8(c.number(1)); s.flags&constant != 0 {
		if value := c.number(1); !dtz {
			s.only = int(value)
		}
		return
	}
	blockBits, spanBits, spareCounts := c.number(1), c.number(1), c.number(1)
	blocks, longest, shortest := c.number(4), int(c.number(1)), int(c.number(1))
	if blockBits > maxBlockBits || spanBits < 1 || spanBits > 32 || shortest < 1 || longest < shortest || longest > maxCodeBits {
		c.fail(errCodes)
		return
	}
	s.blockBits, s.spanBits, s.shortest = uint8(blockBits), uint8(spanBits), shortest
	s.blocks, s.counts, s.marks = blocks, blocks+spareCounts, (size-1)>>spanBits+1

	s.lengths = make([]codeLength, longest-shortest+1)
	for i := range s.lengths {
		s.lengths[i].first = int(c.number(2))
	}
	code := 0
	for i := len(s.lengths) - 2; i >= 0; i-- {
		code = (code + s.lengths[i].first - s.lengths[i+1].first) / 2
		s.lengths[i].lowest = uint64(code) << (64 - shortest - i)
	}

	s.symbols = make([]symbol, c.number(2))
	for i := range s.symbols {
		halves := c.number(3)
		s.symbols[i] = symbol{left: uint16(halves & 0xfff), right: uint16(halves >> 12)}
	}
	c.align(2)
	for i := range s.symbols {
		if s.measure(i) > maxRun {
			c.fail(errCodes)
			return
		}
	}
}

// measure sets and returns a symbol's run. That is more than maxRun if the
// symbol is missing or part of itself.
func (s *stream) measure(i int) int32 {
	if i >= len(s.symbols) {
		return maxRun + 1
	}
	switch sym := &s.symbols[i]; {
	case sym.run != 0:
	case sym.right == leafMark:
		sym.run = 1
	default:
		sym.run = maxRun + 1
		sym.run = min(s.measure(int(sym.left))+s.measure(int(sym.right)), maxRun+1)
	}
	return s.symbols[i].run
}

// value returns the value at an index below the section's size.
func (s *stream) value(file *mmap.ReaderAt, index int64) (int, error) {
	if s.flags&constant != 0 {
		return s.only, nil
	}
	block, place, ok := s.locate(file, index)
	if !ok {
		return 0, errBlocks
	}
	// The spare bytes let the last codes be read in whole words.
	var buffer [1<<maxBlockBits + 8]byte
	if _, err := file.ReadAt(buffer[:1<<s.blockBits], s.blocksAt+block<<s.blockBits); err != nil {
		return 0, err
	}
	for bit := 0; bit < 8<<s.blockBits; {
		window := binary.BigEndian.Uint64(buffer[bit>>3:]) << (bit & 7)
		i := 0
		for window < s.lengths[i].lowest {
			i++
		}
		length := s.shortest + i
		found := uint64(s.lengths[i].first) + (window-s.lengths[i].lowest)>>(64-length)
		if found >= uint64(len(s.symbols)) {
			return 0, errCodes
		}
		sym := s.symbols[found]
		if place < int64(sym.run) {
			return s.expand(sym, int32(place)), nil
		}
		place, bit = place-int64(sym.run), bit+length
	}
	return 0, errBlocks
}

// locate returns the block that holds an index, and its place there.
func (s *stream) locate(file *mmap.ReaderAt, index int64) (block, place int64, ok bool) {
	span, mark := int64(1)<<s.spanBits, s.marksAt+markBytes*(index>>s.spanBits)
	block, place = numberAt(file, mark, 4), numberAt(file, mark+4, 2)+index&(span-1)-span/2
	values := func(block int64) int64 { return numberAt(file, s.countsAt+2*block, 2) + 1 }
	for place < 0 && block > 0 && block <= s.counts {
		block--
		place += values(block)
	}
	for block < s.counts && place >= values(block) {
		place -= values(block)
		block++
	}
	return block, place, place >= 0 && block < s.blocks
}

// expand returns the value at a place in sym's run.
func (s *stream) expand(sym symbol, place int32) int {
	for sym.right != leafMark {
		if left := s.symbols[sym.left]; place < left.run {
			sym = left
		} else {
			sym, place = s.symbols[sym.right], place-left.run
		}
	}
	return int(sym.left)
}
