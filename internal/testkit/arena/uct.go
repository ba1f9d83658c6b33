package arena

import (
	"math"
	"math/rand/v2"
	"time"

	"github.com/boyi-engine/boyi/alphabeta"
	"github.com/boyi-engine/boyi/games"
)

// uct is the yardstick: Kocsis and Szepesvári's UCT as textbooks give it. Each
// playout descends by UCB1, adds one node and ends the game with uniformly
// random moves. It plays the move visited most, and keeps nothing between moves.
type uct struct {
	exploration float64
	random      *rand.Rand

	nodes  []uctNode
	path   []int
	line   []games.Move
	legal  []games.Move
	visits int64
}

type uctNode struct {
	move  games.Move
	mover games.Player
	// The children are count nodes from first on, and tried of them have a visit.
	first, count, tried int32
	visits              int32
	// points are the mover's: 1 for a win and ½ for a draw.
	points float64
}

func (u *uct) newGame() {}

func (u *uct) choose(g games.Game, limits alphabeta.Limits) (games.Move, int64) {
	u.nodes, u.visits = append(u.nodes[:0], uctNode{}), 0
	for deadline := time.Now().Add(limits.MoveTime); ; {
		u.playout(g)
		if limits.Nodes > 0 && u.visits >= limits.Nodes || limits.MoveTime > 0 && time.Until(deadline) <= 0 {
			return u.favourite().move, u.visits
		}
	}
}

func (u *uct) favourite() (best uctNode) {
	for _, child := range u.nodes[1:][:u.nodes[0].count] {
		if child.visits > best.visits || child.visits == best.visits && child.points > best.points {
			best = child
		}
	}
	return best
}

func (u *uct) playout(g games.Game) {
	u.path, u.line = append(u.path[:0], 0), u.line[:0]
	outcome := games.Ongoing
	for at, inTree := 0, true; outcome == games.Ongoing; outcome = g.Outcome() {
		var m games.Move
		if inTree {
			at = u.child(g, at)
			m, inTree, u.path = u.nodes[at].move, u.nodes[at].visits > 0, append(u.path, at)
		} else {
			u.legal = g.Moves(u.legal[:0])
			m = u.legal[u.random.IntN(len(u.legal))]
		}
		g.Play(m)
		u.line = append(u.line, m)
	}
	last := games.TurnOf(g, len(u.line))
	for _, at := range u.path {
		n := &u.nodes[at]
		n.visits++
		n.points += pointsOf(outcome, last, n.mover)
	}
	u.visits += int64(len(u.line))
	games.TakeBack(g, u.line)
}

// child returns a random untried child of a node, or else the best by UCB1.
func (u *uct) child(g games.Game, at int) int {
	if u.nodes[at].count == 0 {
		u.legal = g.Moves(u.legal[:0])
		u.nodes[at].first, u.nodes[at].count = int32(len(u.nodes)), int32(len(u.legal))
		mover := games.TurnOf(g, len(u.line))
		for _, m := range u.legal {
			u.nodes = append(u.nodes, uctNode{move: m, mover: mover})
		}
	}
	n := &u.nodes[at]
	children := u.nodes[n.first:][:n.count]
	if n.tried < n.count {
		next, other := n.tried, n.tried+u.random.Int32N(n.count-n.tried)
		children[next], children[other] = children[other], children[next]
		n.tried++
		return int(n.first + next)
	}
	best, most, logVisits := 0, -1.0, math.Log(float64(n.visits))
	for i := range children {
		visits := float64(children[i].visits)
		if bound := children[i].points/visits + u.exploration*math.Sqrt(logVisits/visits); bound > most {
			best, most = i, bound
		}
	}
	return int(n.first) + best
}

// pointsOf returns what a player gets from a game that ended in outcome for last.
func pointsOf(outcome games.Outcome, last, player games.Player) float64 {
	switch {
	case outcome == games.Draw:
		return 0.5
	case (outcome == games.Win) == (last == player):
		return 1
	default:
		return 0
	}
}
