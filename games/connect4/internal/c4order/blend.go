package c4order

// Blend weighs the traits of a move, of which the network's rank is one. The
// others mean the same on every size of board.
//
// The network learns from each proof by itself, so it cannot see that steady
// habits make different lines of a search meet. A blend is fitted to whole
// searches, and adds those habits.
type Blend [Traits]int32

// The traits of a move.
const (
	// The move makes this many threats: where zugzwang favours the mover;
	// elsewhere; playable at once; playable after one more stone; next to one
	// of the mover's in a column; or above one of the other side's.
	ZugzwangThreats = iota
	OtherThreats
	ForcingThreats
	NearThreats
	StackedThreats
	ShadowedThreats
	// The move lets the other side block an old threat.
	Spoils
	// The cell lies on this many lines, and in this row.
	Lines
	Row
	// The cell is an even number of rows below the top, or is the top.
	Claimed
	Top
	// The other side would make a threat in the cell, or in the one above; or
	// the mover would in the one above.
	Blocks
	OpensTheirs
	OpensMine
	// Opinion multiplies the network's rank, in units of 1/OpinionScale.
	Opinion
	Traits

	OpinionScale = 1 << 10
)
