package match

import "github.com/boyi-engine/boyi/games"

// helpedPositions bounds the search for a win that both sides work towards.
const helpedPositions = 5000

// cannotWin reports that no series of legal moves in g, where it is turn's move,
// ends in a win for side. Where that is too costly to show, it reports false.
func cannotWin(g games.Game, turn, side games.Player) bool {
	type position struct {
		key  uint64
		turn games.Player
	}
	ruler, _ := g.(games.WinRuler)
	seen := map[position]bool{}
	var hopeless func(turn games.Player) bool
	hopeless = func(turn games.Player) bool {
		if outcome := g.Outcome(); outcome != games.Ongoing {
			return outcome == games.Draw || (outcome == games.Win) != (turn == side)
		}
		here := position{g.Key(), turn}
		if seen[here] || ruler != nil && ruler.CannotWin(side) {
			return true
		}
		if seen[here] = true; len(seen) > helpedPositions {
			return false
		}
		for _, m := range g.Moves(nil) {
			g.Play(m)
			none := hopeless(games.TurnOf(g, int(turn)+1))
			if g.Undo(m); !none {
				return false
			}
		}
		return true
	}
	return hopeless(turn)
}
