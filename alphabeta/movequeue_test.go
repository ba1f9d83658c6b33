package alphabeta

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestAQueueOfAnyLengthIsAStableSort(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, length := range []int{1, shortQueue, shortQueue + 1, 40, longQueue, longQueue + 1, 3 * longQueue} {
		var q queue
		var ranks []int32
		var want, got []int
		for i := range length {
			ranks = append(ranks, []int32{-1 << 24, -1, 0, 1, killerRank, tableRank, random.Int32N(1 << 24)}[random.IntN(7)])
			q, want = append(q, ticketOf(ranks[i], i)), append(want, i)
		}
		slices.SortStableFunc(want, func(a, b int) int { return cmp.Compare(ranks[b], ranks[a]) })
		for q = q.ready(); len(q) > 0; {
			var best ticket
			best, q = q.pop()
			got = append(got, best.index())
		}
		if !slices.Equal(got, want) {
			t.Errorf("%d tickets came as %v, want %v", length, got, want)
		}
	}
}
