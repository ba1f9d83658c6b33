// Package connect4 is Connect Four, on the usual 7×6 board and on other sizes.
//
// The rules are written once, for boards that fit in 64 bits. The same code for
// larger boards is generated from them.
package connect4

//go:generate go run ./internal/widen

import (
	"fmt"

	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/internal/format/board"
)

// The usual board, and the bounds on others.
const (
	Width   = 7
	Height  = 6
	MinSide = 4
	MaxSide = 16
	// MaxBits bounds width × (height + 1).
	MaxBits = 128
)

// Spec returns the game on the usual board. Its variants are "connect4:WxH".
func Spec() games.Spec {
	spec := specOf(Width, Height)
	spec.Name, spec.UCIVariant = "connect4", "cfour"
	return spec
}

// Sized returns the game on a board of this many columns and rows.
func Sized(width, height int) (games.Spec, error) {
	switch {
	case min(width, height) < MinSide || max(width, height) > MaxSide:
		return games.Spec{}, fmt.Errorf("connect4:%dx%d: each side must be from %d to %d", width, height, MinSide, MaxSide)
	case width*(height+1) > MaxBits:
		return games.Spec{}, fmt.Errorf("connect4:%dx%d is too large: width × (height + 1) must not exceed %d", width, height, MaxBits)
	case width == Width && height == Height:
		return Spec(), nil
	}
	return specOf(width, height), nil
}

func variant(parameters string) (games.Spec, error) {
	size, err := board.ParseSize(parameters, "WxH")
	if err != nil {
		return games.Spec{}, fmt.Errorf("connect4: %w", err)
	}
	return Sized(size[0], size[1])
}

func specOf(width, height int) games.Spec {
	size := grid{width, height}
	blank := constructor(size)
	return games.Spec{
		Name:  size.name(),
		About: fmt.Sprintf("Connect Four on %d columns and %d rows", width, height),
		Start: func() games.Game {
			p := blank()
			p.loadColumns("")
			return p
		},
		Parse:    func(text string) (games.Game, error) { return size.parse(blank(), text) },
		Variant:  variant,
		Variants: "WxH",
		UCIStyle: games.Drops,
	}
}

// constructor returns a source of positions, which are not yet set up.
func constructor(size grid) func() game {
	if size.width*size.stride() <= 64 {
		s := newShape(size)
		return func() game { return &position{shape: s} }
	}
	s := newShapeWide(size)
	return func() game { return &positionWide{shapeWide: s} }
}
