package explain

import (
	"strconv"
	"strings"
	"unicode"

	"github.com/boyi-engine/boyi/explain/internal/picture"
	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/internal/format/boardview"
)

// maxBoardSide is the most rows or columns of a board that is drawn as one.
const maxBoardSide = 32

// positionNode returns a node that shows g's position: as a board if it has one
// or its text is rows as in FEN, and by name if it has no text.
func positionNode(g games.Game, name string, maxMoves bool) picture.Node {
	node := picture.Node{Label: games.FormatPosition(g, games.Plain), Role: "MAX"}
	if !maxMoves {
		node.Role, node.Round = "MIN", true
	}
	first, rest, _ := strings.Cut(node.Label, " ")
	if grid, ok := boardview.GridOf(games.Setup{Game: g}); ok && max(grid.Columns, grid.Rows) <= maxBoardSide {
		node.Board, node.Hexagons = cellTexts(grid), grid.Shape == games.Hexagons
	} else {
		node.Board = gridOf(first, fenCells)
	}
	switch {
	case node.Label == "":
		node.Label = name
	case rest == "p1" || rest == "p2":
		node.Label = first // the role says who moves
	}
	return node
}

func cellTexts(grid boardview.Grid) [][]string {
	rows := make([][]string, grid.Rows)
	for cell := range grid.Cells {
		rows[cell/grid.Columns] = append(rows[cell/grid.Columns], grid.Text(cell))
	}
	return rows
}

// stateNode returns a node that shows a puzzle's state: as a board if its text
// is rows of numbers, as in "2,8,3/1,6,4/7,0,5".
func stateNode(text string) picture.Node {
	return picture.Node{Label: text, Board: gridOf(text, tileCells)}
}

// gridOf returns the cells of rows that slashes divide, or nil if they make no
// rectangle.
func gridOf(text string, cellsOf func(row string) []string) (grid [][]string) {
	rows := strings.Split(text, "/")
	if len(rows) < 2 || len(rows) > maxBoardSide {
		return nil
	}
	for _, row := range rows {
		grid = append(grid, cellsOf(row))
		if n := len(grid[len(grid)-1]); n == 0 || n > maxBoardSide || n != len(grid[0]) {
			return nil
		}
	}
	return grid
}

func fenCells(row string) (cells []string) {
	empty := 0
	for _, r := range row + "/" {
		switch {
		case '0' <= r && r <= '9' && empty <= maxBoardSide:
			empty = 10*empty + int(r-'0')
		case r == '/' || unicode.IsLetter(r):
			cells = append(append(cells, make([]string, empty)...), string(r))
			empty = 0
		default:
			return nil
		}
	}
	return cells[:len(cells)-1]
}

func tileCells(row string) []string {
	cells := strings.Split(row, ",")
	for i, cell := range cells {
		if tile, err := strconv.ParseUint(cell, 10, 16); err != nil {
			return nil
		} else if tile == 0 {
			cells[i] = ""
		}
	}
	return cells
}
