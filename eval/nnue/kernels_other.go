//go:build (!amd64 && !arm64) || purego

package nnue

import "github.com/boyi-engine/boyi/games"

const assembly = false

func (l *inputLayer) advance(sums, base *int16, change *games.FeatureChange, output *int16) int32 {
	return l.portableAdvance(sums, base, change, output)
}
