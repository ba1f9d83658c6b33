package chess

import "github.com/boyi-engine/boyi/games"

// CannotWin reports that player's men cannot mate even with the opponent's help.
func (p *Position) CannotWin(player games.Player) bool {
	us := color(player)
	ours := p.side(us) &^ p.both(king)
	switch bishops := p.both(bishop); {
	case ours == 0:
		return true
	case ours&^bishops == 0:
		// Only a man that can neither take the bishop nor block it may hem the king in.
		oneColor := bishops&lightSquares == 0 || bishops&^lightSquares == 0
		return oneColor && p.both(pawn)|p.both(knight) == 0
	case ours == p.pieces(us, knight) && !ours.several():
		// A queen beside her cornered king could always take the knight.
		return p.side(us.other())&^p.both(king)&^p.both(queen) == 0
	}
	return false
}
