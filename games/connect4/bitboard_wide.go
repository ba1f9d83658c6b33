package connect4

import "math/bits"

// bitboardWide is a bitboard of 128 bits. Its methods stand for the operators.
type bitboardWide struct{ lo, hi uint64 }

const shiftMaskWide = 127

func (b bitboardWide) count() int { return bits.OnesCount64(b.lo) + bits.OnesCount64(b.hi) }

func (b bitboardWide) lowest() uint {
	if b.lo != 0 {
		return uint(bits.TrailingZeros64(b.lo))
	}
	return 64 + uint(bits.TrailingZeros64(b.hi))
}

func (b bitboardWide) has(at uint) int32 {
	return int32([2]uint64{b.lo, b.hi}[at>>6&1] >> (at & 63) & 1)
}

// key is a hash, since the cells outnumber its bits.
func (b bitboardWide) key() uint64 {
	h := (b.hi ^ b.hi>>31) * 0xD6E8FEB86659FD93
	h = (h ^ h>>32) * 0xD6E8FEB86659FD93
	return b.lo ^ h ^ h>>32
}

func (b bitboardWide) and(c bitboardWide) bitboardWide { return bitboardWide{b.lo & c.lo, b.hi & c.hi} }
func (b bitboardWide) or(c bitboardWide) bitboardWide  { return bitboardWide{b.lo | c.lo, b.hi | c.hi} }
func (b bitboardWide) xor(c bitboardWide) bitboardWide { return bitboardWide{b.lo ^ c.lo, b.hi ^ c.hi} }

func (b bitboardWide) andNot(c bitboardWide) bitboardWide {
	return bitboardWide{b.lo &^ c.lo, b.hi &^ c.hi}
}

func (b bitboardWide) add(c bitboardWide) bitboardWide {
	lo, carry := bits.Add64(b.lo, c.lo, 0)
	return bitboardWide{lo, b.hi + c.hi + carry}
}

func (b bitboardWide) sub(c bitboardWide) bitboardWide {
	lo, borrow := bits.Sub64(b.lo, c.lo, 0)
	return bitboardWide{lo, b.hi - c.hi - borrow}
}

// The shifts take counts below 128. Masks spare them Go's handling of larger ones.
func (b bitboardWide) shl(n uint) bitboardWide {
	if n >= 64 {
		return bitboardWide{0, b.lo << (n & 63)}
	}
	return bitboardWide{b.lo << n, b.hi<<n | b.lo>>1>>(^n&63)}
}

func (b bitboardWide) shr(n uint) bitboardWide {
	if n >= 64 {
		return bitboardWide{b.hi >> (n & 63), 0}
	}
	return bitboardWide{b.lo>>n | b.hi<<1<<(^n&63), b.hi >> n}
}
