package games

// Tablebase knows how a game's endings turn out under perfect play, counting
// the rules that draw a game for lack of progress, such as chess's fifty-move
// rule. [Spec.OpenTablebase] opens one.
//
// It is safe for concurrent use. Its methods take positions of the game that it
// was opened for, and leave them as they were. It does not know which earlier
// positions a winning line might repeat.
type Tablebase interface {
	// Probe returns the result of an unfinished position for the side to move,
	// or [Ongoing]. It is meant for every node of a search: it takes a few
	// nanoseconds where the tables do not reach, and it may answer only where
	// play has just entered a table.
	Probe(g Game) Outcome

	// Value is Probe for any position that the tables hold, however close to a
	// draw for lack of progress. It costs more, and suits adjudication.
	Value(g Game) Outcome

	// RankMoves returns a value for each of the legal moves, or nil unless the
	// tables hold them all. A player who always picks among the moves of the
	// highest rank gets the best result that there is, so a search of those
	// alone needs no Probe.
	RankMoves(g Game, moves []Move) []TableValue

	// Err returns the first damage that was met in a table, or nil. Positions
	// that need a damaged table count as not held.
	Err() error

	// Close frees the tables. No other call may be under way, or follow.
	Close() error
}

// TableValue is what a [Tablebase] knows of a move.
type TableValue struct {
	// Outcome is the result for the player who makes the move. It is [Ongoing]
	// where the tables cannot tell whether a rule against slow play strikes first.
	Outcome Outcome
	// Rank is higher for a better result, and among wins for moves that make
	// the progress that is needed. Moves that serve equally share a rank.
	Rank int
}
