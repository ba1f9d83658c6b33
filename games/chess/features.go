package chess

import "github.com/boyi-engine/boyi/games"

// A feature is a piece on a square, on a board that is turned so that its
// viewer plays upwards, and mirrored so that the viewer's king is on files a to d.

const (
	featureCount = 2 * 6 * 64
	phaseCount   = 8
)

// view is what turns a piece and square into one side's feature, by XOR.
type view uint32

func viewOf(c color, king square) view { return view(c)*(64|56) | view(king>>2&1)*7 }

func (v view) feature(pc piece, s square) uint32 { return (uint32(pc-2)<<6 | uint32(s)) ^ uint32(v) }

// FeatureCount implements [games.Featurer].
func (p *Position) FeatureCount() int { return featureCount }

// Features implements [games.Featurer].
func (p *Position) Features(buf []uint32) []uint32 { return p.FeaturesFor(p.Turn(), buf) }

// FeaturesFor implements [games.FeatureUpdater].
func (p *Position) FeaturesFor(player games.Player, buf []uint32) []uint32 {
	v := viewOf(color(player), p.kingOf(color(player)))
	for rest := p.occupied(); rest != 0; rest &= rest - 1 {
		s := rest.first() & 63
		buf = append(buf, v.feature(p.board[s], s))
	}
	return buf
}

// FeatureChanges implements [games.FeatureUpdater].
func (p *Position) FeatureChanges(m games.Move, changes *[2]games.FeatureChange) {
	mv := move(m)
	from, to, mover := mv.from(), mv.to(), mv.piece()
	whites, blacks := viewOf(white, p.kingOf(white)), viewOf(black, p.kingOf(black))
	remove := func(pc piece, s square) {
		changes[0].Removed = append(changes[0].Removed, whites.feature(pc, s))
		changes[1].Removed = append(changes[1].Removed, blacks.feature(pc, s))
	}
	add := func(pc piece, s square) {
		changes[0].Added = append(changes[0].Added, whites.feature(pc, s))
		changes[1].Added = append(changes[1].Added, blacks.feature(pc, s))
	}
	landed, taken, takenAt := mover, p.board[to], to
	switch {
	case mv < firstSpecial:
	case mv&castlingFlag != 0:
		var rookTo square
		taken = rook.of(p.turn)
		takenAt, rookTo = rookPath(mv, p.castling)
		add(taken, rookTo)
	case mv&enPassantFlag != 0:
		taken, takenAt = mover^1, mv.passedPawn()
	default:
		landed = mv.promotion().of(p.turn)
	}
	remove(mover, from)
	add(landed, to)
	if taken != noPiece {
		remove(taken, takenAt)
	}
	// A king that crosses the middle mirrors its side's whole view.
	changes[p.turn&1].Refresh = mover.kind() == king && (from^to)&4 != 0
}

// PhaseCount implements [games.Phaser].
func (p *Position) PhaseCount() int { return phaseCount }

// Phase implements [games.Phaser]: it goes by the number of pieces.
func (p *Position) Phase() int { return min((p.occupied().count()-2)/4, phaseCount-1) }

// Structure implements [games.Structured]: the pawns, and each side's other pieces.
func (p *Position) Structure() (pawns, whites, blacks uint64) {
	whitePawns, blackPawns := p.pieces(white, pawn), p.pieces(black, pawn)
	return fold(whitePawns, blackPawns),
		fold(p.side(white)^whitePawns, p.pieces(white, king)|p.pieces(white, queen)),
		fold(p.side(black)^blackPawns, p.pieces(black, king)|p.pieces(black, queen))
}

// fold hashes two sets into one word.
func fold(a, b bitboard) uint64 {
	hash := uint64(a)*0x9e3779b97f4a7c15 + uint64(b.shifted(32))*0xbf58476d1ce4e5b9
	return hash ^ hash>>32
}
