package mcts

import (
	"math"
	"math/bits"

	"github.com/boyi-engine/boyi/games"
)

const (
	// Results count in half points.
	loss, draw, win = 0, 1, 2
	unproved        = math.MinInt16

	// exploration scales UCB's bonus for moves that have had few visits.
	exploration = 0.9
	// However many they are, AMAF's playouts weigh no more than amafWeight real ones.
	amafWeight = 10
	// priorVisits is the weight in AMAF of a move's average elsewhere.
	priorVisits = 8
)

// tally sums up playouts.
type tally struct{ visits, points uint32 }

func (t *tally) add(visits, points uint32) {
	if t.visits, t.points = t.visits+visits, t.points+points; t.visits >= 1<<30 {
		t.visits, t.points = t.visits/2, t.points/2 // Hours on one position would overflow.
	}
}

// node is a move, and its results for the side that makes it.
type node struct {
	move games.Move
	id   moveID
	// proof is as in [Candidate], or unproved.
	proof int16
	tally
	// amaf, for "all moves as first", counts the playouts through the parent in
	// which the same side made this move at any time.
	amaf     tally
	children block
}

func (t *Tree) newNode(m games.Move, side games.Player) node {
	id := idOf(m, side)
	return node{move: m, id: id, proof: unproved, amaf: tally{priorVisits, uint32(priorVisits*(draw+win*t.policy.moves[id].lead) + 0.5)}}
}

func (n *node) proved() bool { return n.proof != unproved }

func (n *node) candidate() Candidate {
	c := Candidate{Move: n.move, Playouts: float64(n.visits), Points: float64(n.points) / win}
	if n.proved() {
		c.Proved, c.Proof = true, games.Score(n.proof)
	}
	return c
}

// choose returns the child to visit by UCB with RAVE, given its parent's visits.
// At least one must be unproved. Wins, which only the root can hold, and losses
// are left out.
func (t *Tree) choose(children []node, visits uint32) *node {
	// The more moves there are, the less each can be explored.
	urge := exploration * win * sqrt(float32(math.Ln2)*float32(bits.Len32(visits+1))/float32(len(children)))
	trust := t.policy.trust() * t.policy.trust()
	bias := 1 / (amafWeight * (trust*trust + 1e-3))
	best, most := 0, float32(-1)
	for i := range children {
		n := &children[i]
		visits, amafVisits := float32(n.visits), float32(n.amaf.visits)
		weight := 1 + bias*amafVisits
		value := (float32(n.points)*weight+float32(n.amaf.points))/(visits*weight+amafVisits) + urge/sqrt(visits+1)
		if n.proved() {
			if n.proof != 0 {
				continue
			}
			value = draw
		}
		if value > most {
			best, most = i, value
		}
	}
	return &children[best]
}

// proofOf returns what the children prove of their parent's position.
func proofOf(children []node) (proof games.Score, ok bool) {
	best, open := int16(unproved), false
	for i := range children {
		best, open = max(best, children[i].proof), open || !children[i].proved()
	}
	return games.Score(best), best > 0 || !open
}

func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }
