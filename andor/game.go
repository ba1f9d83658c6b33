package andor

import (
	"slices"

	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/internal/searchkit/numbering"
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
	positions numbering.Table[nodeKey, position]
	merges    bool
	moves     []games.Move
}

// Position is a node of a [Game].
type Position int32

// Start is the position that [NewGame] was given.
const Start Position = 0

type position struct {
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
	_, dependsOnPath := g.(games.DrawRules)
	game.merges = !dependsOnPath
	game.record(none, games.NoMove, 0)
	return game
}

// record returns the node for the position where game stands.
func (g *Game) record(parent Position, move games.Move, ply int32) Position {
	key := nodeKey{positionKey{g.game.Key(), games.TurnOf(g.game, int(ply)) == g.winner}, ply}
	node := g.positions.Len()
	if !g.merges {
		g.positions.Add(key)
	} else if known, isNew := g.positions.Number(key); !isNew {
		return Position(known)
	}
	p := g.info(Position(node))
	*p = position{parent: parent, move: move, listedBy: none, outcome: g.game.Outcome()}
	if !key.winnerMoves {
		p.outcome = p.outcome.Reversed()
	}
	p.hopeless = p.outcome == games.Loss || p.outcome == games.Draw
	if b, ok := g.game.(games.Bounder); ok && p.outcome == games.Ongoing {
		low, high := b.Bounds()
		p.hopeless = key.winnerMoves && high < games.Winning || !key.winnerMoves && low > -games.Winning
	}
	return Position(node)
}

func (g *Game) key(p Position) nodeKey { return g.positions.At(int32(p)).Key }

func (g *Game) info(p Position) *position { return &g.positions.At(int32(p)).Value }

// At returns the game standing at p. It must be left as it is, and moves on at
// the next call of any method.
func (g *Game) At(p Position) games.Game {
	ply := int(g.key(p).ply)
	var way []Position
	for ; ply >= len(g.trail) || g.trail[ply] != p; ply-- {
		way, p = append(way, p), g.info(p).parent
	}
	for _, back := range slices.Backward(g.trail[ply+1:]) {
		g.game.Undo(g.info(back).move)
	}
	g.trail = g.trail[:ply+1]
	for _, next := range slices.Backward(way) {
		g.game.Play(g.info(next).move)
		g.trail = append(g.trail, next)
	}
	return g.game
}

// WinnerMoves reports whether the side that is to win moves at p.
func (g *Game) WinnerMoves(p Position) bool { return g.key(p).winnerMoves }

// Branches returns the moves from p, and of those that lead to one node only
// the first. A finished game has none. The slice must be left as it is.
func (g *Game) Branches(p Position) []Branch {
	if at := g.info(p); at.branches != nil || at.outcome != games.Ongoing {
		return at.branches
	}
	g.moves = g.At(p).Moves(g.moves[:0])
	branches := make([]Branch, 0, len(g.moves))
	for _, m := range g.moves {
		g.game.Play(m)
		to := g.record(p, m, g.key(p).ply+1)
		g.game.Undo(m)
		if child := g.info(to); child.listedBy != p {
			child.listedBy, branches = p, append(branches, Branch{m, to})
		}
	}
	g.info(p).branches = branches
	return branches
}

// Options returns the way to find the quickest win: the [Max] rule, and an
// admissible heuristic.
func (g *Game) Options() Options[Position] {
	return Options[Position]{Rule: Max, Heuristic: statespace.Heuristic[Position]{Estimate: g.estimate, Admissible: true}}
}

// HeldBytes implements [statespace.Holder].
func (g *Game) HeldBytes() int64 {
	const branchBytes = 32 // for each position
	return g.positions.Bytes() + branchBytes*int64(g.positions.Len())
}

// IsTerminal reports whether the game is won at p.
func (g *Game) IsTerminal(p Position) bool { return g.info(p).outcome == games.Win }

// estimate is one ply, or infinity where the rules or a [games.Bounder] rule
// the win out.
func (g *Game) estimate(p Position) float64 {
	if g.info(p).hopeless {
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
