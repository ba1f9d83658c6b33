//go:build !purego

package nnue

import "github.com/boyi-engine/boyi/games"

// assembly is set because every arm64 has NEON.
const assembly = true

func (l *inputLayer) advance(sums, base *int16, change *games.FeatureChange, output *int16) int32 {
	accumulateSIMD(sums, base, &l.weights[0], l.hidden, l.lastRow, change.Added, change.Removed)
	if output == nil {
		return 0
	}
	return activateSIMD(sums, output, l.hidden, l.fineBits)
}

// accumulateSIMD is the first half of portableAdvance, for a layer that is not packed.
//
//go:noescape
func accumulateSIMD(sums, base, weights *int16, hidden, lastRow int, added, removed []uint32)

// activateSIMD is the second half.
//
//go:noescape
func activateSIMD(sums, weights *int16, hidden, fineBits int) int32
