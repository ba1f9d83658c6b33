package chess

import "github.com/boyi-engine/boyi/games"

// A pair is a worth in the middlegame and one in the endgame, packed so that
// one addition sums both.
type pair int32

func placedWorth(p piece, s square) pair {
	centrality := min(s.file(), 7-s.file()) + min(s.rank(), 7-s.rank())
	return pair(p.color().sign() * (int(tradeValues[p.kind()]) + 4*centrality))
}

// Evaluate returns the worth of the position to the side to move; a pawn is about 100.
func (p *Position) Evaluate() games.Score { return games.Score(int(p.placed) * p.turn.sign()) }
