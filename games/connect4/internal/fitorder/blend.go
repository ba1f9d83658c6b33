package main

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"

	"github.com/spf13/cobra"

	"github.com/boyi-engine/boyi/alphabeta"
	"github.com/boyi-engine/boyi/games/connect4/internal/c4order"
	"github.com/boyi-engine/boyi/internal/measure/progress"
	"github.com/boyi-engine/boyi/train/adam"
)

const blends = 2 * c4order.Roles

// trialsPerStep are averaged, since one says little.
const trialsPerStep = 10

// mixture is every blend's weights in turn, in units of their reach.
type mixture [blends * c4order.Traits]float32

// reach is how far a trial moves a trait's weight: enough to change some orders.
func reach(trait int) float64 {
	switch trait {
	case c4order.Lines:
		return 70
	case c4order.Row:
		return 150
	case c4order.Opinion:
		return c4order.OpinionScale / 6
	case c4order.Claimed, c4order.Top, c4order.Blocks, c4order.OpensTheirs, c4order.OpensMine:
		return 450
	default:
		return 750
	}
}

// firstGuess prefers threats, then the centre.
func firstGuess() c4order.Blend {
	return c4order.Blend{
		c4order.ZugzwangThreats: 2000, c4order.OtherThreats: 1500, c4order.ForcingThreats: 2000,
		c4order.NearThreats: 750, c4order.Lines: 300, c4order.Opinion: c4order.OpinionScale,
	}
}

// blender estimates the gradient of the blends by simultaneous perturbation: it
// solves a position with the weights moved one way and then the other, and
// compares the nodes.
type blender struct {
	network      *c4order.Network
	engine       *alphabeta.Engine
	random       *rand.Rand
	weights      mixture
	fewest, most int
	nodes        int64
}

func blendCommand() *cobra.Command {
	b := blender{network: new(c4order.Network)}
	cmd := &cobra.Command{Use: "blend OUTPUT", Short: "Tune the built-in blends on whole searches, and write all weights", Args: cobra.ExactArgs(1)}
	positions := cmd.Flags().Int("positions", 30_000, "random positions to solve, twice each")
	seed := cmd.Flags().Uint64("seed", 1, "picks the positions")
	rate := cmd.Flags().Float64("rate", 0.03, "size of the first steps")
	fresh := cmd.Flags().Bool("fresh", false, "start from a first guess, not from the built-in blends")
	cmd.Flags().IntVar(&b.fewest, "fewest", 12, "fewest stones in a position")
	cmd.Flags().IntVar(&b.most, "most", 22, "most stones in a position")
	cmd.Flags().Int64Var(&b.nodes, "nodes", 60_000, "most nodes to spend on a position")
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		if b.engine, err = alphabeta.New(alphabeta.Options{HashMB: 8}); err != nil {
			return err
		}
		defer b.engine.Close()
		*b.network, b.random, b.most = *c4order.Fitted(), rand.New(rand.NewPCG(*seed, 1)), max(b.most, b.fewest)
		for i, blend := range b.network.Blends {
			if *fresh {
				blend = firstGuess()
			}
			for trait, weight := range blend {
				b.weights[i*c4order.Traits+trait] = float32(float64(weight) / reach(trait))
			}
		}
		if err := b.tune(cmd.Context(), *positions, *rate); err != nil {
			return err
		}
		fmt.Fprintln(cmd.OutOrStdout(), b.network.Blends)
		return write(args[0], b.network)
	}
	return cmd
}

func (b *blender) tune(ctx context.Context, positions int, rate float64) error {
	bar := progress.New(int64(positions), "positions")
	defer bar.Close()
	optimiser := adam.Optimiser{Weights: b.weights[:], Limit: math.MaxFloat32}
	var gradient mixture
	for i := 0; i < positions && ctx.Err() == nil; i++ {
		g, _ := randomPosition(b.random, b.fewest, b.most)
		g.RankWith(b.network)
		way := b.direction()
		one, other := b.cost(ctx, g, &way, 1), b.cost(ctx, g, &way, -1)
		// Hard positions count for more, as they do in the total time.
		gain := min(max(math.Log(other/one), -1), 1) * math.Sqrt(min(one, other)/float64(b.nodes))
		for weight, along := range way {
			gradient[weight] -= float32(gain) * along
		}
		if (i+1)%trialsPerStep == 0 {
			optimiser.Step(gradient[:], float32(rate*(1-float64(i)/float64(positions))))
		}
		_ = bar.Add(1)
	}
	b.apply(new(mixture), 0)
	return ctx.Err()
}

// direction moves like blends alike, so that what they share is learned sooner.
func (b *blender) direction() (way mixture) {
	sign := func() float32 { return float32(2*b.random.IntN(2) - 1) }
	for trait := range c4order.Traits {
		byAim := [4]float32{sign(), sign(), sign(), sign()}
		for blend := range blends {
			way[blend*c4order.Traits+trait] = 0.7*byAim[blend/2] + 0.7*sign()
		}
	}
	return way
}

func (b *blender) apply(way *mixture, distance float32) {
	for i, along := range way {
		blend, trait := i/c4order.Traits, i%c4order.Traits
		b.network.Blends[blend][trait] = int32(math.Round(float64(b.weights[i]+distance*along) * reach(trait)))
	}
}

func (b *blender) cost(ctx context.Context, g solvable, way *mixture, distance float32) float64 {
	b.apply(way, distance)
	b.engine.Clear()
	r := b.engine.Solve(ctx, g, alphabeta.Request{Limits: alphabeta.Limits{Nodes: b.nodes}, FirstMoveOnly: true, NoBook: true})
	return float64(r.Nodes + 1)
}
