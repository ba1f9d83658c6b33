package mcts

import (
	"math"

	"github.com/boyi-engine/boyi/games"
)

const (
	// maxPlies is the length at which a playout counts as a draw.
	maxPlies = 1 << 11
	// A leaf gets children at its second visit, and a visit later for each
	// movesPerVisit moves, since wide nodes cost time and memory.
	movesPerVisit = 24
)

// step is a move of a playout that lies in the tree.
type step struct {
	node     *node
	siblings []node
}

// playout plays one game that begins with first, and learns from it. It
// returns false, having learned nothing, if visit ends it.
func (t *Tree) playout(first *node, visit func() bool) bool {
	t.line, t.ids, t.sides, t.path = t.line[:0], t.ids[:0], t.sides[:1], append(t.path[:0], step{first, t.root})
	value, over, ok := t.descend(visit)
	size := 1.0
	for _, s := range t.path {
		size *= float64(len(s.siblings))
	}
	for ok && !over && len(t.line) < maxPlies {
		t.legal = t.moves(t.legal[:0])
		size *= float64(len(t.legal))
		if ok = visit(); ok {
			t.advance(t.pick(t.legal, t.turn()))
			value, over = t.result()
		}
	}
	games.TakeBack(t.game, t.line)
	if ok {
		t.playouts, t.plies = t.playouts+1, t.plies+int64(len(t.line))
		t.logSize += float64(math.Ilogb(min(size, math.MaxFloat64)))
		t.height = max(t.height, len(t.path))
		t.backUp(value)
	}
	return ok
}

// turn returns the side to move at the end of the line.
func (t *Tree) turn() games.Player { return t.sides[len(t.line)] }

func (t *Tree) advance(m games.Move) {
	side := t.turn()
	t.line, t.ids, t.sides = append(t.line, m), append(t.ids, idOf(m, side)), append(t.sides, t.play(m, side))
}

// descend follows the tree from the first move to a leaf, and reports whether
// the game is over there or as good as. The value is for the side then to move.
func (t *Tree) descend(visit func() bool) (value games.Score, over, ok bool) {
	for mark := t.pool.next; visit(); {
		last := t.path[len(t.path)-1]
		n, side := last.node, t.turn()
		t.advance(n.move)
		switch {
		case n.proved():
			return seenBy(t.turn(), side, games.Score(n.proof)), true, true
		case t.drawRules != nil && t.drawRules.Drawn(len(t.line)):
			// It is no proof, since a later root may not have this position behind it.
			return 0, true, true
		}
		if value, over = t.result(); over {
			n.proof = int16(seenBy(side, t.turn(), value).Earlier())
			return value, true, true
		}
		if int(n.visits) <= len(last.siblings)/movesPerVisit || len(t.line) >= maxPlies || !t.pool.roomSince(mark) {
			return 0, false, true
		}
		children := t.pool.visit(&n.children)
		if children == nil {
			if children = t.expand(n); children == nil {
				return 0, false, true
			}
		}
		t.path = append(t.path, step{t.choose(children, n.visits), children})
	}
	return 0, false, false
}

// seenBy returns as one side sees it a value that is for owner.
func seenBy(side, owner games.Player, value games.Score) games.Score {
	if side != owner {
		return -value
	}
	return value
}

// expand gives children to n, which ends the line. It returns nil if they are too many.
func (t *Tree) expand(n *node) []node {
	if t.legal = t.moves(t.legal[:0]); len(t.legal) > MaxMoves {
		return nil
	}
	n.children = t.pool.allocate(len(t.legal))
	children := t.pool.at(n.children)
	for i, m := range t.legal {
		children[i] = t.newNode(m, t.turn())
	}
	return children
}

// backUp credits the playout's moves with its value for the side that would move next.
func (t *Tree) backUp(value games.Score) {
	var points [2]uint32
	points[t.turn()] = uint32(draw + min(max(value, -1), 1))
	points[t.turn().Other()] = win - points[t.turn()]

	t.policy.stamp++
	repeats, extraTurns := 0, 0
	for ply := len(t.line) - 1; ply >= 0; ply-- {
		side := t.sides[ply]
		if t.policy.learn(t.line[ply], t.ids[ply], t.ids[max(ply-1, 0)], points[side]) {
			repeats++
		}
		extraTurns += int(side ^ t.sides[ply+1] ^ 1)
		if ply < len(t.path) {
			t.credit(ply, points[side])
		}
	}
	t.policy.learnShares(len(t.line), repeats, extraTurns)
}

// credit updates the tree at one ply of the path. The policy must have stamped
// the moves from there on, and no earlier ones.
func (t *Tree) credit(ply int, points uint32) {
	s := t.path[ply]
	s.node.add(1, points)
	for i := range s.siblings {
		var made uint32
		if t.policy.moves[s.siblings[i].id].stamp == t.policy.stamp {
			made = 1
		}
		s.siblings[i].amaf.add(made, made*points)
	}
	if ply > 0 && s.node.proved() {
		if proof, ok := proofOf(s.siblings); ok {
			t.path[ply-1].node.proof = int16(seenBy(t.sides[ply-1], t.sides[ply], proof).Earlier())
		}
	}
}
