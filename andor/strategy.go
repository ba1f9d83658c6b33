package andor

import "github.com/boyi-engine/boyi/games"

// Strategy tells the winner what to play against any defence.
type Strategy struct {
	plans map[uint64]plan // by key
}

type plan struct {
	next  positionKey
	plies float64
}

// Strategy returns the strategy that solution, a solution graph of g, stands for.
func (g *Game) Strategy(solution []Node[Position]) Strategy {
	s := Strategy{map[uint64]plan{}}
	for _, n := range solution {
		p := g.key(n.Problem)
		if old, ok := s.plans[p.key]; p.winnerMoves && n.Best >= 0 && (!ok || n.Cost < old.plies) {
			s.plans[p.key] = plan{g.key(n.Parts()[0]).positionKey, n.Cost}
		}
	}
	return s
}

// Move returns the winner's move in position, or false if play that follows the
// strategy never gets there. It leaves position as it was.
func (s Strategy) Move(position games.Game) (games.Move, bool) {
	plan, ok := s.plans[position.Key()]
	if !ok {
		return games.NoMove, false
	}
	// The node may stand for a mirror image, so the move is found by its result.
	winner := games.TurnOf(position, 0)
	for _, m := range position.Moves(nil) {
		position.Play(m)
		reached := positionKey{position.Key(), games.TurnOf(position, 1) == winner}
		position.Undo(m)
		if reached == plan.next {
			return m, true
		}
	}
	return games.NoMove, false
}
