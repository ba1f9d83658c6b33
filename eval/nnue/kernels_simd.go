//go:build (amd64 || arm64) && !purego

package nnue

import (
	"runtime"

	"golang.org/x/sys/cpu"
)

// assembly is set where the processor has AVX2 or NEON, which every arm64 does.
var assembly = cpu.X86.HasAVX2 || runtime.GOARCH == "arm64"

// avx512 tells the assembly to use the widest registers. VBMI2 marks the
// processors that keep their clock speed when it does.
var avx512 = cpu.X86.HasAVX512BW && cpu.X86.HasAVX512VBMI2 //nolint:unused // The assembly reads it.

func accumulate(sums, base, weights []int16, added, removed []uint32) {
	if !assembly {
		portableAccumulate(sums, base, weights, added, removed)
		return
	}
	accumulateSIMD(&sums[0], &base[0], &weights[0], len(sums), len(weights)-len(sums), added, removed)
}

func activate(sums, weights []int16, fineBits int) int32 {
	if !assembly {
		return portableActivate(sums, weights, fineBits)
	}
	return activateSIMD(&sums[0], &weights[0], len(sums), fineBits)
}

// accumulateSIMD is portableAccumulate, with the last row at weights[lastRow].
//
//go:noescape
func accumulateSIMD(sums, base, weights *int16, hidden, lastRow int, added, removed []uint32)

// activateSIMD is portableActivate.
//
//go:noescape
func activateSIMD(sums, weights *int16, hidden, fineBits int) int32
