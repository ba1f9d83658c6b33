package mcts

import "unsafe"

const (
	// MaxMoves is the most moves that a position can have and still join the
	// tree. Wider ones are judged by playouts alone.
	MaxMoves = chunkNodes

	chunkNodes = 1 << 11
	minChunks  = 6
	countBits  = 16
)

// block is a run of siblings: its place in all that the pool has ever handed
// out, and in the low bits its length. The zero block is none.
type block uint64

func (b block) start() uint64 { return uint64(b >> countBits) }

// pool is a ring of nodes, in which new blocks overwrite the oldest. A block
// that is visited in its old age moves to the front. So the tree stays within
// its memory, and never pauses to collect garbage.
type pool struct {
	// chunks are allocated as they are first needed.
	chunks []*[chunkNodes]node
	size   uint64
	// next is the place of the next block.
	next uint64
}

func newPool(bytes int) pool {
	return pool{size: uint64(max(bytes/int(unsafe.Sizeof([chunkNodes]node{})), minChunks)) * chunkNodes}
}

// clear starts again. No block may be used afterwards.
func (p *pool) clear() { p.next = 0 }

// at returns a block's nodes, or nil if they have been overwritten.
func (p *pool) at(b block) []node {
	if b == 0 || p.next-b.start() > p.size {
		return nil
	}
	start := b.start() % p.size
	return p.chunks[start/chunkNodes][start%chunkNodes:][:b%(1<<countBits)]
}

// allocate returns a block of count nodes, which hold rubbish.
func (p *pool) allocate(count int) block {
	if room := chunkNodes - p.next%chunkNodes; room < uint64(count) {
		p.next += room
	}
	if p.next%p.size/chunkNodes == uint64(len(p.chunks)) {
		p.chunks = append(p.chunks, new([chunkNodes]node))
	}
	b := block(p.next<<countBits | uint64(count))
	p.next += uint64(count)
	return b
}

// visit is at for a block that must outlive the playout under way.
func (p *pool) visit(b *block) []node {
	nodes := p.at(*b)
	if nodes == nil || p.next-b.start() <= p.size/2 {
		return nodes
	}
	*b = p.allocate(len(nodes))
	moved := p.at(*b)
	copy(moved, nodes)
	return moved
}

// roomSince reports whether one more block is sure to spare all those visited
// since next was mark.
func (p *pool) roomSince(mark uint64) bool { return p.next-mark+2*chunkNodes <= p.size/2 }
