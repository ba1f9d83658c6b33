package games

// StyleNeeder is a game with positions that other programs understand only in
// a style other than [Plain], as Chess960 is to chess programs.
type StyleNeeder interface {
	// NeededStyle returns the style that the position needs, or Plain.
	NeededStyle() Style
}

// NeededStyle returns the style that other programs need for g, or [Plain].
func NeededStyle(g Game) Style {
	if n, ok := g.(StyleNeeder); ok {
		return n.NeededStyle()
	}
	return Plain
}
