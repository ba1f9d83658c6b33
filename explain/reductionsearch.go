package explain

import (
	"context"
	"fmt"

	"github.com/boyi-engine/boyi/andor"
	"github.com/boyi-engine/boyi/explain/internal/picture"
)

// reductionLook says how an AND/OR graph is drawn.
type reductionLook[N comparable] struct {
	size int
	// node draws a problem, and move, if set, names the way from one to another.
	node func(N) picture.Node
	move func(from, to N) string
}

// reductionSearch is a search of an AND/OR graph, whose result has type R. It
// takes the same steps each time that it is run.
type reductionSearch[N comparable, R any] struct {
	reductionLook[N]
	run func(ctx context.Context, listen func(andor.Event[N]) bool) (R, error)
}

// draw watches the search for as long as its picture fits, and counts its steps.
func (s reductionSearch[N, R]) draw(ctx context.Context) (w *reductionWatcher[N], result R, steps int, err error) {
	w = newReductionWatcher(s.reductionLook)
	// With a listener AO* revises after every expansion, which in a deep graph
	// takes time by the square of its size.
	const mostSteps = 20_000
	result, err = s.run(ctx, func(step andor.Event[N]) bool {
		if steps++; w.p.Cut == "" {
			w.watch(step)
		}
		return steps <= mostSteps
	})
	if err == nil && steps > mostSteps {
		result, err = s.run(ctx, nil)
		w.p.Cut += fmt.Sprintf(" The first %d can be shown one by one.", mostSteps)
	}
	w.order.More = steps - len(w.p.Steps)
	return w, result, steps, err
}

// replayer returns the [replayer] of the search's first steps.
func (s reductionSearch[N, R]) replayer(steps int) replayer {
	return func(ctx context.Context, wanted int) (m moment, err error) {
		w := newReductionWatcher(s.reductionLook)
		var root N
		at := 0
		_, err = s.run(ctx, func(step andor.Event[N]) bool {
			switch at++; {
			case wanted == 0 && at == 1:
				root = step.Expanded
			case wanted == 0:
				n, _ := step.Graph.Node(root)
				w.order.Add(fmt.Sprint(step.Number), s.node(step.Expanded).Label, number(n.Cost))
			case at == wanted-1:
				w.update(step.Graph)
				w.steps = step.Number
			case at == wanted:
				m.caption, m.panels = w.describe(step)
				m.closeUp = w.closeUp(w.index[step.Expanded])
			}
			return at != wanted && at < steps
		})
		if wanted == 0 {
			m.panels = []picture.Panel{w.order}
		}
		return m, err
	}
}

// closeUp draws one node and the parts of its connectors.
func (w *reductionWatcher[N]) closeUp(focus int) *picture.Picture {
	p := picture.New("")
	drawn := map[int]int{focus: p.AddNode(w.p.Nodes[focus])}
	p.Nodes[0].Tone = picture.Current
	for _, e := range w.p.Edges {
		if e.From != focus || len(p.Nodes) == w.size || len(p.Edges) == edgesPerNode*w.size {
			continue
		}
		if _, ok := drawn[e.To]; !ok {
			drawn[e.To] = p.AddNode(w.p.Nodes[e.To])
		}
		e.From, e.To = 0, drawn[e.To]
		p.AddEdge(e)
	}
	return p
}
