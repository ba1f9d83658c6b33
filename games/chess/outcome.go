package chess

import "github.com/boyi-engine/boyi/games"

// fiftyMoves is the halfmove clock at which a game is drawn.
const fiftyMoves = 100

// Outcome returns Loss for checkmate, and Draw for stalemate, a third
// occurrence, fifty moves without progress or insufficient material. Draws
// that a player could claim count as claimed.
func (p *Position) Outcome() games.Outcome {
	switch stuck := !p.canMove(); {
	case stuck && p.InCheck():
		return games.Loss
	case stuck || p.Drawn(0):
		return games.Draw
	default:
		return games.Ongoing
	}
}

// Ending names the rule that ends the game: "checkmate", "stalemate",
// "insufficient material", "fifty-move rule" or "threefold repetition". It
// returns "" while the game goes on.
func (p *Position) Ending() string {
	switch outcome := p.Outcome(); {
	case outcome == games.Ongoing:
		return ""
	case outcome == games.Loss:
		return "checkmate"
	case !p.canMove():
		return "stalemate"
	case p.insufficientMaterial():
		return "insufficient material"
	case p.clock >= fiftyMoves:
		return "fifty-move rule"
	default:
		return "threefold repetition"
	}
}

func (p *Position) canMove() bool {
	us := p.turn
	if p.checkers == 0 && (p.pieces(us, pawn)&^p.pinned).shifted(us.forward())&^p.occupied() != 0 {
		return true
	}
	return p.countMoves() > 0
}

func (p *Position) countMoves() uint8 {
	var list moveList
	return p.generate(&list, noisy|quiet, ^p.side(p.turn))
}

// Drawn reports a draw by repetition, the fifty-move rule or insufficient
// material, or that the position also stood within the last plies moves.
func (p *Position) Drawn(plies int) bool {
	if p.clock >= fiftyMoves {
		return p.checkers == 0 || p.canMove()
	}
	seen := false
	for back := 4; back <= int(p.reversible); back += 2 {
		if p.history[len(p.history)-back].key == p.key {
			if seen || back <= plies {
				return true
			}
			seen = true
		}
	}
	return p.both(pawn) == 0 && p.insufficientMaterial()
}

// insufficientMaterial reports that no series of moves can mate: the kings
// have at most one knight for company, or only bishops on one color.
func (p *Position) insufficientMaterial() bool {
	others, bishops := p.occupied()&^p.both(king), p.both(bishop)
	if others == bishops {
		return bishops&lightSquares == 0 || bishops&^lightSquares == 0
	}
	return others == p.both(knight) && !others.several()
}
