package chess

import "math"

// A pair is a worth in the middlegame and one in the endgame, packed so that
// one addition sums both.
type pair int32

func newPair(middle, end int) pair { return pair(end<<16 + middle) }
func (p pair) middle() int         { return int(int16(p)) }
func (p pair) end() int            { return int(int16((p + 1<<15) >> 16)) }

// The terms of the evaluation, as indexes into weights. Each line adds the size
// of the term above it. Ranks are counted from 0 on the owner's side.
const (
	material = 0            // by kind, from pawn to queen
	location = material + 5 // by kind, rank and distance from the side edge
	tempo    = location + 6*32

	doubled        = tempo + 1
	isolated       = doubled + 1  // on a closed, a half-open file
	backward       = isolated + 2 // likewise
	supported      = backward + 2 // this and the next eight by rank
	abreast        = supported + 8
	candidate      = abreast + 8
	passed         = candidate + 8
	passedOwnKing  = passed + 8 // per step of distance
	passedFoeKing  = passedOwnKing + 8
	passedBlocked  = passedFoeKing + 8
	passedSafeStep = passedBlocked + 8
	passedSafePath = passedSafeStep + 8
	passedLinked   = passedSafePath + 8
	passedInward   = passedLinked + 1 // per file from the side edge
	passedRook     = passedInward + 1
	unstoppable    = passedRook + 1
	shelter        = unstoppable + 1 // beside, on the king's file; by ranks ahead of it, 4 for none
	storm          = shelter + 2*5   // free, blocked; likewise
	kingFromPawns  = storm + 2*5     // per step to the nearest

	knightMobility = kingFromPawns + 1 // by squares
	bishopMobility = knightMobility + 9
	rookMobility   = bishopMobility + 14
	queenMobility  = rookMobility + 15
	outpost        = queenMobility + 28 // knight, bishop
	behindPawn     = outpost + 2
	knightPawns    = behindPawn + 1 // per own pawn over four
	bishopPair     = knightPawns + 1
	bishopPawns    = bishopPair + 1 // per own pawn on its color: any, blocked
	longDiagonal   = bishopPawns + 2
	rookFile       = longDiagonal + 1 // half-open, open
	space          = rookFile + 2

	pawnThreat  = space + 1      // on a minor, a major piece
	minorThreat = pawnThreat + 2 // on a minor piece, rook, queen
	rookThreat  = minorThreat + 3
	pushThreat  = rookThreat + 1
	hanging     = pushThreat + 1 // pawn, piece
	contested   = hanging + 2

	siege     = contested + 1 // without, with a queen; by kind from knight; per square and attacker
	weakZone  = siege + 2*4   // without, with a queen
	safeCheck = weakZone + 2  // by kind from knight
	checkRaid = safeCheck + 4 // per attacker, if there is a safe check
	kingAir   = checkRaid + 1 // per square from which a queen could check
	termCount = kingAir + 1
)

// weights is written once, by prepareTables. Its length lets a mask stand in
// for bounds checks.
var weights [512]pair

const weightMask = len(weights) - 1

// loadWeights takes the fitted weights, or the priors if the terms have changed
// in number since, so that self-play can begin.
func loadWeights() {
	if len(fittedWeights) == 2*termCount {
		for i := range weights[:termCount] {
			weights[i] = newPair(int(fittedWeights[2*i]), int(fittedWeights[2*i+1]))
		}
		return
	}
	for _, g := range guesses() {
		for i := range g.size {
			middle, end := g.at(float64(i))
			weights[g.first+i] = newPair(int(math.Round(middle)), int(math.Round(end)))
		}
	}
}

// locationOf returns the term for pc standing on s.
func locationOf(pc piece, s square) int {
	return location + 32*int(pc.kind()-pawn) + 4*s.seenBy(pc.color()).rank() + inward(s.file())
}

// inward returns how far a file or rank is from the nearer edge.
func inward(line int) int { return min(line, 7-line) }

// placing returns the worth of pc on s to its owner.
func placing[M mode](e *evaluation[M], pc piece, s square) pair {
	worth := e.weigh(pc.color(), locationOf(pc, s), 1)
	if pc.kind() != king {
		worth += e.weigh(pc.color(), material+int(pc.kind()-pawn), 1)
	}
	return worth
}

// placedWorth returns the worth of pc on s to White.
func placedWorth(pc piece, s square) pair {
	if pc.kind() < pawn || pc.kind() > king {
		return 0
	}
	return pair(pc.color().sign()) * placing(&evaluation[playing]{}, pc, s)
}
