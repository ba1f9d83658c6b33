package games

// Heaper describes a game that is played with heaps of coins, whose number and
// sizes no grid could hold. It is to such a game what [Boarder] is to others.
type Heaper interface {
	// HeapRules returns the same value in every position of a game.
	HeapRules() HeapRules
	// Heaps appends to buf the size of each heap that is not empty.
	Heaps(buf []int) []int
	// Takes returns the size of the heap in which the legal move m is made, and
	// the coins that it takes off. The move changes no other heap.
	Takes(m Move) (heap, coins int)
}

// HeapRules tell a front-end how to offer a [Heaper]'s moves.
type HeapRules struct {
	// Splits is set if the coins taken off become a heap, and do not leave the game.
	Splits bool
	// Notation spells a move, so that one can be made without a list of
	// millions: {heap} is the heap's size, {taken} the coins taken off and
	// {left} the rest. [ParseMove] must read the result.
	Notation string
}
