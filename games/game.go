// Package games is the contract between two-player games and the searches
// that play them.
//
// A game implements [Game], six methods. Everything else is an optional
// capability: a small interface that a search detects once and that makes it
// faster or stronger. A [Spec] gives a game a name and a start, which is all
// that the protocol loop, analysis and matches need. Package gametest checks a
// game against everything promised here.
package games

// Move is one move, encoded as its game likes. A move means something only in
// the position that generated it.
//
// Two hints, neither needed for right results: searches learn which moves tend
// to work by their low [HistoryBits] bits, so put what a move does there (the
// cell, or the piece and its destination); and only moves below 1<<23 - 1 are
// remembered between visits to a position, and below 1<<12 apart from their
// mirror images.
type Move uint32

// NoMove is the one value that no game may use as a move.
const NoMove Move = 1<<32 - 1

// HistoryBits is how many low bits of a [Move] identify it across positions.
const HistoryBits = 10

// Game is a position of a two-player, zero-sum game of perfect information,
// together with its rules.
//
// Turns alternate unless the game is a [Turner]. Every line of play must end,
// unless the game has [DrawRules]. A player who must pass has a move that
// passes. A Game is used by one goroutine at a time.
type Game interface {
	// Moves appends the legal moves to buf and returns it. The order must
	// depend on the position alone. A finished game has no moves, and an
	// unfinished one has at least one.
	Moves(buf []Move) []Move

	// Play makes m, which must be legal.
	Play(m Move)

	// Undo takes back m, which must be the last move played and not undone.
	Undo(m Move)

	// Outcome tells whether the game is over, and how it ended for the side
	// that would move next.
	Outcome() Outcome

	// Key identifies the position as the side to move sees it. Positions may
	// share a key only if they are worth the same in every way, as mirror
	// images are, or by the chance collision of a 64-bit hash. A key need not
	// look random.
	Key() uint64

	// Clone returns a copy, of the same type, that shares no changing state
	// and can undo the same moves.
	Clone() Game
}

// TakeBack undoes line, which must be the last moves played in g.
func TakeBack(g Game, line []Move) {
	for i := len(line) - 1; i >= 0; i-- {
		g.Undo(line[i])
	}
}

// Outcome is the state of a game, for the side to move.
type Outcome uint8

// The outcomes.
const (
	Ongoing Outcome = iota
	Win
	Loss
	Draw
)

// String returns "ongoing", "win", "loss" or "draw".
func (o Outcome) String() string {
	switch o {
	case Win:
		return "win"
	case Loss:
		return "loss"
	case Draw:
		return "draw"
	default:
		return "ongoing"
	}
}

// Reversed returns the same outcome as the other side sees it.
func (o Outcome) Reversed() Outcome {
	switch o {
	case Win:
		return Loss
	case Loss:
		return Win
	default:
		return o
	}
}

// Score returns the value of a game that has ended in o, and 0 for [Ongoing].
func (o Outcome) Score() Score {
	switch o {
	case Win:
		return Won
	case Loss:
		return -Won
	default:
		return 0
	}
}

// Player is one of the two sides.
type Player uint8

// The players. First moves first from the start position.
const (
	First Player = iota
	Second
)

// Other returns p's opponent.
func (p Player) Other() Player { return p ^ 1 }
