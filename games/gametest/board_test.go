package gametest_test

import (
	"strings"
	"testing"

	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/games/gametest"
)

// drawn is a race with a board, heaps, features and the like, all of them sound
// but for the one fault that it is given.
type drawn struct {
	race
	turn  games.Player
	fault string
}

// or returns right, or wrong if that is the game's fault.
func or[T any](g *drawn, fault string, right, wrong T) T {
	if g.fault == fault {
		return wrong
	}
	return right
}

func (g *drawn) Play(m games.Move)  { g.race.Play(m); g.turn ^= 1 }
func (g *drawn) Undo(m games.Move)  { g.race.Undo(m); g.turn ^= 1 }
func (g *drawn) Clone() games.Game  { return new(*g) }
func (g *drawn) Turn() games.Player { return g.turn }

func (g *drawn) Board() games.Board {
	return games.Board{
		Columns: or(g, "12 Cells on a Board of 4×4", 3, 4), Rows: or(g, "each must be 1 to 64", 4, 0),
		Pieces:  or(g, "the Board has 0 Pieces", []games.Piece{{Name: "coin", Symbol: or(g, "no Symbol", 'o', 0)}}, nil),
		Surface: or(g, "unknown Shape or Surface", games.Felt, "lawn"), Colors: [2]games.Color{or(g, "Colors are white and white", games.Red, games.White)},
		Facing: or(g, "Board must return the same", false, g.coins < 5), Gaps: or(g, "is a gap", nil, []int{2}),
		Links: or(g, "a cell that it lacks", nil, [][2]int{{0, 12}}),
	}
}

func (g *drawn) Cells(buf []games.Cell) []games.Cell {
	buf = or(g, "Cells does not append", buf, nil)
	for cell := range 12 {
		buf = append(buf, games.Cell(min(max(g.coins-cell, 0), 1)))
	}
	return buf
}

func (g *drawn) Touches(m games.Move, buf []int) []int {
	return append(buf, g.coins-int(m)+or(g, "not all on the board", 0, 1))
}

func (g *drawn) HeapRules() games.HeapRules {
	return games.HeapRules{Splits: g.fault == "leaves other Heaps", Notation: or(g, "does not read back", "{taken}", "{heap}-{taken}")}
}

func (g *drawn) Heaps(buf []int) []int { return append(buf, []int{g.coins}[:min(g.coins, 1)]...) }
func (g *drawn) Takes(m games.Move) (heap, coins int) {
	return or(g, "Heaps do not allow", g.coins, 99), int(m)
}

func (g *drawn) FeatureCount() int {
	return or(g, "FeatureCount must return the same", or(g, "Features lists 12", 13, 12), 13+g.coins/12)
}
func (g *drawn) Features(buf []uint32) []uint32 { return append(buf, uint32(g.coins)) }

func (g *drawn) FeaturesFor(_ games.Player, buf []uint32) []uint32 {
	return or(g, "are not its Features", g.Features(buf), buf)
}

func (g *drawn) FeatureChanges(m games.Move, changes *[2]games.FeatureChange) {
	changes[0].Refresh = true
	changes[1].Added, changes[1].Removed = []uint32{uint32(g.coins) - uint32(m)}, or(g, "player 2's features", g.Features(nil), nil)
}

func (g *drawn) Symmetries() [][]uint32 {
	return or(g, "features once", nil, [][]uint32{make([]uint32, 13)})
}
func (g *drawn) PhaseCount() int         { return or(g, "the Phase is 2", 3, 2) }
func (g *drawn) Phase() int              { return g.coins / 6 }
func (g *drawn) Victim(games.Move) uint8 { return or[uint8](g, "the Victim of", 63, 64) }

func (g *drawn) Exposures(moves []games.Move, exposures []uint8) {
	for i := range moves {
		exposures[i] = or[uint8](g, "the exposure of", 63, 64)
	}
}

func (g *drawn) CannotWin(games.Player) bool { return g.fault == "CannotWin said otherwise" }

func (g *drawn) AdjustScore(s games.Score) games.Score {
	return or(g, "AdjustScore turns", s, games.Won)
}

func (g *drawn) SearchParameters() map[string]int {
	return or(g, "does not list", nil, map[string]int{"Luck": 1})
}

func (g *drawn) Rank(_ []games.Move, ranks []int32) { clear(ranks) }
func (g *drawn) RankFor(_ games.Score, _ []games.Move, ranks []int32) {
	clear(or(g, "RankFor of 1 is unset", ranks, nil))
}

func TestFaultyBoardsAndFeatures(t *testing.T) {
	for _, fault := range []string{
		"", "12 Cells on a Board of 4×4", "each must be 1 to 64", "the Board has 0 Pieces", "no Symbol", "unknown Shape or Surface",
		"Colors are white and white", "Board must return the same", "is a gap", "a cell that it lacks", "Cells does not append",
		"not all on the board", "leaves other Heaps", "does not read back", "Heaps do not allow",
		"FeatureCount must return the same", "Features lists 12", "are not its Features", "player 2's features", "features once",
		"the Phase is 2", "the Victim of", "the exposure of", "CannotWin said otherwise", "AdjustScore turns", "does not list", "RankFor of 1 is unset",
	} {
		spec := games.Spec{Name: "drawn", Start: func() games.Game { return &drawn{race: race{12}, fault: fault} }}
		if err := gametest.Check(spec, gametest.Options{}); (err == nil) != (fault == "") || err != nil && !strings.Contains(err.Error(), fault) {
			t.Errorf("want %q, got %v", fault, err)
		}
	}
}

type (
	ownMethods   struct{ flawed }
	justFeatures struct{ flawed }
	intFeatures  struct{ flawed }
	untouchable  struct{ flawed }
)

func (*ownMethods) Board() [9]int                        { return [9]int{} }
func (*ownMethods) Cells() int                           { return 9 }
func (*ownMethods) Phase() int                           { return 0 }
func (*ownMethods) Features(func(int, float64)) bool     { return false }
func (*justFeatures) FeatureCount() int                  { return 1 }
func (*justFeatures) Features(buf []uint32) []uint32     { return buf }
func (*intFeatures) FeatureCount() int                   { return 1 }
func (*intFeatures) Features(buf []int) []int            { return buf }
func (*untouchable) Board() games.Board                  { return games.Board{} }
func (*untouchable) Cells(buf []games.Cell) []games.Cell { return buf }

func TestEverydayNamesAloneShowNoIntent(t *testing.T) {
	for _, spec := range []games.Spec{specOf[ownMethods](), specOf[justFeatures]()} {
		if err := gametest.Check(spec, gametest.Options{}); err != nil {
			t.Error(err)
		}
	}
	for cause, spec := range map[string]games.Spec{"needs Features([]uint32) []uint32": specOf[intFeatures](), "lacks Touches": specOf[untouchable]()} {
		if err := gametest.Check(spec, gametest.Options{}); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("want %q, got %v", cause, err)
		}
	}
}
