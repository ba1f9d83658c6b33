package chess

import "github.com/boyi-engine/boyi/games"

const (
	// fullPhase is the weight of all pieces at the start: 1 for a minor piece,
	// 2 for a rook, 4 for a queen.
	fullPhase = 24
	// fullScale is the scale of an ending with no tendency to a draw.
	fullScale = 64
	// fadePlies is over how many plies past keyedClock a lead would fade away.
	fadePlies = 64
	// blendUnit is what blend's shares are out of.
	blendUnit = fullPhase * fullScale * fadePlies
)

// officers returns the pieces of c other than pawns and the king.
func (p *Position) officers(c color) bitboard {
	return p.side(c) ^ p.pieces(c, pawn) ^ p.pieces(c, king)
}

// blend returns the shares that the middlegame and the endgame part of worth,
// which is for White, have in the evaluation.
func (p *Position) blend(worth pair) (middle, end int) {
	phase := min((p.both(knight)|p.both(bishop)).count()+2*p.both(rook).count()+4*p.both(queen).count(), fullPhase)
	middle, end = phase*fullScale, (fullPhase-phase)*fullScale
	if phase <= fullPhase/2 {
		leader := white
		if worth.end() < 0 {
			leader = black
		}
		// Flipping the colors must not change the size of the result.
		if worth.end() != 0 {
			scale := p.winnability(leader)
			middle, end = phase*scale, (fullPhase-phase)*scale
		}
	}
	fade := p.fade()
	return middle * fade, end * fade
}

// fade shrinks a lead, from fadePlies down, as the fifty-move rule nears. It
// reads the clock only where Key does.
func (p *Position) fade() int {
	return fadePlies - int(min(max(p.clock, keyedClock), fiftyMoves)-keyedClock)
}

// strength returns the worth of the officers of c, in pawns.
func (p *Position) strength(c color) int {
	return 3*(p.pieces(c, knight)|p.pieces(c, bishop)).count() + 5*p.pieces(c, rook).count() + 9*p.pieces(c, queen).count()
}

// winnability returns how much of its lead, out of fullScale, us can hope to
// turn into a win.
func (p *Position) winnability(us color) int {
	them := us.other()
	pawns, own, others := p.pieces(us, pawn), p.strength(us), p.strength(them)
	switch bishops := p.both(bishop); {
	case pawns == 0 && !p.canForceMate(us):
		return 1
	case pawns == 0 && own-others <= 3:
		return fullScale / 6
	case pawns == 0:
		return fullScale
	case own <= 3 && p.cornerHolds(us):
		return 1
	case own == others && !pawns.several() && own > 0:
		return fullScale * 9 / 16
	case p.pieces(us, bishop).count() == 1 && bishops.count() == 2 && (bishops&lightSquares).count() == 1:
		if own == 3 && others == 3 {
			return min(18+4*pawns.count(), fullScale)
		}
		return min(42+3*pawns.count(), fullScale)
	case own == 0:
		return fullScale
	default:
		return min(44+5*pawns.count()+2*max(own-others, 0), fullScale)
	}
}

// canForceMate reports whether the officers of us can mate a bare king unaided.
func (p *Position) canForceMate(us color) bool {
	knights, bishops := p.pieces(us, knight), p.pieces(us, bishop)
	return p.pieces(us, rook)|p.pieces(us, queen) != 0 ||
		bishops != 0 && knights != 0 ||
		bishops&lightSquares != 0 && bishops&^lightSquares != 0 ||
		knights.count() > 2
}

// cornerHolds reports that all pawns of us head for a corner where the other
// king sits, and that us has no piece that could drive it out.
func (p *Position) cornerHolds(us color) bool {
	pawns := p.pieces(us, pawn)
	if pawns&^fileA != 0 && pawns&^fileH != 0 {
		return false
	}
	corner := squareAt(pawns.first().file(), 7).seenBy(us)
	return p.officers(us) == p.pieces(us, bishop)&^corner.shade() && corner.distance(p.kingOf(us.other())) <= 1
}

// hunter returns the side that only has to drive the other king into a mate:
// it faces a bare king, or has a queen against one lesser piece.
func (p *Position) hunter() (color, bool) {
	if p.pieces(white, pawn) != 0 && p.pieces(black, pawn) != 0 {
		return white, false
	}
	for us := range color(2) {
		them := us.other()
		helpers := p.side(them) ^ p.pieces(them, king)
		outgunned := p.pieces(us, queen) != 0 && !helpers.several() && p.pieces(them, pawn)|p.pieces(them, queen) == 0
		if outgunned || helpers == 0 && p.canForceMate(us) {
			return us, true
		}
	}
	return white, false
}

// hunt returns the worth of the position to the hunter: its material, and its
// progress in cornering the other king and closing in on it.
func (p *Position) hunt(us color) int {
	// Enough that trading down to a sure mate looks like progress.
	const sureWin = 700
	them := us.other()
	own, prey := p.kingOf(us), p.kingOf(them)
	worth := sureWin + 130*(p.strength(us)-p.strength(them))
	for rest := p.pieces(us, pawn); rest != 0; rest &= rest - 1 {
		worth += 100 + 20*rest.first().seenBy(us).rank()
	}
	worth += 8 * (14 - abs(own.file()-prey.file()) - abs(own.rank()-prey.rank()))
	if bishops := p.pieces(us, bishop); p.strength(us) == 6 && bishops.count() == 1 {
		// Bishop and knight mate only in a corner of the bishop's color.
		if bishops&lightSquares != 0 {
			prey = prey.seenBy(black)
		}
		worth += 40 * abs(7-prey.file()-prey.rank())
	} else {
		worth += 20 * (6 - inward(prey.file()) - inward(prey.rank()))
	}
	return worth * p.fade() / fadePlies
}

// AdjustScore implements [games.ScoreAdjuster], with what self-play meets too
// seldom to teach: stalemate, mop-up, and leads that cannot be won with.
func (p *Position) AdjustScore(score games.Score) games.Score {
	leader := p.turn
	if score < 0 {
		leader = leader.other()
	}
	pawns := p.pieces(leader, pawn)
	switch winner, mopping := p.hunter(); {
	case !p.canMove():
		return 0
	case mopping:
		return games.Score(p.hunt(winner) * winner.sign() * p.turn.sign())
	case pawns == 0 && !p.canForceMate(leader):
		score /= 32
	case pawns == 0 && p.strength(leader)-p.strength(leader.other()) <= 3:
		score /= 4
	case pawns != 0 && p.cornerHolds(leader):
		score /= 32
	}
	return score * games.Score(p.fade()) / fadePlies
}
