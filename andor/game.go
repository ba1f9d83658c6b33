package andor

import (
	"slices"
	"unsafe"

	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/statespace"
)

// Game is a two-player game as the problem "can this side force a win?". Where
// that side moves, each move is a connector; where the other does, one
// connector joins all the moves. A solution graph is a winning strategy. Each
// ply costs 1, so under the [Max] rule its cost is the length of the quickest
// win against the best defence.
//
// Positions with one key at one ply are one node, unless the game has
// [games.DrawRules], whose outcomes depend on the way there. A Game serves one
// search at a time.
type Game struct {
	// game stands at the last of trail.
	game      games.Game
	trail     []Position
	winner    games.Player
	positions []position
	known     map[nodeKey]Position // nil if positions are not merged
	moves     []games.Move
}

// Position is a node of a [Game].
type Position int32

// Start is the position that [NewGame] was given.
const Start Position = 0

type position struct {
	nodeKey
	// parent and move are the way by which it was first reached.
	parent   Position
	move     games.Move
	outcome  games.Outcome // for the would-be winner
	hopeless bool
	// branches is nil until they are asked for. listedBy is the last position
	// whose branches took this one in.
	branches []Branch
	listedBy Position
}

type nodeKey struct {
	positionKey
	ply int32
}

type positionKey struct {
	key         uint64
	winnerMoves bool
}

// Branch is a move and the position that it leads to.
type Branch struct {
	Move games.Move
	To   Position
}

// NewGame asks whether the side to move in g can force a win, or, if mover is
// false, whether its opponent can. It works on a copy of g.
func NewGame(g games.Game, mover bool) *Game {
	game := &Game{game: g.Clone(), trail: []Position{Start}, winner: games.TurnOf(g, 0)}
	if !mover {
		game.winner = game.winner.Other()
	}
	if _, dependsOnPath := g.(games.DrawRules); !dependsOnPath {
		game.known = map[nodeKey]Position{}
	}
	game.record(none, games.NoMove, 0)
	return game
}

// record returns the node for the position where game stands.
func (g *Game) record(parent Position, move games.Move, ply int32) Position {
	key := nodeKey{positionKey{g.game.Key(), games.TurnOf(g.game, int(ply)) == g.winner}, ply}
	if p, ok := g.known[key]; ok {
		return p
	}
	p := position{nodeKey: key, parent: parent, move: move, listedBy: none, outcome: g.game.Outcome()}
	if !key.winnerMoves {
		p.outcome = p.outcome.Reversed()
	}
	p.hopeless = p.outcome == games.Loss || p.outcome == games.Draw
	if b, ok := g.game.(games.Bounder); ok && p.outcome == games.Ongoing {
		low, high := b.Bounds()
		p.hopeless = key.winnerMoves && high < games.Winning || !key.winnerMoves && low > -games.Winning
	}
	g.positions = append(g.positions, p)
	if g.known != nil {
		g.known[key] = Position(len(g.positions) - 1)
	}
	return Position(len(g.positions) - 1)
}

// At returns the game standing at p. It must be left as it is, and moves on at
// the next call of any method.
func (g *Game) At(p Position) games.Game {
	ply := int(g.positions[p].ply)
	var way []Position
	for ; ply >= len(g.trail) || g.trail[ply] != p; ply-- {
		way, p = append(way, p), g.positions[p].parent
	}
	for _, back := range slices.Backward(g.trail[ply+1:]) {
		g.game.Undo(g.positions[back].move)
	}
	g.trail = g.trail[:ply+1]
	for _, next := range slices.Backward(way) {
		g.game.Play(g.positions[next].move)
		g.trail = append(g.trail, next)
	}
	return g.game
}

// WinnerMoves reports whether the side that is to win moves at p.
func (g *Game) WinnerMoves(p Position) bool { return g.positions[p].winnerMoves }

// Branches returns the moves from p, and of those that lead to one node only
// the first. A finished game has none. The slice must be left as it is.
func (g *Game) Branches(p Position) []Branch {
	if at := g.positions[p]; at.branches != nil || at.outcome != games.Ongoing {
		return at.branches
	}
	g.moves = g.At(p).Moves(g.moves[:0])
	branches := make([]Branch, 0, len(g.moves))
	for _, m := range g.moves {
		g.game.Play(m)
		to := g.record(p, m, g.positions[p].ply+1)
		g.game.Undo(m)
		if child := &g.positions[to]; child.listedBy != p {
			child.listedBy, branches = p, append(branches, Branch{m, to})
		}
	}
	g.positions[p].branches = branches
	return branches
}

// Options returns the way to find the quickest win: the [Max] rule, and an
// admissible heuristic.
func (g *Game) Options() Options[Position] {
	return Options[Position]{Rule: Max, Heuristic: statespace.Heuristic[Position]{Estimate: g.estimate, Admissible: true}}
}

// HeldBytes implements [statespace.Holder].
func (g *Game) HeldBytes() int64 {
	const mapEntry, branches = 48, 32
	return int64(cap(g.positions)) * (2*int64(unsafe.Sizeof(position{})) + mapEntry + branches)
}

// IsTerminal reports whether the game is won at p.
func (g *Game) IsTerminal(p Position) bool { return g.positions[p].outcome == games.Win }

// estimate is one ply, or infinity where the rules or a [games.Bounder] rule
// the win out.
func (g *Game) estimate(p Position) float64 {
	if g.positions[p].hopeless {
		return infinity
	}
	return 1
}

// Reduce appends p's connectors, whose parts are in the order of [Game.Branches].
func (g *Game) Reduce(p Position, buf []Connector[Position]) []Connector[Position] {
	branches := g.Branches(p)
	parts := make([]Position, len(branches))
	for i, b := range branches {
		parts[i] = b.To
		if g.WinnerMoves(p) {
			buf = append(buf, Connector[Position]{Cost: 1, Parts: parts[i : i+1]})
		}
	}
	if !g.WinnerMoves(p) && len(parts) > 0 {
		buf = append(buf, Connector[Position]{Cost: 1, Parts: parts})
	}
	return buf
}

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
		p := g.positions[n.Problem]
		if old, ok := s.plans[p.key]; p.winnerMoves && n.Best >= 0 && (!ok || n.Cost < old.plies) {
			s.plans[p.key] = plan{g.positions[n.Parts()[0]].positionKey, n.Cost}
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
