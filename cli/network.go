package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/boyi-engine/boyi/eval/nnue"
	"github.com/boyi-engine/boyi/games"
)

// evalFlag is --eval: the path of a network, or "" for the game's own evaluation.
type evalFlag struct{ path string }

func (f *evalFlag) addTo(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.path, "eval", "", "evaluate with the network in `FILE`, which 'engine train' writes")
}

// load returns the network for spec's game, or nil if the flag is not given.
func (f *evalFlag) load(spec games.Spec) (network *nnue.Network, err error) {
	if f.path == "" {
		return nil, nil
	}
	if network, err = nnue.Load(f.path, spec); err != nil {
		return nil, fmt.Errorf("--eval: %w", err)
	}
	return network, nil
}

// check refuses at once a network that the protocol loop would refuse at its first search.
func (f *evalFlag) check(a *app, game string) error {
	if f.path == "" {
		return nil
	}
	spec, err := a.findGame(game)
	if err == nil {
		_, err = f.load(spec)
	}
	return err
}
