package gametest

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/internal/format/board"
	"github.com/boyi-engine/boyi/internal/format/boardview"
)

// appended calls a method that appends, and checks that it does.
func appended[T comparable](method string, list func([]T) []T) ([]T, error) {
	items := list(nil)
	if again := list(make([]T, 1, len(items)+2)); len(again) == 0 || !slices.Equal(again[1:], items) {
		return nil, fmt.Errorf("%s does not append to its buffer, or not the same each time", method)
	}
	return items, nil
}

// unchanged checks that what a method returns is the same in every position.
func (c *checker) unchanged(method string, value any) (first bool, err error) {
	before, seen := c.constants[method]
	if !seen {
		c.constants[method] = value
	} else if !reflect.DeepEqual(before, value) {
		err = fmt.Errorf("%s must return the same in every position", method)
	}
	return !seen, err
}

func (c *checker) checkBoarder(now snapshot) error {
	b, ok := c.game.(games.Boarder)
	if !ok {
		return nil
	}
	cells, err := appended("Cells", b.Cells)
	if err != nil {
		return err
	}
	grid := boardview.Grid{Board: b.Board(), Cells: cells}
	first, err := c.unchanged("Board", grid.Board)
	if err = errors.Join(err, grid.Check()); err == nil && first {
		err = checkLooks(grid.Board)
	}
	if err != nil {
		return err
	}
	for cell, holds := range cells {
		if holds != games.Empty && grid.IsGap(cell) {
			return fmt.Errorf("cell %d is a gap, but Cells has a piece on it", cell)
		}
	}
	for _, m := range c.sample(now.moves) {
		touches, err := appended("Touches", func(buf []int) []int { return b.Touches(m, buf) })
		if err != nil {
			return err
		}
		if slices.ContainsFunc(touches, func(cell int) bool { return cell < 0 || cell >= len(cells) || grid.IsGap(cell) }) {
			return fmt.Errorf("%s Touches %v, which is not all on the board", c.name(m), touches)
		}
	}
	if l, ok := c.game.(games.LineMaker); ok {
		for _, name := range l.WinningCells() {
			if _, err := board.ParseSquare(name, grid.Columns, grid.Rows); err != nil {
				return fmt.Errorf("WinningCells names %q: %w", name, err)
			}
		}
	}
	return nil
}

var (
	surfaces = []games.Surface{"", games.Tiles, games.Checks, games.Lines, games.Felt, games.Rack, games.Pits}
	colors   = []games.Color{games.Black, games.White, games.Red, games.Yellow, games.Blue, games.Orange}
	figures  = []games.Figure{
		"", games.Disc, games.Cross, games.Ring, games.Letter, games.Pawn, games.Knight, games.Bishop, games.Rook, games.Queen, games.King,
	}
)

// checkLooks finds what would make a board unreadable.
func checkLooks(b games.Board) error {
	first, second := b.Color(games.First), b.Color(games.Second)
	named := slices.Clone(b.Gaps)
	for _, link := range b.Links {
		named = append(named, link[:]...)
	}
	switch {
	case b.Shape > games.Hexagons || !slices.Contains(surfaces, b.Surface):
		return errors.New("the Board has an unknown Shape or Surface")
	case !slices.Contains(colors, first) || !slices.Contains(colors, second) || first == second:
		return fmt.Errorf("the Board's Colors are %s and %s, not two of %v", first, second, colors)
	case slices.ContainsFunc(named, func(cell int) bool { return cell < 0 || cell >= b.Columns*b.Rows }):
		return errors.New("the Board's Gaps or Links name a cell that it lacks")
	}
	for i, p := range b.Pieces {
		switch {
		case p.Name == "" || !slices.Contains(figures, p.Figure):
			return fmt.Errorf("the Board's Pieces[%d] has no Name, or an unknown Figure", i)
		case p.Count > 0:
		case !unicode.IsGraphic(p.Symbol) || unicode.IsSpace(p.Symbol):
			return fmt.Errorf("the %s has no Symbol that can be seen", p.Name)
		case slices.ContainsFunc(b.Pieces[:i], func(other games.Piece) bool { return other.Symbol == p.Symbol && other.Count == 0 }):
			return fmt.Errorf("two Pieces have the Symbol %q", p.Symbol)
		}
	}
	return nil
}

func (c *checker) checkHeaper(now snapshot) error {
	h, ok := c.game.(games.Heaper)
	if !ok {
		return nil
	}
	rules := h.HeapRules()
	heaps, err := appended("Heaps", h.Heaps)
	if _, changed := c.unchanged("HeapRules", rules); err != nil || changed != nil {
		return errors.Join(err, changed)
	}
	for _, m := range c.sample(now.moves) {
		heap, coins := h.Takes(m)
		name, want, at := c.name(m), slices.Clone(heaps), slices.Index(heaps, heap)
		if at < 0 || coins < 1 || coins > heap {
			return fmt.Errorf("%s Takes %d from %d, which the Heaps do not allow", name, coins, heap)
		}
		if want[at] -= coins; rules.Splits {
			want = append(want, coins)
		}
		want = slices.DeleteFunc(want, func(size int) bool { return size == 0 })
		c.game.Play(m)
		got := h.Heaps(nil)
		c.game.Undo(m)
		if !slices.Equal(sorted(got), sorted(want)) {
			return fmt.Errorf("%s Takes %d from %d, but leaves other Heaps", name, coins, heap)
		}
		spelt := strings.NewReplacer("{heap}", strconv.Itoa(heap), "{taken}", strconv.Itoa(coins), "{left}", strconv.Itoa(heap-coins)).Replace(rules.Notation)
		if read, err := games.ParseMove(c.game, spelt); err != nil || read != m {
			return fmt.Errorf("the HeapRules spell %s as %q, which does not read back", name, spelt)
		}
	}
	return nil
}
