package andor_test

import (
	"fmt"
	"testing"

	"github.com/boyi-engine/boyi/andor"
	"github.com/boyi-engine/boyi/internal/searchkit/mix"
	"github.com/boyi-engine/boyi/statespace"
)

// layered is a random graph 30 connectors deep, with width nodes to a layer.
// Each node has two 2-connectors that cost 1 to 8. A narrow one shares heavily.
func layered(width uint64) rules {
	const depth, layerBits = 30, 5
	var parts [4]int
	return rules{
		func(n int) bool { return n%(1<<layerBits) == depth },
		func(n int, buf connectors) connectors {
			for i := range parts {
				parts[i] = int(mix.Hash(uint64(8*n+i))%width)<<layerBits | (n%(1<<layerBits) + 1)
			}
			cost := mix.Hash(uint64(8*n + 4))
			return append(buf, andor.Connector[int]{Parts: parts[:2], Cost: float64(1 + cost&7)}, andor.Connector[int]{Parts: parts[2:], Cost: float64(1 + cost>>3&7)})
		},
	}
}

// BenchmarkSearch times a fixed number of expansions with h = 0.
func BenchmarkSearch(b *testing.B) {
	endless := chain(-1, func(n int) connectors { return connectors{andor.And(n + 1)} })
	ladder := chain(-1, func(n int) connectors { return connectors{andor.And(n + 1), {Cost: 3, Parts: []int{n + 2}}} })
	for _, c := range []struct {
		name string
		p    rules
		rule andor.Rule
	}{
		{"tree/sum", layered(1 << 50), andor.Sum},
		{"tree/max", layered(1 << 50), andor.Max},
		{"graph/sum", layered(1 << 20), andor.Sum},
		{"graph/max", layered(1 << 20), andor.Max},
		{"dense/sum", layered(1 << 13), andor.Sum},
		{"dense/max", layered(1 << 13), andor.Max},
		{"chain", endless, andor.Sum},
		{"ladder", ladder, andor.Sum},
	} {
		for _, nodes := range []int64{100_000, 1_000_000} {
			if nodes > 100_000 && c.name[0] == 'd' {
				continue // it has fewer nodes than that
			}
			b.Run(fmt.Sprintf("%s/%d", c.name, nodes), func(b *testing.B) {
				for b.Loop() {
					r, err := andor.Search(b.Context(), c.p, 0, andor.Options[int]{Rule: c.rule, Limits: statespace.Limits{Nodes: nodes, Memory: 8 << 30}})
					if err != nil || r.Expanded != nodes {
						b.Fatalf("%+v, %v", r.Summary, err)
					}
				}
			})
		}
	}
}
