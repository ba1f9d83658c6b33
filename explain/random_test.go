package explain_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/boyi-engine/boyi/explain"
	"github.com/boyi-engine/boyi/statespace"
)

// randomRequest asks for a search of a graph with loops, twins and free steps.
func randomRequest(rng *rand.Rand) explain.Request {
	size := 1 + rng.IntN(14)
	list := func(most int, item func(i int) string) string {
		items := make([]string, 1+rng.IntN(most))
		for i := range items {
			items[i] = item(i)
		}
		return strings.Join(items, ",")
	}
	node := func(int) string { return fmt.Sprint(rng.IntN(size)) }
	r := explain.Request{Size: 2 + rng.IntN(40), Nodes: 1 + rng.Int64N(200), Depth: rng.IntN(2) * rng.IntN(6)}
	if rng.IntN(3) == 0 {
		r.Subject, r.Algorithm = "andor", []string{"aostar", "exhaustive"}[rng.IntN(2)]
		r.Instance = fmt.Sprintf(`{"root":0,"terminals":[%s],"connectors":[{"from":0,"to":0},%s]}`, list(3, node), list(2*size, func(int) string {
			return fmt.Sprintf(`{"from":%s,"to":[%s],"cost":%d}`, node(0), list(3, node), rng.IntN(4))
		}))
		return r
	}
	algorithm := statespace.Algorithms()[rng.IntN(len(statespace.Algorithms()))]
	r.Subject, r.Algorithm = "graph", algorithm.String()
	switch {
	case algorithm == statespace.DepthLimited:
		r.Depth++
	case algorithm == statespace.SMAStar:
		r.Capacity = rng.IntN(8)
	case rng.IntN(10) == 0:
		r.Algorithm = "states"
	}
	edges := list(4*size, func(int) string { return fmt.Sprintf("[%s,%s,%d]", node(0), node(0), rng.IntN(9)) })
	for n := range size {
		edges += fmt.Sprintf(",[%d,%s,%d]", n, node(0), rng.IntN(9))
	}
	h := list(size, func(n int) string { return fmt.Sprintf(`"%d":%d`, n, rng.IntN(9)) })
	r.Instance = fmt.Sprintf(`{"start":0,"goal":%d,"edges":[%s],"h":{%s}}`, 1+rng.IntN(size), edges, h)
	return r
}

func TestRandomGraphsAreDrawnWithinTheirSize(t *testing.T) {
	trials := 600
	if testing.Short() {
		trials = 100
	}
	for seed := range uint64(trials) {
		rng := rand.New(rand.NewPCG(seed, 5))
		r := randomRequest(rng)
		p := mustExplain(t, r)
		if len(p.Nodes()) == 0 || len(p.Nodes()) > r.Size || len(p.Steps) == 0 {
			t.Fatalf("%+v: %d nodes and %d steps", r, len(p.Nodes()), len(p.Steps))
		}
		checkOpenOrder(t, r, p)
		var svg bytes.Buffer
		view := explain.View{Step: rng.IntN(len(p.Steps) + 1)}
		if err := errors.Join(p.WriteText(io.Discard, view), p.WriteDOT(io.Discard, view), p.WriteSVG(&svg, view)); err != nil || bytes.Contains(svg.Bytes(), []byte("NaN")) {
			t.Fatalf("%+v, %+v: bad output: %v", r, view, err)
		}
	}
}
