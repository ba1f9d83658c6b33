package shard_test

import (
	"fmt"
	"testing"

	"github.com/boyi-engine/boyi/internal/store/shard"
)

func Example() {
	s, _ := shard.Parse("2/3")
	fmt.Println(s.Has(0), s.Has(1), s.Has(4), s.Size(10))
	// Output: false true true 3
}

func TestSharesPartitionTheWork(t *testing.T) {
	for count := 1; count <= 5; count++ {
		for total := range 12 {
			owners := make([]int, total)
			for index := 1; index <= count; index++ {
				s, size := shard.Shard{Index: index, Count: count}, 0
				for item := range total {
					if s.Has(item) {
						owners[item]++
						size++
					}
				}
				if s.Size(total) != size {
					t.Errorf("%v of %d: Size = %d, want %d", s, total, s.Size(total), size)
				}
			}
			for item, n := range owners {
				if n != 1 {
					t.Errorf("item %d is in %d of %d shards", item, n, count)
				}
			}
		}
	}
}

func TestParseRefusesWhatIsNoShard(t *testing.T) {
	for _, text := range []string{"", "3", "0/4", "5/4", "1/0", "-1/2", "a/b", "1/2/3"} {
		if s, err := shard.Parse(text); err == nil {
			t.Errorf("Parse(%q) = %v", text, s)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("2/4")
	f.Fuzz(func(t *testing.T, text string) {
		s, err := shard.Parse(text)
		if err != nil {
			return
		}
		if again, err := shard.Parse(s.String()); err != nil || again != s {
			t.Errorf("%v came back as %v, %v", s, again, err)
		}
	})
}
