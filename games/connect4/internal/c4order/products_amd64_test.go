//go:build !purego

package c4order

import (
	"math/rand/v2"
	"slices"
	"testing"

	"golang.org/x/sys/cpu"
)

// Node counts are the same on every processor only if the two agree to the bit.
func TestAssemblyAgreesWithPortableCode(t *testing.T) {
	if !cpu.X86.HasAVX2 {
		t.Skip("this processor has no AVX2")
	}
	const board = (1<<Cells - 1) / (1<<Stride - 1) * (1<<(Stride-1) - 1)
	random, n := rand.New(rand.NewPCG(1, 1)), Fitted()
	for range 2000 {
		in := Input{Role: random.IntN(Roles), Left: random.IntN(43)}
		in.Horizon = random.IntN(in.Left + 1)
		in.Planes[0] = random.Uint64() % (1 << Cells)
		for p := 1; p < Planes; p++ {
			in.Planes[p] = random.Uint64() & random.Uint64() & board
		}
		got := make([]Move, random.IntN(Columns+1))
		for i := range got {
			got[i] = in.Move(random.IntN(Cells))
			got[i].KindRow += uint16(random.IntN(Kinds))
		}
		want := slices.Clone(got)
		productsAVX2(n, &in, in.questionRow(), got)
		if n.portableProducts(&in, want); !slices.Equal(got, want) {
			t.Fatalf("%+v: got %v, want %v", in, got, want)
		}
	}
}
