package numbering

import (
	"hash/maphash"
	"unsafe"
)

const (
	bucketSize = 512
	// fullBucket keeps the runs of linear probing short.
	fullBucket = bucketSize * 3 / 4
)

// hashIndex is extendible hashing: the high bits of a hash pick a bucket, the
// low ones a slot, and a full bucket splits in two by its next high bit.
type hashIndex struct {
	seed maphash.Seed
	// buckets has an element for each value of the bits that shift leaves.
	buckets []*bucket
	shift   uint8
	bytes   int64
}

type bucket struct {
	slots *[bucketSize]slot
	used  int32
	// shift drops the bits in which the bucket's hashes may differ.
	shift uint8
}

type slot struct {
	hash uint32
	// taken is the entry's number plus 1.
	taken int32
}

func (x *hashIndex) start() {
	x.seed, x.shift = maphash.MakeSeed(), 32
	x.buckets = []*bucket{x.newBucket(x.shift)}
}

func (x *hashIndex) newBucket(shift uint8) *bucket {
	const pointers = 4 * 8
	x.bytes += int64(unsafe.Sizeof(bucket{})+bucketSize*unsafe.Sizeof(slot{})) + pointers
	return &bucket{slots: new([bucketSize]slot), shift: shift}
}

func (x *hashIndex) bucketOf(hash uint32) *bucket { return x.buckets[uint64(hash)>>(x.shift%64)] }

// fill puts a number in the free slot at which a probe for hash ended.
func (x *hashIndex) fill(free *slot, hash uint32, number int32) {
	*free = slot{hash, number + 1}
	b := x.bucketOf(hash)
	if b.used++; b.used >= fullBucket {
		x.split(b, hash)
	}
}

// split divides b, which holds hash.
func (x *hashIndex) split(b *bucket, hash uint32) {
	if b.shift == x.shift {
		doubled := make([]*bucket, 2*len(x.buckets))
		for i := range doubled {
			doubled[i] = x.buckets[i/2]
		}
		x.buckets, x.shift = doubled, x.shift-1
	}
	old := *b.slots
	*b.slots, b.used, b.shift = [bucketSize]slot{}, 0, b.shift-1
	halves := [2]*bucket{b, x.newBucket(b.shift)}
	span := uint32(1) << (b.shift - x.shift)
	for i := range span {
		x.buckets[(hash>>b.shift|1)*span+i] = halves[1]
	}
	// Which slots are taken is too random for a branch, so they are packed first.
	taken := 0
	for _, s := range &old {
		old[taken%bucketSize] = s
		taken += int(uint32(-s.taken) >> 31)
	}
	for _, s := range old[:taken] {
		half, at := halves[s.hash>>b.shift&1], s.hash
		for half.slots[at%bucketSize].taken != 0 {
			at++
		}
		half.slots[at%bucketSize] = s
		half.used++
	}
}
