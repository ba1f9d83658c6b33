package main

import "github.com/boyi-engine/boyi/games"

// gameCatalog lists the built-in games, the default first.
func gameCatalog() games.Catalog {
	return games.Catalog{}
}
