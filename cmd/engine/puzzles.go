package main

import "github.com/boyi-engine/boyi/puzzles"

// puzzleCatalog lists the puzzles that the program offers.
func puzzleCatalog() puzzles.Catalog { return puzzles.Catalog{} }
