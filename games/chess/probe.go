package chess

import (
	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/games/chess/syzygy"
)

// prober finds the true values of positions from what Syzygy tables store. To
// compress better they store any value where a zeroing move, a capture or a
// pawn's, is best, and distances for one side to move only.
type prober struct{ tables *syzygy.Tables }

// verdict is the worth of a position to the side to move, or of a move to its player.
type verdict struct {
	result syzygy.WDL
	// Distance has no plies if the result is a draw, or if it is not known.
	syzygy.Distance
	known bool
	// zeroing is set if a zeroing move or a mate reaches the result at once.
	zeroing bool
	// afterQuietMove is set if the result holds for the position after a move
	// that runs the clock.
	afterQuietMove bool
}

func (p *Position) captures(m games.Move) bool {
	mv := move(m)
	return mv&enPassantFlag != 0 || p.side(p.turn.other()).has(mv.to())
}

func (p *Position) zeroes(m games.Move) bool { return p.captures(m) || move(m).piece().kind() == pawn }

func (p *Position) tableBoard() (b syzygy.Board) {
	for k := pawn; k <= king; k++ {
		b.Men[white][k-pawn], b.Men[black][k-pawn] = uint64(p.pieces(white, k)), uint64(p.pieces(black, k))
	}
	b.Turn = int(p.turn)
	return b
}

// zeroingVerdict is that of a result that a zeroing move reaches.
func zeroingVerdict(result syzygy.WDL) verdict {
	v := verdict{result: result, known: true, zeroing: true}
	switch result {
	case syzygy.Win, syzygy.Loss:
		v.Plies = 1
	case syzygy.CursedWin, syzygy.BlessedLoss:
		v.Plies = fiftyMoves + 1
	}
	return v
}

// result returns p's result, with a distance only if a capture reaches it, or
// with pawnMoves a pawn's move.
func (t prober) result(p *Position, pawnMoves bool) verdict {
	var list moveList
	moves := list[:p.generate(&list, noisy|quiet, ^p.side(p.turn))]
	best, tried := syzygy.Loss, 0
	if len(moves) == 0 && !p.InCheck() {
		best = syzygy.Draw
	}
	for _, m := range moves {
		if !p.captures(m) && (!pawnMoves || !p.zeroes(m)) {
			continue
		}
		tried++
		p.Play(m)
		reply := t.result(p, false)
		p.Undo(m)
		if !reply.known {
			return verdict{}
		}
		if best = max(best, -reply.result); best == syzygy.Win {
			break
		}
	}
	if best == syzygy.Win || tried == len(moves) {
		return zeroingVerdict(best)
	}
	board := p.tableBoard()
	stored, ok := t.tables.WDL(&board)
	if ok && best >= stored && best > syzygy.Draw {
		return zeroingVerdict(best)
	}
	return verdict{result: max(best, stored), known: ok}
}

// judge returns p's result, and with distance its distance if the tables have it.
func (t prober) judge(p *Position, distance bool) verdict {
	v, otherSide := t.stored(p, distance)
	if !otherSide {
		return v
	}
	// The winner takes the shortest way, and the loser the longest.
	winning := v.result > syzygy.Draw
	for _, m := range p.Moves(nil) {
		next := t.judgeMove(p, m, false)
		switch {
		case next.result != v.result && next.known:
		case next.Plies == 0:
			return verdict{result: v.result, known: true}
		case v.Plies == 0, next.Plies != v.Plies && next.Plies < v.Plies == winning:
			v.Distance = next.Distance
		case next.Plies == v.Plies && next.Rounded != winning:
			v.Rounded = next.Rounded
		}
	}
	return v
}

// stored is judge, but gives no distance where the table has the other side's.
func (t prober) stored(p *Position, distance bool) (v verdict, otherSide bool) {
	v = t.result(p, distance)
	if !distance || !v.known || v.zeroing || v.result == syzygy.Draw {
		return v, false
	}
	board := p.tableBoard()
	d, ok := t.tables.DTZ(&board, v.result)
	v.Distance = d
	return v, ok && d.Plies == 0
}

// judgeMove returns the worth of m to its player. Unless deep, it takes a
// distance only as stored.
func (t prober) judgeMove(p *Position, m games.Move, deep bool) (v verdict) {
	zeroes := p.zeroes(m)
	p.Play(m)
	defer p.Undo(m)
	switch {
	case zeroes || !p.canMove():
		if reply := t.result(p, false); reply.known {
			return zeroingVerdict(-reply.result)
		}
		return verdict{}
	case deep:
		v = t.judge(p, true)
	default:
		v, _ = t.stored(p, true)
	}
	v.result, v.zeroing, v.afterQuietMove = -v.result, false, true
	if v.Plies > 0 {
		v.Plies++
	}
	// A win that took all of 100 plies now takes one too many.
	if v.Plies > fiftyMoves && (v.result == syzygy.Win || v.result == syzygy.Loss) {
		v.result /= 2
	}
	return v
}
