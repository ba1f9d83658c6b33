package games

// Repertoire suggests opening moves, as a Polyglot book does in chess. Unlike a
// [Book] it proves nothing. [Spec.OpenRepertoire] opens one. It is safe for
// concurrent use.
type Repertoire interface {
	// Suggest returns legal moves of g, or none if it lacks the position. It
	// leaves g as it was.
	Suggest(g Game) ([]Suggestion, error)
}

// Suggestion is a move of a [Repertoire].
type Suggestion struct {
	Move Move
	// Weight is above 0. Moves are meant to be played in proportion to it.
	Weight int
}
