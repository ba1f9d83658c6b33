package puzzles

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/boyi-engine/boyi/statespace"
)

// instance is a model, standing at the state that played leads to.
type instance[S comparable] struct {
	model  *Model[S]
	at     S
	played []string
	// source is the text that the instance was read from, if that is known.
	source string
}

func (in *instance[S]) readFrom(source string) Instance {
	return &instance[S]{in.model, in.at, in.played, source}
}

func (in *instance[S]) Text() string {
	if in.model.TextAt != nil {
		return in.model.TextAt(in.at)
	}
	text := cmp.Or(in.source, "startpos")
	if in.model.Text != nil {
		text = in.model.Text()
	}
	if len(in.played) > 0 {
		text += " moves " + strings.Join(in.played, " ")
	}
	return text
}

func (in *instance[S]) Diagram() string { return in.model.Diagram(in.at) }

func (in *instance[S]) State() State { return State{in.model.Label(in.at), in.Diagram()} }

func (in *instance[S]) Solved() bool { return in.model.Problem.IsGoal(in.at) }

func (in *instance[S]) Moves() []string {
	return in.model.moveTexts(in.model.Problem.Successors(in.at, nil))
}

func (in *instance[S]) Play(moves ...string) (Playable, error) {
	path, err := in.follow(moves)
	if err != nil {
		return nil, err
	}
	end := in.at
	if len(path) > 0 {
		end = path[len(path)-1].To
	}
	return &instance[S]{in.model, end, slices.Concat(in.played, in.model.moveTexts(path)), in.source}, nil
}

// follow returns the steps that moves name. Of several with one name it takes
// the first, preferring the same letter case.
func (in *instance[S]) follow(moves []string) ([]statespace.Step[S], error) {
	path := make([]statespace.Step[S], len(moves))
	var steps []statespace.Step[S]
	state := in.at
	for i, move := range moves {
		steps = in.model.Problem.Successors(state, steps[:0])
		at := slices.IndexFunc(steps, func(s statespace.Step[S]) bool { return in.model.MoveText(s) == move })
		if at < 0 {
			at = indexFold(in.model.moveTexts(steps), move)
		}
		switch {
		case len(steps) == 0:
			return nil, fmt.Errorf("move %d: illegal move %.40q: no move is possible", i+1, move)
		case at < 0:
			return nil, fmt.Errorf("move %d: illegal move %.40q: a legal one is %s", i+1, move, in.model.MoveText(steps[0]))
		}
		path[i], state = steps[at], steps[at].To
	}
	return path, nil
}

func (in *instance[S]) Shuffle(rng *rand.Rand) (Playable, bool) {
	if in.model.Shuffle == nil || in.model.TextAt == nil {
		return nil, false
	}
	return &instance[S]{model: in.model, at: in.model.Shuffle(rng)}, true
}

func (in *instance[S]) Explore(ctx context.Context, maxStates int) Graph {
	found := statespace.Explore(ctx, in.model.Problem, in.at, maxStates)
	g := Graph{Graph: statespace.Graph[State]{Goals: found.Goals, Edges: found.Edges, Complete: found.Complete}}
	for _, s := range found.States {
		g.States = append(g.States, in.model.describe(s))
	}
	for _, e := range found.Edges {
		g.MoveTexts = append(g.MoveTexts, in.model.MoveText(statespace.Step[S]{To: found.States[e.To], Move: e.Move}))
	}
	return g
}
