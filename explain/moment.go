package explain

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/boyi-engine/boyi/explain/internal/picture"
)

// moment is one step of a search, with every row of its panels.
type moment struct {
	caption string
	panels  []picture.Panel
	// closeUp draws the nodes that the step touched.
	closeUp *picture.Picture
}

// replayer runs a search again as far as a step, or for step 0 to its end. To
// store every step's tables would take memory by the square of the steps.
type replayer func(ctx context.Context, step int) (moment, error)

// At returns the explanation of one moment: a step from 1 to Length, or 0 for
// the end. Its Panels have every row, its Summary is the step's caption, and
// its methods write that moment alone. Its own Length is 0. A step that the
// picture was cut before is drawn as a close-up. At may run the search again up
// to that step; if ctx ends first, the error is ctx's.
func (e *Explanation) At(ctx context.Context, step int) (*Explanation, error) {
	if step < 0 || step > e.length {
		return nil, refusef("this search has steps 1 to %d", e.length)
	}
	p, lines, m := e.picture, e.picture.Summary, moment{panels: e.picture.Panels}
	drawn := step <= len(p.Steps)
	if drawn && step > 0 {
		m.caption, m.panels = p.Steps[step-1].Caption, p.Steps[step-1].Panels
	}
	if e.replay != nil && (!drawn || slices.ContainsFunc(m.panels, func(p picture.Panel) bool { return p.More > 0 })) {
		var err error
		m, err = e.replay(ctx, step)
		if err = cmp.Or(ctx.Err(), err); err != nil {
			return nil, err
		}
	}
	if step > 0 {
		lines = []string{fmt.Sprintf("Step %d of %d. %s", step, e.length, m.caption)}
	}
	if !drawn {
		m.closeUp.Title, m.closeUp.Legend = p.Title, p.Legend
		m.closeUp.Cut = "The whole search is too large to draw from here on. This is a close-up of the step."
		p, step = m.closeUp, 0
	}
	still := newExplanation(p.Still(step, lines, m.panels))
	still.Steps, still.Length, still.Advice = []Step{{m.caption, still.Panels}}, 0, e.Advice
	return still, nil
}
