package train

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/boyi-engine/boyi/eval/nnue"
	"github.com/boyi-engine/boyi/games"
)

// longestGame is the number of plies after which self-play gives a game up.
const longestGame = 400

// subject is a game that is being learned.
type subject struct {
	spec   games.Spec
	inputs *nnue.Inputs
	// symmetries map each feature to its image. The first is the identity.
	symmetries [][]uint32
	repeated   []repeated
}

// subjectOf returns an error if spec's game cannot feed a network.
func subjectOf(spec games.Spec) (*subject, error) {
	inputs, err := nnue.InputsOf(spec)
	if err != nil {
		return nil, err
	}
	s := &subject{spec: spec, inputs: inputs}
	if err := s.checkFeatures(); err != nil {
		return nil, fmt.Errorf("%s: %w", spec.Name, err)
	}
	s.repeated = repeatedFeatures(s)
	identity := make([]uint32, inputs.Shape(0).Features)
	for i := range identity {
		identity[i] = uint32(i)
	}
	s.symmetries = [][]uint32{identity}
	switch g := spec.Start().(type) {
	case games.Featurer:
		if symmetric, ok := g.(games.FeatureSymmetries); ok {
			s.symmetries = append(s.symmetries, symmetric.Symmetries()...)
		}
	case games.Boarder:
		s.symmetries = append(s.symmetries, boardSymmetries(spec, g.Board(), identity)...)
	}
	for i, symmetry := range s.symmetries {
		if len(symmetry) != len(identity) || int(slices.Max(symmetry)) >= len(identity) {
			return nil, fmt.Errorf("%s: symmetry %d does not map each of the %d features to one of them", spec.Name, i, len(identity))
		}
	}
	return s, nil
}

func (s *subject) newReader(g games.Game) *reader {
	r := &reader{shape: s.inputs.Shape(0)}
	r.Attach(g)
	return r
}

// checkFeatures looks for faults that would spoil the training in silence.
func (s *subject) checkFeatures() (err error) {
	random := newRandom(1)
	for range 10 {
		g := s.spec.Start()
		if g.Outcome() != games.Ongoing {
			return games.ErrGameOver
		}
		r := s.newReader(g)
		_, featured := g.(games.Featurer)
		wander(g, random, func(ply int) bool {
			mover := games.TurnOf(g, ply)
			if features := r.Features(mover, nil); len(features) > 0 && int(slices.Max(features)) >= r.shape.Features {
				err = fmt.Errorf("feature %d is beyond the %d that the game or its board declares", slices.Max(features), r.shape.Features)
			} else if !featured && g.Outcome() == games.Ongoing && nnue.MoverOf(g) != mover {
				err = fmt.Errorf("after %d moves the board does not show whose turn it is: give the game a Turn method (games.Turner)", ply)
			}
			return err == nil
		})
	}
	return err
}

// wander plays random moves in g, and calls visit at each position until it
// returns false. It reports whether it got to the end.
func wander(g games.Game, random *rand.Rand, visit func(ply int) bool) bool {
	for ply := 0; visit(ply); ply++ {
		if g.Outcome() != games.Ongoing || ply == longestGame {
			return true
		}
		moves := games.LikelyMoves(g, nil)
		g.Play(moves[random.IntN(len(moves))])
	}
	return false
}
