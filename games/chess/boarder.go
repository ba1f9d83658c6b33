package chess

import (
	"strings"

	"github.com/boyi-engine/boyi/games"
)

// chessboard lists the pieces in the order of their codes, from the white pawn's.
var chessboard = func() games.Board {
	b := games.Board{Columns: 8, Rows: 8, Surface: games.Checks, Colors: [2]games.Color{games.White, games.Black}, Facing: true}
	figures := [...]games.Figure{pawn: games.Pawn, games.Knight, games.Bishop, games.Rook, games.Queen, games.King}
	for pc := pawn.of(white); pc <= king.of(black); pc++ {
		figure := figures[pc.kind()]
		b.Pieces = append(b.Pieces, games.Piece{
			Name:   strings.ToLower(pc.color().String()) + " " + string(figure),
			Symbol: rune(pieceLetters[pc]), Owner: games.Player(pc.color()), Figure: figure,
		})
	}
	return b
}()

// cell returns the number of s among the cells, which begin at a8.
func (s square) cell() int { return int(s ^ 56) }

// Board implements [games.Boarder].
func (*Position) Board() games.Board { return chessboard }

// Cells implements [games.Boarder].
func (p *Position) Cells(buf []games.Cell) []games.Cell {
	var cells [64]games.Cell
	for rest := p.occupied(); rest != 0; rest &= rest - 1 {
		s := rest.first() & 63
		cells[s.cell()&63] = games.Cell(p.board[s] - 1)
	}
	return append(buf, cells[:]...)
}

// Touches implements [games.Boarder] with the two squares of the move's name.
func (p *Position) Touches(m games.Move, buf []int) []int {
	name := p.MoveText(m)
	named := func(at int) int { return squareAt(int(name[at]-'a'), int(name[at+1]-'1')).cell() }
	return append(buf, named(0), named(2))
}
