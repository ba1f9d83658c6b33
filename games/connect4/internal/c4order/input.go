// Package c4order is a small neural network that orders the moves of 7×6
// Connect Four, so that the one with the cheapest proof comes first. It changes
// how fast a position is solved, never its value.
//
// Its weights come from games/connect4/internal/fitorder.
package c4order

// The board, whose cells are numbered column × Stride + row.
const (
	Columns = 7
	Stride  = 7
	Cells   = Columns * Stride
)

// The network adds one row of weights for each column of each of the board's
// planes, and one for the question, to get its hidden units. A move's rank is
// the product of those with the rows for its cell and its kind, plus a bias for
// each of the two.
const (
	Hidden = 64
	// Planes is the number of sets of cells in an input.
	Planes = 5
	// Roles is the side to move, times whether it tries to win or only to hold.
	Roles = 4
	// Stages is how many horizons are told apart.
	Stages = 14
	// MinHorizon is the least horizon at which the network repays its cost.
	MinHorizon = 10
	// Kinds is the number of kinds of move.
	Kinds = 32

	stoneRows    = Columns << Stride
	planeRows    = Columns << (Stride - 1)
	slacks       = 6
	questionRows = Roles * Stages * slacks
	// InputRows and OutputRows count the rows of weights.
	InputRows  = stoneRows + (Planes-1)*planeRows + questionRows
	OutputRows = Roles * (Cells + Kinds)
	// ActiveRows is how many input rows one position selects.
	ActiveRows = Planes*Columns + 1
)

// Input is a position and a question about it.
type Input struct {
	// Planes are the first player's stones with the cell above each column's
	// last stone; the first and the second player's threats; and the cells
	// where each would make a threat.
	Planes [Planes]uint64
	// Role is the side to move, plus 2 if it tries to win.
	Role int
	// Horizon is how many plies the question looks ahead, and Left how many
	// the game can last.
	Horizon, Left int
}

// Stage returns the class of the input's horizon.
func (in *Input) Stage() int { return min(in.Horizon/2, Stages-1) }

// Rows returns the input rows that are active.
func (in *Input) Rows() (rows [ActiveRows]uint16) {
	first, perColumn := 0, stoneRows/Columns
	for p, plane := range &in.Planes {
		for c := range Columns {
			rows[p*Columns+c] = uint16(first) + uint16(plane>>(c*Stride)%(1<<Stride))
			first += perColumn
		}
		perColumn = planeRows / Columns
	}
	rows[ActiveRows-1] = uint16(in.questionRow())
	return rows
}

func (in *Input) questionRow() int {
	slack := min((in.Left-in.Horizon+1)/3, slacks-1)
	return InputRows - questionRows + (in.Role*Stages+in.Stage())*slacks + slack
}

// Move returns the move to cell. The caller adds its kind, below Kinds, to KindRow.
func (in *Input) Move(cell int) Move {
	first := in.Role * (Cells + Kinds)
	return Move{CellRow: uint16(first + cell), KindRow: uint16(first + Cells)}
}
