package train

import (
	"slices"

	"github.com/boyi-engine/boyi/eval/nnue"
	"github.com/boyi-engine/boyi/games"
)

// sample is a position and what it is worth.
type sample struct {
	// views holds the mover's and, in a network with two, the other side's.
	views [2]view
	phase int32
	mover games.Player
	// target is the share of a point that the mover can expect.
	target float32
}

// view is what one player sees: features, or the cells of a game that is learned
// from its board, which are quicker to compare.
type view struct {
	features []uint16
	cells    []games.Cell
	// change, unless nil, stands in for features: it leads here from what the same
	// player saw in the sample before.
	change *games.FeatureChange
}

// read fills s from the position of r, in which it is mover's turn. changes, unless
// nil, lead there from the sample before.
func (s *sample) read(r *reader, mover games.Player, changes *[2]games.FeatureChange) {
	s.phase, s.mover = int32(r.Phase()), mover&1
	if s.views[0].cells = r.Cells(s.views[0].cells[:0]); len(s.views[0].cells) > 0 {
		return
	}
	last := uint32(r.shape.Features - 1)
	for i := range r.shape.Views {
		v, player := &s.views[i], s.mover^games.Player(i)
		if v.change = nil; changes != nil && !changes[player].Refresh {
			v.change = &changes[player]
			continue
		}
		r.listed = r.Features(player, r.listed[:0])
		v.features = slices.Grow(v.features[:0], len(r.listed))[:len(r.listed)]
		for k, feature := range r.listed {
			v.features[k] = uint16(min(feature, last))
		}
	}
}

// become makes v what next shows.
func (v *view) become(next *view) {
	if next.change == nil {
		v.features, v.cells = append(v.features[:0], next.features...), append(v.cells[:0], next.cells...)
		return
	}
	for _, feature := range next.change.Added {
		v.features = append(v.features, uint16(feature))
	}
	for _, feature := range next.change.Removed {
		if at, last := slices.Index(v.features, uint16(feature)), len(v.features)-1; at >= 0 {
			v.features[at], v.features = v.features[last], v.features[:last]
		}
	}
}

// reader turns one game's positions into samples.
type reader struct {
	nnue.Reader
	shape  nnue.Shape
	listed []uint32
}

// differ compares views.
type differ struct {
	layout nnue.BoardLayout
	change games.FeatureChange
	// held counts each feature during a comparison, and is 0 otherwise.
	held *[games.MaxFeatures]int32
}

// difference returns the features that only after has, and those that only
// before has. Either may be the zero view, which has none.
func (d *differ) difference(player games.Player, before, after *view) (came, went []uint32) {
	c := &d.change
	if after.change != nil {
		c.Added, c.Removed = append(c.Added[:0], after.change.Added...), append(c.Removed[:0], after.change.Removed...)
		return c.Added, c.Removed
	}
	if d.layout.Cells > 0 {
		d.layout.Compare(player, before.cells, after.cells, c)
		return c.Added, c.Removed
	}
	c.Added, c.Removed = slices.Grow(c.Added[:0], len(after.features)), slices.Grow(c.Removed[:0], len(before.features))
	held, came, went := d.held, c.Added[:len(after.features)], c.Removed[:len(before.features)]
	for _, feature := range before.features {
		held[feature]++
	}
	// These loops have no branches, since none could be predicted.
	arrivals, departures := 0, 0
	for _, feature := range after.features {
		left := held[feature] - 1
		came[arrivals], held[feature] = uint32(feature), left&^(left>>31)
		arrivals -= int(left >> 31)
	}
	for _, feature := range before.features {
		left := held[feature] - 1
		went[departures], held[feature] = uint32(feature), left&^(left>>31)
		departures += 1 + int(left>>31)
	}
	return came[:arrivals], went[:departures]
}
