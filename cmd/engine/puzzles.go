package main

import (
	"github.com/boyi-engine/boyi/puzzles"
	"github.com/boyi-engine/boyi/puzzles/reduction"
)

// puzzleCatalog lists the puzzles that the program offers.
func puzzleCatalog() puzzles.Catalog { return puzzles.Catalog{reduction.Spec()} }
