package puzzles

// Pricer is a [Playable] that knows what moves cost, as those from [New] do.
type Pricer interface {
	// PathCost returns the cost of moves, made from where the instance stands.
	// The error is that of [Playable.Play].
	PathCost(moves ...string) (float64, error)
}

func (in *instance[S]) PathCost(moves ...string) (cost float64, err error) {
	path, err := in.follow(moves)
	for _, step := range path {
		cost += step.Cost
	}
	return cost, err
}
