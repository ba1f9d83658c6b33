// Package mcts is Monte-Carlo tree search for any game, from its rules alone.
//
// A [Tree] grows by playouts. Each descends by UCB with rapid action value
// estimation (RAVE), ends the game with moves that earlier playouts found good
// (MAST and last good replies), and backs the result up. Wins, losses and draws
// that the tree proves are backed up as proofs.
//
// Most programs want alphabeta.Engine.Search, which uses this package for games
// without an evaluation and adds limits, threads and the solver.
package mcts

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/boyi-engine/boyi/games"
)

// Tree is a search of one position at a time. It keeps what it has learned for
// the positions that follow. It is not safe for concurrent use.
//
// Equal calls after New or Clear give equal results.
type Tree struct {
	rules
	// root holds the first moves. All other nodes are in the pool.
	root   []node
	pool   pool
	policy policy
	seed   uint64
	random rand.PCG

	// The playout under way: its moves, and the part of them in the tree.
	line []games.Move
	path []step
	// sides[i] is the side to move after i moves, and ids[i] names line[i] with its side.
	sides []games.Player
	ids   []moveID
	legal []games.Move

	counts
}

// counts sum up the playouts since SetRoot.
type counts struct {
	playouts, plies int64
	height          int
	logSize         float64
}

// New returns an empty tree that grows to about this many bytes, or half a
// megabyte if that is more. A full tree goes on, and forgets the parts that it
// has not visited for longest. Trees with different seeds search differently.
func New(bytes int, seed uint64) *Tree {
	t := &Tree{pool: newPool(bytes - policyBytes), seed: seed}
	t.Clear()
	return t
}

// Clear forgets everything learned. It must be called before turning to another game.
func (t *Tree) Clear() {
	t.rules, t.root = rules{}, nil
	t.policy = policy{}
	t.random.Seed(t.seed, 0)
}

// SetRoot turns the tree to a copy of g, with only the given first moves, which
// must be legal. If g is the last root, or follows it by up to a turn of each
// side, that part of the tree is kept. It calls visit before each move that it
// plays in looking for that, and gives up if that returns false.
func (t *Tree) SetRoot(g games.Game, moves []games.Move, visit func() bool) {
	next := rulesOf(g.Clone())
	kept, side, found := t.find(next.game, visit)
	if kept == nil {
		t.pool.clear()
	}
	if next.turner != nil {
		side = next.turner.Turn()
	} else if !found {
		t.policy = policy{} // There is no telling which side's moves are which.
	}
	t.rules, t.sides = next, append(t.sides[:0], side)
	t.root, t.counts = make([]node, len(moves)), counts{}

	kept = slices.SortedFunc(slices.Values(kept), func(a, b node) int { return cmp.Compare(a.move, b.move) })
	for i, m := range moves {
		t.root[i] = t.newNode(m, side)
		if at, ok := slices.BinarySearchFunc(kept, m, func(n node, m games.Move) int { return cmp.Compare(n.move, m) }); ok {
			t.root[i] = kept[at]
		}
	}
}

// Grow runs so many playouts, and spreads them over as many of the best first
// moves as lines says. It returns true, at once, when proofs settle those. It
// calls visit before each move that it plays, and stops if that returns false.
func (t *Tree) Grow(playouts, lines int, visit func() bool) (settled bool) {
	if lines = min(lines, len(t.root)); lines > 1 {
		t.sortRoot()
	}
	var visits uint32
	for i := range t.root {
		visits += t.root[i].visits
	}
	for settled = t.settled(lines); !settled && playouts > 0; playouts-- {
		first := t.choose(t.root, visits)
		if rival := &t.root[int(visits/2)%lines]; lines > 1 && visits%2 == 1 && !rival.proved() {
			first = rival
		}
		if !t.playout(first, visit) {
			return false
		}
		visits++
		settled = first.proved() && t.settled(lines)
	}
	return settled
}

func (t *Tree) sortRoot() {
	slices.SortStableFunc(t.root, func(a, b node) int { return Compare(b.candidate(), a.candidate()) })
}

// settled reports whether no playout could change the best lines.
func (t *Tree) settled(lines int) bool {
	open := 0
	for i := range t.root {
		if n := &t.root[i]; !n.proved() {
			open++
		} else if n.proof > 0 {
			lines--
		}
	}
	return open == 0 || lines <= 0
}

// Candidate is what is known of a first move.
type Candidate struct {
	Move games.Move
	// Playouts began with Move, and gave the mover Points: 1 a win, and ½ a draw.
	Playouts, Points float64
	// Proved is set if Proof holds: 0 for a draw, the least that a win is worth,
	// or the most that a loss is. In a game with [games.DrawRules], a proof kept
	// from an earlier root may have overlooked a repetition.
	Proved bool
	Proof  games.Score
}

// Expectation returns the share of a point that the move is likely to earn.
func (c Candidate) Expectation() float64 { return (c.Points + 0.5) / (c.Playouts + 1) }

// Merge adds what another tree knows of the same move.
func (c *Candidate) Merge(other Candidate) {
	c.Playouts, c.Points = c.Playouts+other.Playouts, c.Points+other.Points
	if other.Proved && (!c.Proved || max(other.Proof, -other.Proof) > max(c.Proof, -c.Proof)) {
		c.Proved, c.Proof = true, other.Proof
	}
}

// Compare returns a positive number if a is the better move to play, and a
// negative one if b is.
func Compare(a, b Candidate) int { return cmp.Compare(a.Merit(), b.Merit()) }

// Merit is higher for a better move to play. Unless the move is proved, it is a
// lower confidence bound, so that a few lucky playouts count for little.
func (c Candidate) Merit() float64 {
	if c.Proved {
		return 0.5 + float64(c.Proof)
	}
	return c.Expectation() - 1/math.Sqrt(c.Playouts+1)
}

// Candidates appends the first moves to buf, in no particular order.
func (t *Tree) Candidates(buf []Candidate) []Candidate {
	for i := range t.root {
		buf = append(buf, t.root[i].candidate())
	}
	return buf
}

// Prove tells the tree what another search has proved of a first move, in the
// terms of [Candidate.Proof].
func (t *Tree) Prove(m games.Move, proof games.Score) {
	if n := t.first(m); n != nil {
		n.proof = int16(proof)
	}
}

func (t *Tree) first(m games.Move) *node {
	if at := slices.IndexFunc(t.root, func(n node) bool { return n.move == m }); at >= 0 {
		return &t.root[at]
	}
	return nil
}

// Line returns the play that is expected to follow the first move m.
func (t *Tree) Line(m games.Move) (line []games.Move) {
	for n := t.first(m); n != nil; {
		children := t.pool.at(n.children)
		if n = nil; children != nil {
			best := slices.MaxFunc(children, func(a, b node) int { return Compare(a.candidate(), b.candidate()) })
			if best.visits > 0 || best.proved() {
				n, line = &best, append(line, best.move)
			}
		}
	}
	return line
}

// Height returns the furthest ply that the tree has reached since SetRoot.
func (t *Tree) Height() int { return t.height }

// LogSize estimates the base-2 logarithm of the number of games that can be
// played from the root, from the choices that playouts have met since SetRoot.
func (t *Tree) LogSize() float64 {
	if t.playouts == 0 {
		return math.Inf(1)
	}
	return t.logSize / float64(t.playouts)
}
