package puzzles

// PathCost returns what moves cost from where p stands. It reports false if one
// is illegal, or if p does not come from [New].
func PathCost(p Playable, moves []string) (cost float64, known bool) {
	if modelled, ok := p.(interface {
		pathCost([]string) (float64, bool)
	}); ok {
		return modelled.pathCost(moves)
	}
	return 0, false
}

func (in *instance[S]) pathCost(moves []string) (cost float64, known bool) {
	path, err := in.follow(moves)
	for _, step := range path {
		cost += step.Cost
	}
	return cost, err == nil
}
