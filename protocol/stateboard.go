package protocol

import (
	"cmp"
	"slices"

	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/internal/format/boardview"
)

// maxListedHeaps bounds the answer to "state": there can be millions.
const maxListedHeaps = 1000

// boardState is a [games.Board] and what stands on it. Its lists are never null.
type boardState struct {
	Columns     int            `json:"columns"`
	Rows        int            `json:"rows"`
	Hexagons    bool           `json:"hexagons"`
	Surface     games.Surface  `json:"surface"`
	Facing      bool           `json:"facing"`
	Borders     bool           `json:"borders"`
	Colors      [2]games.Color `json:"colors"`
	Pieces      []pieceState   `json:"pieces"`
	ColumnNames []string       `json:"columnNames"`
	RowNames    []string       `json:"rowNames"`
	Names       []string       `json:"names"`
	Gaps        []int          `json:"gaps"`
	Links       [][2]int       `json:"links"`

	Cells   []int `json:"cells"`
	Before  []int `json:"before"`
	Last    []int `json:"last"`
	Winning []int `json:"winning"`
	Checked []int `json:"checked"`
	// Touches and Leaves have an entry for each listed move: the cells touched,
	// and what the last of them holds afterwards.
	Touches [][]int `json:"touches"`
	Leaves  []int   `json:"leaves"`
}

type pieceState struct {
	Name   string       `json:"name"`
	Symbol string       `json:"symbol"`
	Owner  games.Player `json:"owner"`
	Figure games.Figure `json:"figure"`
	Count  int          `json:"count"`
}

// boardOf returns nil for a game without a board.
func boardOf(setup games.Setup, listed []games.Move) *boardState {
	grid, ok := boardview.GridOf(setup)
	if !ok {
		return nil
	}
	b := &boardState{
		Columns: grid.Columns, Rows: grid.Rows, Hexagons: grid.Shape == games.Hexagons, Surface: cmp.Or(grid.Surface, games.Tiles),
		Facing: grid.Facing, Borders: grid.Borders, Colors: [2]games.Color{grid.Color(games.First), grid.Color(games.Second)},
		Pieces: mapped(grid.Pieces, func(p games.Piece) pieceState {
			return pieceState{p.Name, string(p.Symbol), p.Owner, cmp.Or(p.Figure, games.Disc), p.Count}
		}),
		ColumnNames: []string{}, RowNames: []string{}, Names: numbered(len(grid.Cells), grid.CellName),
		Gaps: []int{}, Links: listOf(grid.Links), Cells: mapped(grid.Cells, cellNumber), Before: mapped(grid.Before, cellNumber),
		Last: listOf(grid.Last), Winning: listOf(grid.Winning), Checked: listOf(grid.Checked),
	}
	if grid.Names == nil {
		b.ColumnNames, b.RowNames = numbered(grid.Columns, grid.ColumnName), numbered(grid.Rows, grid.RowName)
	}
	for cell := range grid.Cells {
		if grid.IsGap(cell) {
			b.Gaps = append(b.Gaps, cell)
		}
	}
	b.addMoves(setup.Game, listed)
	return b
}

func (b *boardState) addMoves(game games.Game, listed []games.Move) {
	boarder := game.(games.Boarder)
	b.Touches, b.Leaves = make([][]int, len(listed)), make([]int, len(listed))
	var after []games.Cell
	for i, m := range listed {
		touches := boarder.Touches(m, []int{})
		game.Play(m)
		after = boarder.Cells(after[:0])
		game.Undo(m)
		b.Touches[i] = touches
		if n := len(touches); n > 0 && uint(touches[n-1]) < uint(len(after)) {
			b.Leaves[i] = cellNumber(after[touches[n-1]])
		}
	}
}

// heapsState gives the heaps at the start and the moves since, so that a
// front-end can keep each heap in its place.
type heapsState struct {
	Splits   bool   `json:"splits"`
	Notation string `json:"notation"`
	Start    []int  `json:"start"`
	// Count is the number of heaps now.
	Count int `json:"count"`
	// Played has the heap and the coins taken for each move of the history, and
	// Takes for each listed move.
	Played [][2]int `json:"played"`
	Takes  [][2]int `json:"takes"`
}

// heapsOf returns nil for a game without heaps.
func heapsOf(setup games.Setup, listed []games.Move) *heapsState {
	if _, ok := setup.Game.(games.Heaper); !ok {
		return nil
	}
	game := setup.Game.Clone()
	heaper := game.(games.Heaper)
	takes := func(m games.Move) [2]int {
		heap, coins := heaper.Takes(m)
		return [2]int{heap, coins}
	}
	h := &heapsState{
		Splits: heaper.HeapRules().Splits, Notation: heaper.HeapRules().Notation, Count: len(heaper.Heaps(nil)),
		Takes: mapped(listed, takes), Played: make([][2]int, len(setup.Moves)),
	}
	for i, m := range slices.Backward(setup.Moves) {
		game.Undo(m)
		h.Played[i] = takes(m)
	}
	start := heaper.Heaps([]int{})
	h.Start = start[:min(len(start), maxListedHeaps)]
	return h
}

// cellNumber keeps JSON from writing a list of cells as bytes.
func cellNumber(c games.Cell) int { return int(c) }

func listOf[T any](items []T) []T { return append([]T{}, items...) }

func mapped[T, U any](items []T, f func(T) U) []U {
	return numbered(len(items), func(i int) U { return f(items[i]) })
}

func numbered[T any](count int, f func(int) T) []T {
	items := make([]T, count)
	for i := range items {
		items[i] = f(i)
	}
	return items
}
