package main

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/games/connect4"
	"github.com/boyi-engine/boyi/games/connect4/internal/c4order"
	"github.com/boyi-engine/boyi/internal/measure/progress"
	"github.com/boyi-engine/boyi/train/adam"
)

const (
	// heldOut is one in how many batches only measure the fit.
	heldOut   = 20
	batchSize = 128
	// maxWeight is the largest output weight that rounding keeps.
	maxWeight = 8
)

func fitCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "fit OUTPUT JOURNAL...", Short: "Fit the network, and write it with the built-in blends", Args: cobra.MinimumNArgs(2)}
	epochs := cmd.Flags().Int("epochs", 4, "passes over the samples")
	rate := cmd.Flags().Float32("rate", 0.005, "size of the first steps")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		training, unseen, err := readExamples(args[1:])
		if err != nil {
			return err
		}
		n, err := train(cmd.Context(), training, *epochs, *rate)
		if err != nil {
			return err
		}
		fmt.Fprintf(cmd.OutOrStdout(), "%d examples; on %d others, the first choice costs %.3f times the best\n",
			len(training), len(unseen), n.excess(unseen))
		return write(args[0], n.rounded())
	}
	return cmd
}

// readExamples returns the samples to learn from, with their mirror images, and
// those held out.
func readExamples(paths []string) (training, unseen []example, err error) {
	spec := connect4.Spec()
	err = readBatches(paths, func(b batch) error {
		into := &training
		if b.Seed%heldOut == heldOut-1 {
			into = &unseen
		}
		for _, s := range b.Samples {
			for _, image := range [...]sample{s, s.mirrored()} {
				e, err := image.example(spec)
				if err != nil {
					return err
				}
				*into = append(*into, e)
			}
		}
		return nil
	})
	if err == nil && len(training) == 0 {
		err = errors.New("the journals hold no samples")
	}
	return training, unseen, err
}

func (s sample) mirrored() sample {
	s.Columns = strings.Map(func(c rune) rune { return '1' + '0' + connect4.Width - c }, s.Columns)
	slices.Reverse(s.Nodes[:])
	return s
}

func (s sample) example(spec games.Spec) (example, error) {
	parsed, err := spec.Parse(s.Columns)
	if err != nil {
		return example{}, err
	}
	g := parsed.(solvable)
	moves := g.Candidates(nil)
	var in c4order.Input
	e := example{count: uint8(len(moves))}
	g.Describe(s.Goal, &in, moves, e.moves[:])
	e.stage, e.rows = uint8(in.Stage()), in.Rows()

	// A few nodes are added to every cost, as the differences between tiny ones mean little.
	least := math.Inf(1)
	for _, nodes := range s.Nodes {
		if nodes > 0 {
			least = min(least, float64(nodes+3))
		}
	}
	e.weight = float32(math.Sqrt(least))
	for i, m := range moves {
		cost := 2 * patience * least
		if nodes := float64(s.Nodes[column(m)]); nodes > 0 {
			cost = min(nodes+3, cost)
		} else if nodes < 0 {
			cost = min(-nodes+1.6*least, cost) // The next choice is seldom the best.
		}
		e.regret[i] = float32(math.Log(cost / least))
	}
	return e, nil
}

func train(ctx context.Context, examples []example, epochs int, rate float32) (*network, error) {
	// Every horizon counts alike, and within one the costly proofs count more.
	var total, count [c4order.Stages]float32
	for _, e := range examples {
		total[e.stage] += e.weight
		count[e.stage]++
	}
	for i := range examples {
		e := &examples[i]
		e.weight = min(e.weight*count[e.stage]/total[e.stage], 3)
	}

	random := rand.New(rand.NewPCG(1, 1))
	n, gradient := newNetwork(random), new(network)
	optimiser := adam.Optimiser{Weights: n.flat(), Limit: maxWeight}
	bar := progress.New(int64(epochs), "epochs")
	defer bar.Close()
	for epoch := 0; epoch < epochs && ctx.Err() == nil; epoch++ {
		random.Shuffle(len(examples), func(i, j int) { examples[i], examples[j] = examples[j], examples[i] })
		for i := range examples {
			if n.addGradient(gradient, &examples[i]); (i+1)%batchSize == 0 || i+1 == len(examples) {
				done := (float32(epoch) + float32(i)/float32(len(examples))) / float32(epochs)
				optimiser.Step(gradient.flat(), rate*(1-done))
			}
		}
		_ = bar.Add(1)
	}
	return n, ctx.Err()
}

// write stores weights as package c4order embeds them.
func write(path string, weights *c4order.Network) error {
	data, err := binary.Append(nil, binary.LittleEndian, weights)
	if err != nil {
		return err
	}
	return os.WriteFile(path, data, 0o644)
}
