package explain_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/boyi-engine/boyi/explain"
	"github.com/boyi-engine/boyi/puzzles"
	"github.com/boyi-engine/boyi/statespace"
)

func mustAt(t *testing.T, e *explain.Explanation, step int) *explain.Explanation {
	t.Helper()
	moment, err := e.At(t.Context(), step)
	if err != nil {
		t.Fatalf("step %d of %s: %v", step, e.Title, err)
	}
	return moment
}

func firstColumn(p explain.Panel) (cells []string) {
	for _, row := range p.Rows {
		cells = append(cells, strings.NewReplacer(",", "", "/", "").Replace(row[0]))
	}
	return cells
}

// plainQueue lists the boards in the order that breadth-first search reaches
// them, moving the blank left, up, right and down, and how many it has reached
// after each expansion.
func plainQueue(start, goal string) (queue []string, reached []int) {
	queue = []string{start}
	seen := map[string]bool{start: true}
	for i := 0; queue[i] != goal; i++ {
		blank := strings.IndexByte(queue[i], '0')
		for _, to := range []int{blank - 1, blank - 3, blank + 1, blank + 3} {
			if tiles := []byte(queue[i]); to >= 0 && to < 9 && (to/3 == blank/3 || to%3 == blank%3) {
				if tiles[blank], tiles[to] = tiles[to], '0'; !seen[string(tiles)] {
					seen[string(tiles)], queue = true, append(queue, string(tiles))
				}
			}
		}
		reached = append(reached, len(queue))
	}
	return queue, reached
}

func TestEveryStepAndRowOfALongSearchCanBeReached(t *testing.T) {
	const start, goal = "173805246", "123456780"
	e := mustExplain(t, explain.Request{Subject: "sliding", Instance: "173/805/246", Algorithm: "bfs", Conventions: puzzles.Conventions{Order: "LURD"}})
	queue, reached := plainQueue(start, goal)
	if len(reached) < 10_000 || e.Length != len(reached)+2 || !strings.Contains(e.Cut, fmt.Sprintf("of %d steps", e.Length)) {
		t.Fatalf("%d steps for %d expansions. %s", e.Length, len(reached), e.Cut)
	}
	for _, expanded := range []int{1, 40, len(e.Steps) - 1, len(e.Steps), 5000, len(reached)} {
		lists := mustAt(t, e, expanded+1).Panels
		if !slices.Equal(firstColumn(lists[0]), queue[expanded:reached[expanded-1]]) || !slices.Equal(firstColumn(lists[1]), queue[:expanded]) {
			t.Errorf("after %d expansions, OPEN has %d rows and CLOSED %d, or they are out of order", expanded, len(lists[0].Rows), len(lists[1].Rows))
		}
	}
	if last := mustAt(t, e, e.Length); !strings.HasSuffix(last.Summary[0], "The goal is reached: 1,2,3/4,5,6/7,8,0.") || len(last.Nodes()) < 2 {
		t.Errorf("the last step is %q, with %d nodes", last.Summary, len(last.Nodes()))
	}
	if rows := mustAt(t, e, 0).Panels[0].Rows; len(rows) != len(reached) || len(e.Panels[0].Rows)+e.Panels[0].More != len(reached) {
		t.Errorf("%d expansions are listed, of %d", len(rows), len(reached))
	}
	if _, err := e.At(t.Context(), e.Length+1); !errors.As(err, new(puzzles.RequestError)) {
		t.Errorf("a step beyond the last gave %v", err)
	}
}

func TestACutPictureTellsTheSameStepsAsAWholeOne(t *testing.T) {
	replayed := 0
	for seed := range uint64(150) {
		rng := rand.New(rand.NewPCG(seed, 8))
		r := randomRequest(rng)
		if a, err := statespace.ParseAlgorithm(r.Algorithm); err == nil && a.KeepsClosed() {
			r.Conventions.TieBreak = statespace.TieBreaks()[rng.IntN(len(statespace.TieBreaks()))]
		}
		r.Nodes, r.Size = min(r.Nodes, 40), explain.MaxSize
		whole := mustExplain(t, r)
		checkOpenOrder(t, r, whole)
		if r.Size = 2 + rng.IntN(4); r.Algorithm == "states" {
			continue
		}
		cut := mustExplain(t, r)
		if cut.Length != whole.Length {
			t.Fatalf("%+v: %d steps, and %d in a large picture", r, cut.Length, whole.Length)
		}
		for step := len(cut.Steps) + 1; step <= cut.Length; step++ {
			got, want := mustAt(t, cut, step), mustAt(t, whole, step)
			if replayed++; !reflect.DeepEqual(got.Steps, want.Steps) {
				t.Fatalf("%+v, step %d:\n got %v\nwant %v", r, step, got.Steps, want.Steps)
			}
			var svg bytes.Buffer
			if err := errors.Join(got.WriteText(io.Discard, explain.View{}), got.WriteSVG(&svg, explain.View{})); err != nil || len(got.Nodes()) > r.Size || bytes.Contains(svg.Bytes(), []byte("NaN")) {
				t.Fatalf("%+v, step %d: a close-up of %d nodes: %v", r, step, len(got.Nodes()), err)
			}
		}
		if len(cut.Panels) > 0 && len(whole.Panels) > 0 && !reflect.DeepEqual(mustAt(t, cut, 0).Panels, mustAt(t, whole, 0).Panels) {
			t.Fatalf("%+v: the tables of expansions differ", r)
		}
	}
	if replayed < 100 {
		t.Errorf("only %d steps lay beyond a picture", replayed)
	}
}
