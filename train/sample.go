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
}

// read fills s from the position of r, in which it is mover's turn.
func (s *sample) read(r *reader, mover games.Player) {
	s.phase, s.mover = int32(r.Phase()), mover&1
	if s.views[0].cells = r.Cells(s.views[0].cells[:0]); len(s.views[0].cells) > 0 {
		return
	}
	last := uint32(r.shape.Features - 1)
	for i := range r.shape.Views {
		r.listed = r.Features(s.mover^games.Player(i), r.listed[:0])
		features := slices.Grow(s.views[i].features[:0], len(r.listed))[:len(r.listed)]
		for k, feature := range r.listed {
			features[k] = uint16(min(feature, last))
		}
		s.views[i].features = features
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
