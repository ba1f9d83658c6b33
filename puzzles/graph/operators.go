package graph

import "github.com/boyi-engine/boyi/puzzles"

// operators returns a move to each node, by its one word and by its name.
func (g *Graph) operators(words []string) []puzzles.Operator {
	all := make([]puzzles.Operator, len(words))
	for n, word := range words {
		all[n] = puzzles.Operator{word, g.names[n]}
	}
	return all
}
