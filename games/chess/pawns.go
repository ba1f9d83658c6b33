package chess

// A pawnEntry is what follows from the pawns and kings alone.
type pawnEntry struct {
	pawns  [2]bitboard
	passed bitboard
	// worth is for White.
	worth pair
	kings [2]square
}

func (entry *pawnEntry) describes(p *Position) bool {
	return entry.pawns[white] == p.pieces(white, pawn) && entry.pawns[black] == p.pieces(black, pawn) &&
		entry.kings[white] == p.kingOf(white) && entry.kings[black] == p.kingOf(black)
}

// readPawns fills entry.
func (e *evaluation[M]) readPawns(entry *pawnEntry) {
	*entry = pawnEntry{
		pawns: [2]bitboard{e.pieces(white, pawn), e.pieces(black, pawn)},
		kings: [2]square{e.kingOf(white), e.kingOf(black)},
	}
	for us := range color(2) {
		worth, runners := e.structure(us)
		entry.passed |= runners
		entry.worth += (worth + e.races(us, runners) + e.cover(us)) * pair(us.sign())
	}
}

// structure scores the pawns of us, and returns those that are passed.
func (e *evaluation[M]) structure(us color) (worth pair, runners bitboard) {
	them := us.other()
	own, foes := e.pieces(us, pawn), e.pieces(them, pawn)
	guarded, attacked := own.pawnAttacks(us), foes.pawnAttacks(them)
	opposed := foes.smeared(them)
	rear := own & own.shifted(them.forward()).smeared(them)
	lone := own &^ own.smeared(white).smeared(black).beside()
	lagging := own &^ lone &^ own.beside().smeared(us) & (attacked | foes).shifted(them.forward())
	runners = own &^ (opposed | attacked.smeared(them) | rear)

	worth = e.weigh(us, doubled, rear.count()) +
		e.weigh(us, isolated, (lone&opposed).count()) + e.weigh(us, isolated+1, (lone&^opposed).count()) +
		e.weigh(us, backward, (lagging&opposed).count()) + e.weigh(us, backward+1, (lagging&^opposed).count()) +
		e.weigh(us, passedLinked, (runners&(guarded|own.beside())).count()) +
		e.weigh(us, space, (homeCenter[us&1]&own.smeared(them)&^own&^attacked).count()) +
		e.byRank(us, supported, own&guarded) + e.byRank(us, abreast, own&own.beside())
	for rest := own &^ (opposed | runners | rear | lone); rest != 0; rest &= rest - 1 {
		sides := (rest & -rest).beside()
		if (sides.smeared(them) & own).count() >= (sides.smeared(us) &^ sides & foes).count() {
			worth += e.weigh(us, candidate+rest.first().seenBy(us).rank(), 1)
		}
	}
	return worth, runners
}

// byRank weighs a term that has an entry for each rank, once for each of pawns.
func (e *evaluation[M]) byRank(us color, term int, pawns bitboard) pair {
	var worth pair
	for ; pawns != 0; pawns &= pawns - 1 {
		worth += e.weigh(us, term+pawns.first().seenBy(us).rank(), 1)
	}
	return worth
}

// races scores the passed pawns of us against the kings.
func (e *evaluation[M]) races(us color, runners bitboard) pair {
	var worth pair
	for ; runners != 0; runners &= runners - 1 {
		s := runners.first()
		rank, next := s.seenBy(us).rank(), s.plus(us.forward())
		worth += e.weigh(us, passed+rank, 1) + e.weigh(us, passedInward, inward(s.file())) +
			e.weigh(us, passedOwnKing+rank, min(next.distance(e.kingOf(us)), 5)-3) +
			e.weigh(us, passedFoeKing+rank, min(next.distance(e.kingOf(us.other())), 5)-3)
	}
	return worth
}

// cover scores the pawns in front of the king of us.
func (e *evaluation[M]) cover(us color) pair {
	const none = 4
	// Both colors are handled as White, on a board turned over for Black.
	home := e.kingOf(us).seenBy(us)
	own, foes := e.pieces(us, pawn).seenBy(us), e.pieces(us.other(), pawn).seenBy(us)
	ownAhead, foesAhead := own>>(home&56), foes>>(home&56)

	var worth pair
	middle := min(max(home.file(), 1), 6)
	for file := middle - 1; file <= middle+1; file++ {
		const limit = 1 << (8 * none)
		shield, raider := (ownAhead>>file&fileA | limit).first().rank(), (foesAhead>>file&fileA | limit).first().rank()
		shieldTerm, raiderTerm := shelter+shield, storm+raider
		if file == home.file() {
			shieldTerm += none + 1
		}
		if raider == shield+1 {
			raiderTerm += none + 1
		}
		worth += e.weigh(us, shieldTerm, 1) + e.weigh(us, raiderTerm, 1)
	}
	if pawns := own | foes; pawns != 0 {
		steps := 0
		for near := kingAttacks(home); near&pawns == 0; steps++ {
			near |= near.beside()
			near |= near<<8 | near>>8
		}
		worth += e.weigh(us, kingFromPawns, steps)
	}
	return worth
}

// passers scores how the pieces help and hinder the passed pawns of us.
func (e *evaluation[M]) passers(us color, runners bitboard) pair {
	them, occupied := us.other(), e.occupied()
	attacked := e.forces[them&1].by[noKind]
	var worth pair
	for runners &= e.side(us); runners != 0; runners &= runners - 1 {
		s := runners.first() & 63
		rank, next := s.seenBy(us).rank(), s.plus(us.forward())&63
		path := rays[s][next]
		worth += e.weigh(us, passedRook, countIf(reaches[s].file&^path&e.pieces(us, rook)))
		switch {
		case occupied.has(next):
			worth += e.weigh(us, passedBlocked+rank, 1)
		case !attacked.has(next):
			worth += e.weigh(us, passedSafeStep+rank, 1) + e.weigh(us, passedSafePath+rank, 1-countIf(path&(attacked|e.side(them))))
		}
		if e.officers(them) == 0 && path&occupied == 0 {
			lead := squareAt(s.file(), 7).seenBy(us).distance(e.kingOf(them)) - min(7-rank, 5)
			if lead > 1 || lead == 1 && e.turn == us {
				worth += e.weigh(us, unstoppable, 1)
			}
		}
	}
	return worth
}
