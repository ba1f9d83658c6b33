package chess

import "github.com/boyi-engine/boyi/games"

// fadePlies is over how many plies past keyedClock a lead would fade away.
const fadePlies = 64

// AdjustScore implements [games.ScoreAdjuster], with what self-play meets too
// seldom to teach: stalemate, mop-up, and leads that cannot be won with.
func (p *Position) AdjustScore(score games.Score) games.Score {
	leader := p.turn
	if score < 0 {
		leader = leader.other()
	}
	pawns := p.pieces(leader, pawn)
	switch winner, mopping := p.moppingSide(); {
	case !p.canMove():
		return 0
	case mopping:
		return games.Score(p.mopUp(winner) * winner.sign() * p.turn.sign())
	case pawns == 0 && !p.canForceMate(leader):
		score /= 32
	case pawns == 0 && p.strength(leader)-p.strength(leader.other()) <= 3:
		score /= 4
	case pawns != 0 && p.cornerHolds(leader):
		score /= 32
	}
	return score * games.Score(p.fade()) / fadePlies
}

// officers returns the pieces of c other than pawns and the king.
func (p *Position) officers(c color) bitboard {
	return p.side(c) ^ p.pieces(c, pawn) ^ p.pieces(c, king)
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

// moppingSide returns the side that only has to drive the other king into a mate:
// it faces a bare king, or has a queen against one lesser piece.
func (p *Position) moppingSide() (color, bool) {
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

// mopUp returns the worth of the position to that side: its material, and its
// progress in cornering the other king and closing in on it. It does not fade:
// a plan of thirty moves is lost if each ply costs as much as a step of it gains.
func (p *Position) mopUp(us color) int {
	// Enough that trading down to a sure mate looks like progress.
	const sureWin = 1200
	them := us.other()
	own, other := p.kingOf(us), p.kingOf(them)
	worth := sureWin + 130*(p.strength(us)-p.strength(them))
	for rest := p.pieces(us, pawn); rest != 0; rest &= rest - 1 {
		worth += 100 + 20*rest.first().seenBy(us).rank()
	}
	worth += 16 * (14 - abs(own.file()-other.file()) - abs(own.rank()-other.rank()))
	bishops := p.pieces(us, bishop)
	if p.strength(us) != 6 || bishops.count() != 1 {
		return worth + 40*(6-inward(other.file())-inward(other.rank()))
	}
	// Bishop and knight mate only in a corner of the bishop's color, which is reached along the edge.
	worth += 40*(3-min(inward(other.file()), inward(other.rank()))) - 8*p.pieces(us, knight).first().distance(other)
	if bishops&lightSquares != 0 {
		other = other.seenBy(black)
	}
	return worth + 120*abs(7-other.file()-other.rank())
}

// inward counts the lines between a rank or file and the nearer edge.
func inward(line int) int { return min(line, 7-line) }
