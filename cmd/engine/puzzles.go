package main

import (
	"github.com/boyi-engine/boyi/puzzles"
	"github.com/boyi-engine/boyi/puzzles/graph"
	"github.com/boyi-engine/boyi/puzzles/hanoi"
	"github.com/boyi-engine/boyi/puzzles/jugs"
	"github.com/boyi-engine/boyi/puzzles/maze"
	"github.com/boyi-engine/boyi/puzzles/queens"
	"github.com/boyi-engine/boyi/puzzles/reduction"
	"github.com/boyi-engine/boyi/puzzles/river"
	"github.com/boyi-engine/boyi/puzzles/sliding"
	"github.com/boyi-engine/boyi/puzzles/tsp"
)

// puzzleCatalog lists the puzzles that the program offers.
func puzzleCatalog() puzzles.Catalog {
	return puzzles.Catalog{
		sliding.Spec(),
		river.MissionariesSpec(),
		river.FarmerSpec(),
		jugs.Spec(),
		hanoi.Spec(),
		queens.Spec(),
		maze.Spec(),
		tsp.Spec(),
		graph.Spec(),
		reduction.Spec(),
	}
}
