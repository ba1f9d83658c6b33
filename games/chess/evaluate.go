package chess

import "github.com/boyi-engine/boyi/games"

// The evaluation is written once and compiled twice. Playing only sums weights;
// tracing also counts their uses, for the tuner.
type (
	playing [0][termCount]int
	tracing [1][termCount]int
	mode    interface{ playing | tracing }
)

// An evaluation is the working memory for judging one position.
type evaluation[M mode] struct {
	// counts holds White's uses of each term less Black's.
	counts M
	*Position
	forces [2]force
}

// A force is what one side attacks.
type force struct {
	// by is indexed by kind; the entry of noKind is for all together.
	by    [8]bitboard
	twice bitboard
	// zone is the surroundings of this side's king.
	zone bitboard
	// besiegers counts the pieces that attack the other king's zone.
	besiegers int
}

// weigh returns the worth to c of having a term n times.
func (e *evaluation[M]) weigh(c color, term, n int) pair {
	if len(e.counts) > 0 {
		any(&e.counts).(*tracing)[0][term] += n * c.sign()
	}
	return weights[term&weightMask] * pair(n)
}

// Evaluate returns the worth of the position to the side to move; a pawn is
// about 100. It is blind to captures that are pending.
func (p *Position) Evaluate() games.Score {
	if hunter, ok := p.hunter(); ok {
		return games.Score(p.hunt(hunter) * hunter.sign() * p.turn.sign())
	}
	worth := p.recalledWorth() + weights[tempo]*pair(p.turn.sign())
	middle, end := p.blend(worth)
	return games.Score((worth.middle()*middle + worth.end()*end) / blendUnit * p.turn.sign())
}

// worth returns the worth to White of everything but the tempo.
func (p *Position) worth() pair {
	e := evaluation[playing]{Position: p}
	structure := p.memo.structure(p)
	if !structure.describes(p) {
		e.readPawns(structure)
	}
	return p.placed + e.positional(structure)
}

// positional returns the worth to White of everything but material, squares and the tempo.
func (e *evaluation[M]) positional(structure *pawnEntry) pair {
	e.muster(white)
	e.muster(black)
	worth := structure.worth + e.activity(white) - e.activity(black)
	worth += e.threats(white) - e.threats(black)
	worth += e.assault(white) - e.assault(black)
	if structure.passed != 0 {
		worth += e.passers(white, structure.passed) - e.passers(black, structure.passed)
	}
	return worth
}

// muster starts the force of us with its pawns and king.
func (e *evaluation[M]) muster(us color) {
	f, home := &e.forces[us&1], e.kingOf(us)
	ahead := e.pieces(us, pawn).shifted(us.forward())
	left, right, ring := ahead&^fileA>>1, ahead&^fileH<<1, kingAttacks(home)
	f.by[pawn], f.by[king], f.by[noKind] = left|right, ring, left|right|ring
	f.twice = left&right | (left|right)&ring
	f.zone = reaches[home].zone
}

// countIf returns 1 if b has a square and 0 if not, without a branch.
func countIf(b bitboard) int {
	if b != 0 {
		return 1
	}
	return 0
}

// add records one piece's attacks, given the other king's zone.
func (f *force) add(k kind, attacks, zone bitboard) {
	f.twice |= f.by[noKind] & attacks
	f.by[noKind] |= attacks
	f.by[k&7] |= attacks
	f.besiegers += countIf(attacks & zone)
}

const (
	center       bitboard = 0x0000001818000000
	centralFiles bitboard = 0x3c3c3c3c3c3c3c3c
)

// Squares by color, for the first side from a1 and mirrored for the second.
var (
	outpostRanks = [2]bitboard{0x00007e7e7e000000, 0x0000007e7e7e0000}
	homeCenter   = [2]bitboard{centralFiles & 0xffffff00, centralFiles & (0xffffff << 32)}
)

// activity scores the pieces of us one by one, and completes its force.
func (e *evaluation[M]) activity(us color) pair {
	us &= 1
	them := us ^ 1
	f, zone := &e.forces[us], e.forces[them].zone
	pawns, foePawns, occupied := e.pieces(us, pawn), e.pieces(them, pawn), e.occupied()
	stuck := pawns & occupied.shifted(them.forward())
	area := ^(e.forces[them].by[pawn] | stuck | e.pieces(us, king))
	knights, bishops, rooks, queens := e.pieces(us, knight), e.pieces(us, bishop), e.pieces(us, rook), e.pieces(us, queen)

	var worth pair
	for rest := knights; rest != 0; rest &= rest - 1 {
		attacks := knightAttacks(rest.first())
		f.add(knight, attacks, zone)
		worth += e.weigh(us, knightMobility+(attacks&area).count(), 1) + e.weigh(us, knightPawns, pawns.count()-4)
	}
	// Sliders see through friends that move along the same line.
	for rest := bishops; rest != 0; rest &= rest - 1 {
		s := rest.first()
		attacks := bishopAttacks(s, occupied^queens)
		f.add(bishop, attacks, zone)
		shade := s.shade()
		seen := attacks & center
		worth += e.weigh(us, bishopMobility+(attacks&area).count(), 1) + e.weigh(us, longDiagonal, countIf(seen&(seen-1))) +
			e.weigh(us, bishopPawns, (pawns&shade).count()) + e.weigh(us, bishopPawns+1, (stuck&shade).count())
	}
	for rest := rooks; rest != 0; rest &= rest - 1 {
		s := rest.first()
		attacks := rookAttacks(s, occupied^queens^rooks)
		f.add(rook, attacks, zone)
		file := reaches[s&63].file
		worth += e.weigh(us, rookMobility+(attacks&area).count(), 1) +
			e.weigh(us, rookFile+1-countIf(file&foePawns), 1-countIf(file&pawns))
	}
	for rest := queens; rest != 0; rest &= rest - 1 {
		s := rest.first()
		attacks := bishopAttacks(s, occupied) | rookAttacks(s, occupied)
		f.add(queen, attacks, zone)
		worth += e.weigh(us, queenMobility+(attacks&area).count(), 1)
	}

	if posts := (knights | bishops) & f.by[pawn] & outpostRanks[us]; posts != 0 {
		posts &^= e.forces[them].by[pawn].smeared(them)
		worth += e.weigh(us, outpost, (posts&knights).count()) + e.weigh(us, outpost+1, (posts&bishops).count())
	}
	return worth + e.weigh(us, bishopPair, countIf(bishops&(bishops-1))) +
		e.weigh(us, behindPawn, ((knights|bishops)&(pawns|foePawns).shifted(them.forward())).count())
}

// threats scores what us attacks.
func (e *evaluation[M]) threats(us color) pair {
	us &= 1
	them := us ^ 1
	f, foe := &e.forces[us], &e.forces[them]
	minors := e.pieces(them, knight) | e.pieces(them, bishop)
	rooks, queens := e.pieces(them, rook), e.pieces(them, queen)
	officers := minors | rooks | queens
	loose := f.by[noKind] &^ foe.by[noKind]

	var worth pair
	if officers&f.by[noKind] != 0 {
		byMinor := f.by[knight] | f.by[bishop]
		worth = e.weigh(us, pawnThreat, (minors&f.by[pawn]).count()) +
			e.weigh(us, pawnThreat+1, countIf((rooks|queens)&f.by[pawn])) +
			e.weigh(us, minorThreat, countIf(minors&byMinor&^foe.by[pawn])) +
			e.weigh(us, minorThreat+1, countIf(rooks&byMinor)) +
			e.weigh(us, minorThreat+2, countIf(queens&byMinor)) +
			e.weigh(us, rookThreat, countIf(queens&f.by[rook])) +
			e.weigh(us, hanging+1, countIf(officers&loose))
	}
	steps := e.pieces(us, pawn).shifted(us.forward()) &^ e.occupied()
	steps |= (steps & us.rank(2)).shifted(us.forward()) &^ e.occupied()
	steps &= ^foe.by[pawn] & (f.by[noKind] | ^foe.by[noKind]) &^ (rank1 | rank8)
	held := foe.by[pawn] | foe.twice&^f.twice
	return worth + e.weigh(us, pushThreat, countIf(steps.pawnAttacks(us)&officers)) +
		e.weigh(us, hanging, (e.pieces(them, pawn)&loose).count()) +
		e.weigh(us, contested, (f.by[noKind]&foe.by[noKind]&^held).count())
}

// assault scores the attack of us on the other king.
func (e *evaluation[M]) assault(us color) pair {
	us &= 1
	f, foe := &e.forces[us], &e.forces[us^1]
	withQueen := countIf(e.pieces(us, queen))
	// Weak squares have no defender but the king or queen.
	weak := f.by[noKind] &^ foe.twice & (^foe.by[noKind] | foe.by[king] | foe.by[queen])
	safe := (^foe.by[noKind] | weak&f.twice) &^ e.side(us)
	target, occupied := e.kingOf(us^1), e.occupied()
	slanted, straight := bishopAttacks(target, occupied), rookAttacks(target, occupied)

	worth := e.weigh(us, kingAir, withQueen*((slanted|straight)&^occupied).count())
	byKnight, byBishop := knightAttacks(target)&f.by[knight]&safe, slanted&f.by[bishop]&safe
	byRook, byQueen := straight&f.by[rook]&safe, (slanted|straight)&f.by[queen]&safe
	// Pieces attack in concert, so what each does counts once for every one.
	crowd := min(f.besiegers, 4)
	if byKnight|byBishop|byRook|byQueen != 0 {
		worth += e.weigh(us, safeCheck, countIf(byKnight)) + e.weigh(us, safeCheck+1, countIf(byBishop)) +
			e.weigh(us, safeCheck+2, countIf(byRook)) + e.weigh(us, safeCheck+3, countIf(byQueen)) +
			e.weigh(us, checkRaid, crowd*withQueen)
	}
	if crowd > 0 {
		first := siege + 4*withQueen
		worth += e.weigh(us, first, crowd*(foe.zone&f.by[knight]).count()) +
			e.weigh(us, first+1, crowd*(foe.zone&f.by[bishop]).count()) +
			e.weigh(us, first+2, crowd*(foe.zone&f.by[rook]).count()) +
			e.weigh(us, first+3, crowd*(foe.zone&f.by[queen]).count()) +
			e.weigh(us, weakZone+withQueen, (foe.zone&weak).count())
	}
	return worth
}
