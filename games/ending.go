package games

// Ender names the rule that ended a game, for records and front-ends.
type Ender interface {
	// Ending returns a few words in lower case, such as "stalemate", or "" in
	// an unfinished game.
	Ending() string
}

// LineMaker is won by making a line, which a front-end can point out.
type LineMaker interface {
	// WinningCells names each cell of every line that has won, as "d1" with a1
	// at the bottom left. It returns none unless the game is won.
	WinningCells() []string
}
