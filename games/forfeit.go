package games

// WinRuler rules wins out at a glance, which decides whether running out of time
// loses or draws.
type WinRuler interface {
	// CannotWin reports that no series of legal moves, however bad, ends in a
	// win for p. It may miss cases that are costly to see.
	CannotWin(p Player) bool
}
