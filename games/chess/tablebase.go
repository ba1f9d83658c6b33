package chess

import (
	"cmp"
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/games/chess/syzygy"
)

// tablebase applies the fifty-move rule to Syzygy tables.
type tablebase struct {
	prober
	maxMen int
	// contradiction is set once the tables have disagreed with themselves.
	contradiction atomic.Pointer[error]
}

// OpenSyzygy opens the Syzygy tables in path, as [games.Spec.OpenTablebase]
// describes. The files of results (.rtbw) serve the search. With those of
// distances (.rtbz) as well, every won ending is converted.
func OpenSyzygy(path string) (games.Tablebase, error) {
	tables, err := syzygy.Open(path)
	if err != nil {
		return nil, err
	}
	if tables.MaxMen() == 0 {
		return nil, tables.Err()
	}
	return &tablebase{prober: prober{tables}, maxMen: tables.MaxMen()}, nil
}

func (t *tablebase) Err() error {
	if err := t.contradiction.Load(); err != nil {
		return *err
	}
	return t.tables.Err()
}

func (t *tablebase) Close() error { return t.tables.Close() }

// holds returns g's position if it has few enough men, and no right to castle.
func (t *tablebase) holds(g games.Game) (*Position, bool) {
	p, ok := g.(*Position)
	return p, ok && p.occupied().count() <= t.maxMen && p.castling == 0 && t.contradiction.Load() == nil
}

func (t *tablebase) Probe(g games.Game) games.Outcome {
	if p, ok := t.holds(g); ok && p.clock == 0 {
		return t.judge(p, false).outcome(0)
	}
	return games.Ongoing
}

func (t *tablebase) Value(g games.Game) games.Outcome {
	p, ok := t.holds(g)
	if !ok {
		return games.Ongoing
	}
	if outcome := p.Outcome(); outcome != games.Ongoing {
		return outcome
	}
	v := t.judge(p, p.clock > 0)
	outcome := v.outcome(int(p.clock))
	if outcome == games.Ongoing && v.Rounded {
		// The next ply often tells which way the distance was rounded.
		if values := t.RankMoves(p, p.Moves(nil)); values != nil {
			return slices.MaxFunc(values, func(a, b games.TableValue) int { return a.Rank - b.Rank }).Outcome
		}
	}
	return outcome
}

func (t *tablebase) RankMoves(g games.Game, moves []games.Move) []games.TableValue {
	p, ok := t.holds(g)
	if !ok {
		return nil
	}
	clock, hurry := int(p.clock), p.hasRepeated()
	values, best := make([]games.TableValue, len(moves)), syzygy.Loss
	for i, m := range moves {
		v := t.judgeMove(p, m, true)
		if !v.known {
			return nil
		}
		best = max(best, v.result)
		values[i] = games.TableValue{Outcome: v.outcome(clock), Rank: v.rank(clock, hurry)}
		// The tables know nothing of repetition, nor of a clock that has run out.
		if p.Play(m); p.Outcome() == games.Draw {
			values[i] = games.TableValue{Outcome: games.Draw}
		}
		p.Undo(m)
	}
	if len(moves) > 0 && len(moves) == int(p.countMoves()) && !t.confirm(p, best) {
		return nil
	}
	return values
}

// confirm checks that p is worth what its best move is. Damage that still
// decodes shows only so, and leaves open which file has it.
func (t *tablebase) confirm(p *Position, best syzygy.WDL) bool {
	own := t.result(p, false)
	if own.known && cmp.Compare(own.result, syzygy.Draw) != cmp.Compare(best, syzygy.Draw) {
		err := fmt.Errorf("an endgame table is damaged: the tables contradict themselves at %s", p.PositionText())
		t.contradiction.CompareAndSwap(nil, &err)
		return false
	}
	return true
}

// hasRepeated reports whether any position has stood twice since the last
// capture or pawn move.
func (p *Position) hasRepeated() bool {
	seen := map[uint64]bool{p.key: true}
	for _, earlier := range p.history[len(p.history)-int(p.reversible):] {
		if seen[earlier.key] {
			return true
		}
		seen[earlier.key] = true
	}
	return false
}

// outcome returns what v comes to with this halfmove clock, or Ongoing if the
// tables cannot tell.
func (v verdict) outcome(clock int) games.Outcome {
	decisive := games.Win
	if v.result < syzygy.Draw {
		decisive = games.Loss
	}
	switch end := clock + v.Plies; {
	case !v.known:
		return games.Ongoing
	case v.result != syzygy.Win && v.result != syzygy.Loss:
		return games.Draw
	case clock == 0 && !v.afterQuietMove, v.zeroing:
		return decisive
	case v.Plies == 0, end == fiftyMoves && v.Rounded:
		return games.Ongoing
	case end > fiftyMoves:
		return games.Draw
	default:
		return decisive
	}
}

const (
	// leisure is the clock by which the winner plans to have made progress.
	// Until then the search may pick its way: the shortest way to a capture is
	// often to give the queen away.
	leisure = 60
	// topRank exceeds any distance.
	topRank = 1 << 20
)

// rank orders a move: wins by their speed and losses by their length, where that
// matters. Wins and losses that the fifty-move rule draws fall on either side
// of a draw, since the opponent may err.
func (v verdict) rank(clock int, hurry bool) int {
	switch end := clock + v.Plies; {
	case v.result == syzygy.Draw:
		return 0
	case v.Plies == 0:
		return int(v.result) * topRank / 4
	case v.result == syzygy.Win && (v.Plies == 1 || end <= leisure && !hurry):
		return topRank
	case v.result == syzygy.Loss && (clock+2*v.Plies <= leisure || v.zeroing):
		return -topRank
	case v.result > syzygy.Draw:
		return int(v.result)*topRank/2 - v.Plies
	default:
		return int(v.result)*topRank/2 + v.Plies
	}
}
