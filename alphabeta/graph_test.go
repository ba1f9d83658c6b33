package alphabeta

import (
	"math/rand/v2"
	"slices"

	"github.com/boyi-engine/boyi/games"
)

// vertex is a position of a random game.
type vertex struct {
	next    []int
	turn    games.Player
	outcome games.Outcome
	eval    games.Score
	// value is the truth, and length the longest play from here.
	value  games.Score
	length int
}

// graphShape says what kind of random game to make.
type graphShape struct {
	layers, width int
	// leap is how many layers a move may cross; at 1, transpositions share a ply.
	leap       int
	extraTurns bool
	cycles     bool
}

// graph is a game whose moves are the edges of a random graph. It has no
// capability but Turn and Evaluate.
type graph struct {
	vertices []vertex
	path     []int
}

func newGraph(seed uint64, shape graphShape) *graph {
	random := rand.New(rand.NewPCG(seed, 7))
	vertices := make([]vertex, shape.layers*shape.width)
	for i := range vertices {
		v, layer := &vertices[i], i/shape.width
		v.turn, v.eval = games.Player(layer%2), games.Score(random.IntN(401)-200)
		if shape.extraTurns {
			v.turn = games.Player(random.IntN(2))
		}
		if layer == shape.layers-1 || layer > 1 && random.IntN(12) == 0 {
			v.outcome = games.Outcome(1 + random.IntN(3))
			continue
		}
		for range 1 + random.IntN(4) {
			// An odd number of layers keeps turns alternating.
			to := layer + 1 + 2*random.IntN((shape.leap+1)/2)
			if shape.cycles && layer > 0 && random.IntN(4) == 0 {
				to = layer - 1
			}
			if to >= shape.layers {
				to = layer + 1
			}
			v.next = append(v.next, to*shape.width+random.IntN(shape.width))
		}
	}
	g := &graph{vertices: vertices, path: []int{0}}
	g.solveBackwards()
	return g
}

// solveBackwards finds every value by iterating from "all drawn" until nothing
// changes, which is right with cycles too.
func (g *graph) solveBackwards() {
	for changed, round := true, 0; changed; round++ {
		changed = false
		before := slices.Clone(g.vertices)
		for i := range g.vertices {
			v := &g.vertices[i]
			value := v.outcome.Score()
			for m, to := range v.next {
				if worth := worthTo(v.turn, &before[to]); m == 0 || worth > value {
					value = worth
				}
				v.length = max(v.length, before[to].length+1)
			}
			changed = changed || value != v.value || round < 40 && v.length != before[i].length
			v.value = value
		}
	}
}

func worthTo(mover games.Player, v *vertex) games.Score {
	if v.turn == mover {
		return v.value.Earlier()
	}
	return (-v.value).Earlier()
}

func (g *graph) here() *vertex { return &g.vertices[g.path[len(g.path)-1]] }

func (g *graph) worth(m games.Move) games.Score {
	return worthTo(g.here().turn, &g.vertices[g.here().next[m]])
}

func (g *graph) Moves(buf []games.Move) []games.Move {
	for m := range g.here().next {
		buf = append(buf, games.Move(m))
	}
	return buf
}

func (g *graph) Play(m games.Move)      { g.path = append(g.path, g.here().next[m]) }
func (g *graph) Undo(games.Move)        { g.path = g.path[:len(g.path)-1] }
func (g *graph) Outcome() games.Outcome { return g.here().outcome }
func (g *graph) Key() uint64            { return uint64(g.path[len(g.path)-1]) }
func (g *graph) Turn() games.Player     { return g.here().turn }
func (g *graph) Evaluate() games.Score  { return g.here().eval }
func (g *graph) copy() *graph           { return &graph{g.vertices, slices.Clone(g.path)} }
func (g *graph) Clone() games.Game      { return g.copy() }

// helpfulGraph adds every capability that a solver uses, with arbitrary but true answers.
type helpfulGraph struct {
	*graph
	alternating bool
}

func (g helpfulGraph) Clone() games.Game    { return helpfulGraph{g.copy(), g.alternating} }
func (g helpfulGraph) PliesLeft() int       { return g.here().length }
func (g helpfulGraph) Traits() games.Traits { return games.Traits{Alternating: g.alternating} }

func (g helpfulGraph) Rank(moves []games.Move, ranks []int32) {
	for i, m := range moves {
		ranks[i] = int32(g.vertices[g.here().next[m]].eval)
	}
}

func (g helpfulGraph) KeysAfter(moves []games.Move, keys []uint64) {
	for i, m := range moves {
		keys[i] = uint64(g.here().next[m])
	}
}

func (g helpfulGraph) Bounds() (lo, hi games.Score) {
	v := g.here()
	switch whim := v.eval & 15; {
	case v.outcome != games.Ongoing || whim == 0:
		return v.value, v.value
	case whim == 1:
		return clamp(v.value, -games.Won, games.Winning), games.Won
	case whim == 2:
		return -games.Won, clamp(v.value, -games.Winning, games.Won)
	default:
		return -games.Won, games.Won
	}
}

func (g helpfulGraph) Candidates(buf []games.Move) []games.Move {
	for _, m := range g.Moves(nil) {
		if g.worth(m) == g.here().value || m%2 == 0 {
			buf = append(buf, m)
		}
	}
	return buf
}

// loopyGraph is a graph with cycles.
type loopyGraph struct{ *graph }

func (g loopyGraph) Clone() games.Game { return loopyGraph{g.copy()} }

func (g loopyGraph) Drawn(plies int) bool {
	last := len(g.path) - 1
	return slices.Contains(g.path[max(last-plies, 0):last], g.path[last])
}
