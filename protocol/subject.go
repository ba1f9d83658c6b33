package protocol

// subject is the game or puzzle that the Game option selects, in some position.
type subject interface {
	// setPosition reads what follows "position". After an error, nothing else
	// is called until a later position has been accepted.
	setPosition(text string) error
	// preparation returns work that is better done before the clock runs.
	preparation(with settings) plan
	// plan returns the work that a "go" asks for.
	plan(o order, with settings) plan
	// evaluation returns the work that "eval" asks for.
	evaluation(with settings) plan
	// status answers the queries of UGI.
	status() status
	// describe answers "d".
	describe(with settings) string
	// state answers "state", but for what status tells.
	state() state
}

// status is the state of play, in UGI's terms.
type status struct {
	firstToMove, over bool
	// result is "p1win", "p2win", "draw" or "none".
	result string
}
