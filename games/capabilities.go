package games

import "context"

// Evaluator estimates positions, which lets a search play well at its horizon.
// Without it or a network, a game is played by Monte-Carlo tree search, and a
// search to a fixed depth counts every unfinished position as even.
type Evaluator interface {
	// Evaluate returns the worth of an unfinished position to the side to
	// move, within ±MaxEval.
	Evaluate() Score
}

// Ranker says which moves to try first. It changes speed, never values.
type Ranker interface {
	// Rank sets ranks[i] for each legal moves[i]; the slices are equally
	// long. Higher is tried earlier, and ties keep their order. Ranks lie
	// within ±(1<<24). In selective search, what has been learned about
	// a move (up to ±50,000) is added to its rank.
	Rank(moves []Move, ranks []int32)
}

// GoalRanker is a [Ranker] whose order depends on what a search asks.
type GoalRanker interface {
	Ranker

	// RankFor is Rank for a search that wants to know whether any move is worth
	// at least goal. It may favour the moves that answer that soonest.
	RankFor(goal Score, moves []Move, ranks []int32)
}

// Forecaster knows keys ahead of play, so that a search can prefetch children
// and look them all up before it enters any.
type Forecaster interface {
	// KeysAfter sets keys[i] to what Key would return after the legal move
	// moves[i]; the slices are equally long.
	KeysAfter(moves []Move, keys []uint64)
}

// Bounder proves things about a position without searching it.
type Bounder interface {
	// Bounds returns scores between which the position's value under perfect
	// play lies, both included. They are trusted as proof, so they must never
	// be wrong. Knowing nothing is (-Won, Won); a win of unknown length is
	// (Winning, Won); at most a draw is (-Won, 0). Both equal
	// Outcome().Score() in a finished game.
	Bounds() (lo, hi Score)
}

// GoalBounder is a [Bounder] with rules that are worth their cost only for
// some questions.
type GoalBounder interface {
	Bounder

	// BoundsFor is Bounds for a search that wants to know whether the value
	// is at least goal. Its bounds must be as true, but need be tight only
	// where that answers the question.
	BoundsFor(goal Score) (lo, hi Score)
}

// Selector spares a search the moves that cannot be best.
type Selector interface {
	// Candidates appends to buf some of the legal moves, among them at least
	// one that is best under perfect play, distance included. The order must
	// depend on the position alone. It is called on unfinished games only.
	Candidates(buf []Move) []Move
}

// Finite knows how long the game can still last, which guides the order of a
// solver's questions.
type Finite interface {
	// PliesLeft returns a number of moves that no continuation exceeds.
	PliesLeft() int
}

// Turner says whose turn it is. A game needs it if a player can move twice in
// a row, or if a position can be set up with [Second] to move.
type Turner interface {
	// Turn returns the side to move. In a finished game it is the side for
	// which Outcome speaks.
	Turn() Player
}

// DrawRules marks a game whose positions can recur, and tells the draws that
// end such play: repetition, move counters, dead positions.
//
// These draws leave moves legal, since players may play on: Outcome reports
// [Draw] while Moves still lists them. No other game may do that. Key must tell
// positions apart by a move counter once it is close to ending the game.
type DrawRules interface {
	// Drawn reports whether Outcome is such a draw, or the position already
	// stood on the board within the last plies moves. Searches pass their
	// distance from the root, since what can be repeated once can be again.
	Drawn(plies int) bool
}

// Tactical separates noisy moves, which change the evaluation sharply, from
// quiet ones. It turns on quiescence and the boldest pruning,
// which play far deeper but prove nothing. Solving ignores it.
//
// Selective search asks for Outcome only where it finds no move. Margins assume
// that 100 is a small but clear advantage, like a pawn.
type Tactical interface {
	Evaluator

	// NoisyMoves and QuietMoves append to buf two parts of Moves that
	// together hold each legal move once. Every chain of noisy moves must
	// soon run out.
	NoisyMoves(buf []Move) []Move
	QuietMoves(buf []Move) []Move

	// Noisy reports whether the legal move m is among NoisyMoves.
	Noisy(m Move) bool

	// Legal reports whether m is among Moves. It must cope with any value.
	Legal(m Move) bool

	// InCheck reports whether the side to move must answer a threat, so that
	// Evaluate cannot be trusted. It is true in a won or lost position.
	InCheck() bool
}

// Threatener lists threats that leave one answer, such as fours in gomoku. At
// little cost, the search of a [Tactical] game then finds the wins that a long
// sequence of them forces. The answer is the only one of [Selector]'s candidates.
type Threatener interface {
	// Threats appends to buf legal moves that may begin such a win in an
	// unfinished game, or carry on from the mover's threat last, unless that is NoMove.
	Threats(last Move, buf []Move) []Move
}

// Shortlister spares the search of a [Tactical] game the quiet moves that are
// hardly ever good. They are still tried before a loss is announced.
type Shortlister interface {
	// Shortlist appends to buf those of QuietMoves that are worth a look.
	Shortlist(buf []Move) []Move
}

// LikelyMoves appends to buf the noisy moves and the shortlist of a [Shortlister].
// In check, in another game, or if there are none, it appends all moves.
func LikelyMoves(g Game, buf []Move) []Move {
	tactical, isTactical := g.(Tactical)
	if lister, ok := g.(Shortlister); ok && isTactical && !tactical.InCheck() {
		if likely := lister.Shortlist(tactical.NoisyMoves(buf)); len(likely) > len(buf) {
			return likely
		}
	}
	return g.Moves(buf)
}

// Exchanger foresees the trade that a move starts. It serves [Tactical] games.
type Exchanger interface {
	// Gains reports whether the legal move m nets at least threshold once
	// both sides have made the recaptures that pay.
	Gains(m Move, threshold Score) bool
}

// Capturer says what a noisy move takes, so that a search of a [Tactical] game
// can learn which captures work (capture history).
type Capturer interface {
	// Victim returns a number below 64 for the kind of thing that the legal move m takes.
	Victim(m Move) uint8
}

// Exposer says how a quiet move stands to the other side's attacks, so that a
// search learns apart the moves that flee and those that walk into danger (threat history).
type Exposer interface {
	// Exposures sets exposures[i] to a number below 64 for the legal move moves[i]:
	// say, one bit if it leaves an attacked place, and another if it enters one.
	Exposures(moves []Move, exposures []uint8)
}

// StructureKeys is the number of keys that [Structured] gives.
const StructureKeys = 3

// Structured names the parts of a position that change slowly. A search learns
// how far the evaluation is off for each, and corrects it (correction history).
type Structured interface {
	// Structure returns a key for each of three parts, such as the pawns and
	// each side's pieces. A key need not look random.
	Structure() (a, b, c uint64)
}

// SearchTuner sets search parameters for its game, in place of their defaults.
// They change how well it is played, never what is proved.
type SearchTuner interface {
	// SearchParameters returns values by the names that alphabeta.Parameters
	// lists. They are the same in every position.
	SearchParameters() map[string]int
}

// CheckSpotter tells checks from other moves before they are played, so that a
// search of a [Tactical] game does not prune the attacks that decide it.
type CheckSpotter interface {
	// GivesCheck reports whether InCheck would be true after the legal move m.
	// It may miss checks that are costly to see.
	GivesCheck(m Move) bool
	// QuietChecks appends to buf those of QuietMoves for which GivesCheck is true.
	QuietChecks(buf []Move) []Move
}

// NullMover lets a search of a [Tactical] game ask what would happen if the
// side to move did nothing.
type NullMover interface {
	// PlayNull hands the turn over and returns true, or changes nothing and
	// returns false where having to move may be a burden (zugzwang). It is
	// never called in check.
	PlayNull() bool
	// UndoNull takes back a PlayNull that returned true.
	UndoNull()
}

// Book holds exact values of opening positions of a game whose lines all
// end. It is safe for concurrent use.
type Book interface {
	// Value returns the value under perfect play of the position with this
	// key, and false if the book lacks it.
	Value(key uint64) (Score, bool)
	// LeastPliesLeft is the least PliesLeft of any position in the book, or 0
	// if the game is not [Finite].
	LeastPliesLeft() int
}

// Booked comes with an opening book.
type Booked interface {
	// Book returns the book, or nil if these rules have none.
	Book() Book
}

// Preparer has tables to compute before it can be searched at speed.
type Preparer interface {
	// Prepare computes what this position and all that follow from it need.
	// If ctx ends first it returns ctx's error within a millisecond or so,
	// and keeps its progress; with nothing left to do it returns nil, even if
	// ctx has ended. Other methods work without it, but may block.
	Prepare(ctx context.Context) error
}

// Traits are facts about a game that never change during play. The zero value
// is safe for a type that plays one set of rules.
type Traits struct {
	// Rules tells apart the games that one type plays, such as board sizes,
	// whose keys must not meet in one table.
	Rules string
	// ExactKey promises that keys never collide by chance.
	ExactKey bool
	// DistinctKeys promises that positions share a key only if the same moves do
	// the same in them, so that no mirror image does. It saves a search checking
	// the moves that it remembers.
	DistinctKeys bool
	// WholeMates has a win reported with its distance only once its line reaches
	// the end of the game, since chess programs check the one against the other.
	WholeMates bool
	// Alternating promises that a [Turner] never gives an extra turn, which
	// saves asking after each move.
	Alternating bool
}

// Describer states a game's [Traits].
type Describer interface {
	// Traits returns the same value in every position of a game.
	Traits() Traits
}

// TraitsOf returns g's traits, with Alternating set if g is no [Turner].
func TraitsOf(g Game) Traits {
	var traits Traits
	if d, ok := g.(Describer); ok {
		traits = d.Traits()
	}
	if _, ok := g.(Turner); !ok {
		traits.Alternating = true
	}
	return traits
}

// TurnOf returns the side to move in g, which was reached by plies moves from
// a position that a [Spec] set up.
func TurnOf(g Game, plies int) Player {
	if t, ok := g.(Turner); ok {
		return t.Turn()
	}
	return Player(plies & 1)
}
