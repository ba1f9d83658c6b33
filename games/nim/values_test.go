package nim_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/boyi-engine/boyi/games/nim"
	"github.com/boyi-engine/boyi/internal/testkit/suites"
)

func grundyValues(tb testing.TB, largest int) []uint8 {
	tb.Helper()
	values, err := nim.GrundyValues(tb.Context(), largest)
	if err != nil {
		tb.Fatal(err)
	}
	return values
}

func TestValuesMatchThePublishedOnes(t *testing.T) {
	lines := strings.Split(strings.TrimSpace(suites.Read(t, "textbook/grundy-values.txt")), "\n")
	for heap, value := range grundyValues(t, 10_000) {
		if got := fmt.Sprint(heap, value); got != lines[heap] {
			t.Fatalf("got %s, want %s", got, lines[heap])
		}
	}
}

// Each value follows from the smaller ones by definition. That is checked for
// every small heap and for a spread of large ones.
func TestValuesAreTheLeastMissing(t *testing.T) {
	largest := nim.MaxHeap
	if testing.Short() {
		largest = 8000
	}
	values := grundyValues(t, largest)
	// The greatest value is where a byte would overflow first.
	record := slices.Index(values, slices.Max(values))
	var losing []int
	for heap := 1; heap <= largest; heap++ {
		if values[heap] == 0 {
			losing = append(losing, heap)
		}
		if heap > 12_000 && heap%8191 != 0 && heap != record {
			continue
		}
		var seen [257]bool
		for part := 1; 2*part < heap; part++ {
			seen[values[part]^values[heap-part]] = true
		}
		if want := slices.Index(seen[:], false); int(values[heap]) != want {
			t.Fatalf("heap %d has value %d, not %d", heap, values[heap], want)
		}
	}
	first := []int{1, 2, 4, 7, 10, 20, 23, 26, 50, 53, 270}
	if len(losing) != 41 || !slices.Equal(losing[:len(first)], first) || losing[40] != 1222 {
		t.Errorf("the losing heaps are %v", losing)
	}
}

func TestValuesRefuseHeapsOutOfRange(t *testing.T) {
	for _, largest := range []int{-1, nim.MaxHeap + 1} {
		if _, err := nim.GrundyValues(t.Context(), largest); err == nil {
			t.Errorf("%d is accepted", largest)
		}
	}
}

func BenchmarkGrundyValues(b *testing.B) {
	for _, largest := range []int{100_000, 1 << 17, nim.MaxHeap} {
		b.Run(fmt.Sprint(largest), func(b *testing.B) {
			for b.Loop() {
				grundyValues(b, largest)
			}
		})
	}
}
