package nnue

import (
	"errors"
	"fmt"
	"slices"

	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/internal/searchkit/mix"
)

// ErrNoFeatures is the cause when a game gives a network nothing to look at.
var ErrNoFeatures = errors.New("a network needs a board (games.Boarder) or features (games.Featurer)")

// identity ties a network to its game.
type identity struct {
	game string
	// fingerprint is a hash of the features after each first move. It tells
	// when a game has kept its name but changed their meaning.
	fingerprint uint64
}

// Inputs is how one game's positions feed a network. It is safe for concurrent use.
type Inputs struct {
	identity
	shape  Shape
	layout BoardLayout
	// repeats is set if a first move's position lists a feature over manyRepeats times.
	repeats bool
}

// The error of rounding a weight grows with the times that its feature is listed.
// So a game that lists one many times gets maxFineBits more, and accumulators that
// hold ±64 in place of ±128. With more bits, those of a crowded board would overflow.
const manyRepeats, maxFineBits = 4, 1

func (in *Inputs) fineBits() int {
	if in.repeats {
		return maxFineBits
	}
	return 0
}

// InputsOf returns the inputs of spec's game, or an error that names what it lacks.
func InputsOf(spec games.Spec) (*Inputs, error) {
	spec = spec.Learned()
	g := spec.Start()
	var r Reader
	if !r.Attach(g) {
		return nil, fmt.Errorf("%s: %w", spec.Name, ErrNoFeatures)
	}
	in := &Inputs{identity: identity{game: spec.Name}, shape: r.shape, layout: r.layout}
	if err := in.Shape(Block).Check(); err != nil {
		return nil, fmt.Errorf("%s: %w", spec.Name, err)
	}
	// Sums do not depend on the order of moves or of features.
	var features []uint32
	for _, m := range g.Moves(nil) {
		g.Play(m)
		var sum uint64
		features = r.Features(games.TurnOf(g, 1), features[:0])
		slices.Sort(features)
		for i, feature := range features {
			sum += mix.Hash(uint64(feature) + 1)
			in.repeats = in.repeats || i >= manyRepeats && features[i-manyRepeats] == feature
		}
		in.fingerprint += mix.Hash(sum)
		g.Undo(m)
	}
	return in, nil
}

// Shape returns that of the game's networks with this many hidden units.
func (in *Inputs) Shape(hidden int) Shape {
	s := in.shape
	s.Hidden = hidden
	return s
}

// Reader lists the features of one game as it is played. The zero value is
// ready for Attach. It is not safe for concurrent use.
type Reader struct {
	shape    Shape
	featurer games.Featurer
	updater  games.FeatureUpdater
	phaser   games.Phaser
	orderer  games.MoveFeaturer
	// boarder is set only if there is no featurer.
	boarder games.Boarder
	layout  BoardLayout
	cells   []games.Cell
}

// Attach turns r to g, and reports whether g has features or a board.
func (r *Reader) Attach(g games.Game) bool {
	*r = Reader{shape: Shape{Views: 1, Phases: 1}, cells: r.cells}
	if r.phaser, _ = g.(games.Phaser); r.phaser != nil {
		r.shape.Phases = r.phaser.PhaseCount()
	}
	if r.orderer, _ = g.(games.MoveFeaturer); r.orderer != nil {
		r.shape.MoveFeatures = r.orderer.MoveFeatureCount()
	}
	if r.updater, _ = g.(games.FeatureUpdater); r.updater != nil {
		r.shape.Views = 2
	}
	if r.featurer, _ = g.(games.Featurer); r.featurer != nil {
		r.shape.Features = r.featurer.FeatureCount()
	} else if r.boarder, _ = g.(games.Boarder); r.boarder != nil {
		r.layout = LayoutOf(r.boarder.Board())
		r.shape.Features = 2 * r.layout.perTurn()
	}
	return r.featurer != nil || r.boarder != nil
}

// feeds turns r to g, and reports whether g's features fit n.
func (r *Reader) feeds(n *Network, g games.Game) bool {
	fed := r.Attach(g)
	r.shape.Hidden = n.shape.Hidden
	return fed && r.shape == n.shape
}

// Features appends to buf those that player sees. With one view, player must be
// the side to move.
func (r *Reader) Features(player games.Player, buf []uint32) []uint32 {
	switch {
	case r.updater != nil:
		return r.updater.FeaturesFor(player, buf)
	case r.featurer != nil:
		return r.featurer.Features(buf)
	}
	var all games.FeatureChange
	r.cells = r.Cells(r.cells[:0])
	r.layout.Compare(player, nil, r.cells, &all)
	return append(buf, all.Added...)
}

// Cells appends to the empty buf the board of a game that is learned from it,
// padded for [BoardLayout.Compare]. For any other game it appends nothing.
func (r *Reader) Cells(buf []games.Cell) []games.Cell {
	if r.boarder != nil {
		for buf = r.boarder.Cells(buf); len(buf)%cellsPerWord != 0; {
			buf = append(buf, games.Empty)
		}
	}
	return buf
}

// Layout returns that of the board which the game is learned from, or else the zero value.
func (in *Inputs) Layout() BoardLayout { return in.layout }

// Phase returns the set of output weights that the position uses.
func (r *Reader) Phase() int {
	if r.phaser == nil {
		return 0
	}
	return min(max(r.phaser.Phase(), 0), r.shape.Phases-1)
}
