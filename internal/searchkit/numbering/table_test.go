package numbering_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/boyi-engine/boyi/internal/searchkit/numbering"
)

func TestNumbersEqualThoseOfAMap(t *testing.T) {
	rng, want := rand.New(rand.NewPCG(1, 2)), map[uint32]int32{}
	var hashed, direct numbering.Table[uint32, struct{}]
	for range 200_000 {
		key := rng.Uint32N(150_000)
		number, known := want[key]
		if found, ok := hashed.Find(key); ok != known || found != number {
			t.Fatalf("%d is found as %d, %t; want %d, %t", key, found, ok, number, known)
		}
		if !known {
			number = int32(len(want))
			want[key] = number
		}
		byHash, newByHash := hashed.Number(key)
		byPlace, newByPlace := direct.NumberAt(3*key, key)
		if byHash != number || byPlace != number || newByHash == known || newByPlace == known || hashed.At(number).Key != key {
			t.Fatalf("%d has the numbers %d and %d, want %d", key, byHash, byPlace, number)
		}
	}
}

func TestBorrowedMemoryHoldsNoOldKeys(t *testing.T) {
	for round := range uint32(3) {
		var table numbering.Table[uint32, int]
		table.Borrow()
		for i := range uint32(5000) {
			key := (i + 1000*round) % 5000
			found := table.FindAt(key)
			if number, isNew := table.NumberAt(key, key); found != -1 || !isNew || number != int32(i) || table.FindAt(key) != number || table.At(number).Key != key {
				t.Fatalf("round %d: %d was found as %d, and has the number %d", round, key, found, number)
			}
		}
		table.GiveBack()
	}
}

func TestBytesCountStrings(t *testing.T) {
	type state struct{ rows [2]string }
	var table numbering.Table[state, int]
	for i := range 1000 {
		table.Number(state{[2]string{fmt.Sprint(i), strings.Repeat("x", 1000)}})
	}
	if bytes := table.Bytes(); bytes < 1e6 || bytes > 3e6 {
		t.Errorf("a megabyte of strings counts as %d bytes", bytes)
	}
}

func Example() {
	var visits numbering.Table[string, int]
	for _, town := range []string{"Ely", "Rye", "Ely"} {
		number, isNew := visits.Number(town)
		visits.At(number).Value++
		fmt.Println(number, isNew, visits.At(number).Value)
	}
	// Output:
	// 0 true 1
	// 1 true 1
	// 0 false 2
}
