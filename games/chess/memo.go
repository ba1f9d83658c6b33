package chess

const (
	pawnBits  = 13
	worthBits = 15
	// memoAfter is how many evaluations show that tables will repay the time
	// to allocate them.
	memoAfter = 2000
)

// memo remembers parts of evaluations: one pawn structure at first, and much
// more once a search has proved long.
type memo struct {
	tables *memoTables
	only   pawnEntry
	uses   int
}

// memoTables are small enough to stay in the processor's cache.
type memoTables struct {
	pawns  [1 << pawnBits]pawnEntry
	worths [1 << worthBits]worthEntry
}

// A worthEntry is what a position is worth to White, whoever is to move. So
// the position after a null move finds it too.
type worthEntry struct {
	check uint32
	worth pair
}

// ready reports whether there are tables.
func (m *memo) ready() bool {
	if m.tables == nil {
		if m.uses++; m.uses >= memoAfter {
			m.tables = new(memoTables)
		}
	}
	return m.tables != nil
}

// structure returns where p's pawn entry belongs.
func (m *memo) structure(p *Position) *pawnEntry {
	if m.tables == nil {
		return &m.only
	}
	whites, blacks := p.pieces(white, pawn)|p.pieces(black, king), p.pieces(black, pawn)|p.pieces(white, king)
	hash := whites*0x9e3779b97f4a7c15 + blacks.shifted(32)*0xbf58476d1ce4e5b9
	return &m.tables.pawns[(hash^hash>>32)*0x94d049bb133111eb>>(64-pawnBits)]
}

// recalledWorth is worth, from the memo if it is there.
func (p *Position) recalledWorth() pair {
	if !p.memo.ready() {
		return p.worth()
	}
	key := p.key
	// The turn decides a race between a pawn and a king with no other help.
	if p.officers(white) != 0 && p.officers(black) != 0 {
		key ^= turnKey * uint64(p.turn)
	}
	entry := &p.memo.tables.worths[key>>(64-worthBits)]
	if check := uint32(key) | 1; entry.check != check {
		*entry = worthEntry{check, p.worth()}
	}
	return entry.worth
}
