package c4order

import (
	"bytes"
	"encoding/binary"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestTheWeightsFileIsReadWhole(t *testing.T) {
	written, err := binary.Append(nil, binary.LittleEndian, Fitted())
	if err != nil || !bytes.Equal(written, weights) {
		t.Errorf("the network encodes to %d bytes that differ from the file's %d: %v", len(written), len(weights), err)
	}
}

// Node counts are the same on every processor only if the two agree to the bit.
func TestAssemblyAgreesWithPortableCode(t *testing.T) {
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
		n.products(&in, got)
		if n.portableProducts(&in, want); !slices.Equal(got, want) {
			t.Fatalf("%+v: got %v, want %v", in, got, want)
		}
	}
}
