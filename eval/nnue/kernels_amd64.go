//go:build !purego

package nnue

import (
	"golang.org/x/sys/cpu"

	"github.com/boyi-engine/boyi/games"
)

// assembly is set where the processor has AVX2.
var assembly = cpu.X86.HasAVX2

// avx512 tells the assembly to use the widest registers. VBMI2 marks the
// processors that keep their clock speed when it does.
var avx512 = cpu.X86.HasAVX512BW && cpu.X86.HasAVX512VBMI2 //nolint:unused // The assembly reads it.

// featureChange gives the assembly the offsets of its fields.
type featureChange games.FeatureChange

func (l *inputLayer) advance(sums, base *int16, change *games.FeatureChange, output *int16) int32 {
	if !assembly {
		return l.portableAdvance(sums, base, change, output)
	}
	return advanceSIMD(l, sums, base, (*featureChange)(change), output)
}

// advanceSIMD is portableAdvance for a layer that is not packed. It activates the
// sums while they are still in registers.
//
//go:noescape
func advanceSIMD(l *inputLayer, sums, base *int16, change *featureChange, output *int16) int32
