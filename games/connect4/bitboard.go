package connect4

import "math/bits"

// bitboard is a set of cells. Each column takes height+1 bits, from the bottom
// up: the spare bit on top keeps lines and carries from crossing into the next.
type bitboard uint64

func (b bitboard) count() int { return bits.OnesCount64(uint64(b)) }

// lowest returns the number of the first cell in b, which must not be empty.
func (b bitboard) lowest() uint { return uint(bits.TrailingZeros64(uint64(b))) }

// has returns 1 if b holds the cell, and otherwise 0.
func (b bitboard) has(at uint) int32 { return int32(b >> (at & shiftMask) & 1) }

func (b bitboard) key() uint64 { return uint64(b) }

// shiftMask tells the compiler that a shift is shorter than the word.
const shiftMask = 63
