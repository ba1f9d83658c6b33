package games

// BookFor returns the book to use in g: given, or if that is nil the game's own,
// or nil.
func BookFor(g Game, given Book) Book {
	if booked, ok := g.(Booked); ok && given == nil {
		return booked.Book()
	}
	return given
}
