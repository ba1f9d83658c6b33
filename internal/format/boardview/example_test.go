package boardview_test

import (
	"fmt"

	"github.com/boyi-engine/boyi/games/chess"
	"github.com/boyi-engine/boyi/internal/format/boardview"
)

func ExampleGridOf() {
	setup, _ := chess.Spec().Setup("e4 f5 Qh5")
	grid, _ := boardview.GridOf(setup)
	for _, cell := range append(grid.Last, grid.Checked...) {
		fmt.Printf("%s %q\n", grid.CellName(cell), grid.Text(cell))
	}
	// Output:
	// d1 ""
	// h5 "Q"
	// e8 "k"
}
