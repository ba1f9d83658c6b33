package train

import (
	"slices"

	"github.com/boyi-engine/boyi/eval/nnue"
	"github.com/boyi-engine/boyi/games"
)

// boardSymmetries returns, as maps of features, those of the seven ways to turn
// or mirror a board under which random games can be replayed to the same end.
func boardSymmetries(spec games.Spec, board games.Board, identity []uint32) (symmetries [][]uint32) {
	layout := nnue.LayoutOf(board)
	for way := 1; way < 8 && (way < 4 || board.Columns == board.Rows); way++ {
		image := make([]int, layout.Cells)
		for at := range image {
			x, y := at%board.Columns, at/board.Columns
			if way&1 != 0 {
				x = board.Columns - 1 - x
			}
			if way&2 != 0 {
				y = board.Rows - 1 - y
			}
			if way&4 != 0 {
				x, y = y, x
			}
			image[at] = y*board.Columns + x
		}
		if !keepsRules(spec, image) {
			continue
		}
		symmetry := slices.Clone(identity)
		for turn := range games.Player(2) {
			for at, to := range image {
				for piece := range games.Cell(layout.Pieces) {
					symmetry[layout.Feature(turn, at, piece+1)] = layout.Feature(turn, to, piece+1)
				}
			}
		}
		symmetries = append(symmetries, symmetry)
	}
	return symmetries
}

// keepsRules reports whether a twin can follow random games with each cell
// moved to its image.
func keepsRules(spec games.Spec, image []int) bool {
	// Enough for rare rules to turn up, yet quick on a large board.
	plies, random := 1<<24/(len(image)*len(image)+1<<12), newRandom(1)
	var cells, twinCells []games.Cell
	for played := 0; plies > 0 || played < 3; played++ {
		g, twin := spec.Start(), spec.Start()
		follows := func(ply int) bool {
			twinCells = twin.(games.Boarder).Cells(twinCells[:0])
			for at, cell := range cells {
				if twinCells[image[at]] != cell {
					return false
				}
			}
			return twin.Outcome() == g.Outcome() && games.TurnOf(twin, ply) == games.TurnOf(g, ply) && len(twin.Moves(nil)) == len(g.Moves(nil))
		}
		followed := wander(g, random, func(ply int) bool {
			plies--
			if cells = g.(games.Boarder).Cells(cells[:0]); ply == 0 {
				return follows(ply)
			}
			for _, m := range twin.Moves(nil) {
				if twin.Play(m); follows(ply) {
					return true
				}
				twin.Undo(m)
			}
			return false
		})
		if !followed {
			return false
		}
	}
	return true
}
