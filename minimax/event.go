package minimax

import "github.com/boyi-engine/boyi/games"

// Infinity is beyond every score: α starts at -Infinity, and β at Infinity.
const Infinity = games.Won + 1

// EventKind is a step of the search.
type EventKind string

// The steps. A node gives Enter; then either Leaf, or for each child that
// child's events and a BackUp, and perhaps a cut; then Leave.
const (
	// Enter arrives at a node.
	Enter EventKind = "enter"
	// Leaf takes the static value of a finished game or a node at the horizon.
	Leaf EventKind = "leaf"
	// BackUp weighs a child's value against the node's best so far.
	BackUp EventKind = "back up"
	// AlphaCut abandons a MIN node whose β is at most an ancestor's α.
	AlphaCut EventKind = "alpha cut"
	// BetaCut abandons a MAX node whose α is at least an ancestor's β.
	BetaCut EventKind = "beta cut"
	// Leave returns the node's value to its parent.
	Leave EventKind = "leave"
)

// Event is a step at one node. All values are from the side of MAX, who moves
// at the root unless [Options.MinRoot] is set. Wins and losses count their
// distance from the root.
type Event struct {
	Kind EventKind
	// Ply is the node's distance from the root.
	Ply int
	// Max reports that MAX moves at the node. After an extra turn it is the
	// same as at the parent.
	Max bool
	// Move led to the node (Enter, Leaf), or to the child just searched
	// (BackUp, cuts), or is the node's best (Leave). It is [games.NoMove]
	// where there is none.
	Move games.Move
	// Value is the node's static value (Leaf), or its best so far. At Leave
	// it is only a bound if it is not strictly inside the window of Enter.
	Value games.Score
	// Child is the value that the child returned (BackUp, cuts).
	Child games.Score
	// Alpha and Beta are the window after this step. They stay infinite in
	// plain minimax.
	Alpha, Beta games.Score
	// Moves are the parent's other moves that were merged into Move (Enter),
	// or the node's moves that go unsearched (cuts). The slice is valid only
	// during the call.
	Moves []games.Move
}
