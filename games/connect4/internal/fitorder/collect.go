package main

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/boyi-engine/boyi/alphabeta"
	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/games/connect4"
	"github.com/boyi-engine/boyi/games/connect4/internal/c4order"
)

// sample is one question that the solver met, with what each move's proof cost.
type sample struct {
	// Columns are the moves that lead to the position.
	Columns string      `json:"p"`
	Goal    games.Score `json:"g"`
	// Nodes is by column: negative where the move fails, and 0 where the
	// answer costs far more than the cheapest success.
	Nodes [connect4.Width]int `json:"n"`
}

// batch is the samples from the solution of one random position.
type batch struct {
	Seed    uint64   `json:"seed"`
	Samples []sample `json:"samples"`
}

// solvable is what the solver uses of Connect Four.
type solvable interface {
	games.Game
	games.GoalRanker
	games.Forecaster
	games.GoalBounder
	games.Selector
	games.Finite
	games.Describer
	Describe(goal games.Score, in *c4order.Input, moves []games.Move, described []c4order.Move)
	RankWith(network *c4order.Network)
}

// spy is a game that notes some of the questions asked about it.
type spy struct {
	solvable
	random  *rand.Rand
	columns []byte
	noted   []sample
}

func column(m games.Move) int { return int(m) / (connect4.Height + 1) }

func (s *spy) Play(m games.Move) {
	s.columns = append(s.columns, byte('1'+column(m)))
	s.solvable.Play(m)
}

func (s *spy) Undo(m games.Move) {
	s.columns = s.columns[:len(s.columns)-1]
	s.solvable.Undo(m)
}

// RankFor is called where there is a choice of moves. Questions near the end of a
// line are by far the most common, so fewer of them are noted.
func (s *spy) RankFor(goal games.Score, moves []games.Move, ranks []int32) {
	horizon := min(s.PliesLeft(), goal.Reach())
	isProof := goal.Decisive() || goal == 0 || goal == 1
	if isProof && horizon >= c4order.MinHorizon && s.random.IntN(max(24, 1024>>(horizon/2))) == 0 {
		s.noted = append(s.noted, sample{Columns: string(s.columns), Goal: goal})
	}
	s.solvable.RankFor(goal, moves, ranks)
}

// randomPosition plays from fewest to most moves, none of which wins or loses at once.
func randomPosition(random *rand.Rand, fewest, most int) (g solvable, columns []byte) {
	spec, stones := connect4.Spec(), fewest+random.IntN(most-fewest+1)
	for g = spec.Start().(solvable); len(columns) < stones; {
		moves := g.Candidates(nil)
		m := moves[random.IntN(len(moves))]
		g.Play(m)
		columns = append(columns, byte('1'+column(m)))
		if lo, hi := g.Bounds(); lo == hi {
			g, columns = spec.Start().(solvable), nil
		}
	}
	return g, columns
}

// collector makes batches.
type collector struct {
	engine *alphabeta.Engine
	spec   games.Spec
	// The random positions have from fewest to most stones.
	fewest, most int
	// nodes limits the solution of each.
	nodes int64
}

func (c *collector) collect(ctx context.Context, seed uint64) (batch, error) {
	s := &spy{random: rand.New(rand.NewPCG(seed, 0))}
	s.solvable, s.columns = randomPosition(s.random, c.fewest, c.most)
	c.engine.Clear()
	c.engine.Solve(ctx, s, alphabeta.Request{Limits: alphabeta.Limits{Nodes: c.nodes}, FirstMoveOnly: true, NoBook: true})

	b := batch{Seed: seed}
	for _, question := range s.noted {
		g, err := c.spec.Parse(question.Columns)
		if err != nil {
			return b, err
		}
		if c.measure(ctx, g.(solvable), &question) {
			b.Samples = append(b.Samples, question)
		}
	}
	return b, ctx.Err()
}

// measure fills in what each move's answer costs by itself, and reports whether
// any move succeeds: otherwise their order does not matter.
func (c *collector) measure(ctx context.Context, g solvable, s *sample) bool {
	prove := func(moves []games.Move, limit int) (games.Move, int) {
		c.engine.Clear()
		r := c.engine.Prove(ctx, g, s.Goal, alphabeta.Request{Limits: alphabeta.Limits{Nodes: int64(limit)}, Moves: moves, NoBook: true})
		switch nodes := max(int(r.Nodes), 1); {
		case r.Lines[0].AtLeast >= s.Goal:
			return r.Best(), nodes
		case r.Lines[0].AtMost < s.Goal:
			return games.NoMove, -nodes
		default:
			return games.NoMove, 0
		}
	}
	moves := g.Candidates(nil)
	first, least := prove(moves, int(c.nodes/8)+1)
	if least <= 0 {
		return false
	}
	moves = slices.DeleteFunc(moves, func(m games.Move) bool { return m == first })
	for _, m := range append([]games.Move{first}, moves...) {
		_, nodes := prove([]games.Move{m}, patience*least+12)
		if s.Nodes[column(m)] = nodes; nodes > 0 {
			least = min(least, nodes)
		}
	}
	return slices.Max(s.Nodes[:]) > 0
}

// patience is how many times the cheapest success a move may cost.
const patience = 3
