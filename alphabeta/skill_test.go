package alphabeta_test

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/boyi-engine/boyi/alphabeta"
	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/internal/testkit/arena"
)

func TestABeginnerBeatsOnlyLowLevels(t *testing.T) {
	e, random := newEngine(t, 1), rand.New(rand.NewPCG(1, 1))
	atLevel := func(level int, seed uint64) func(games.Game) games.Move {
		return func(g games.Game) games.Move {
			return e.Search(t.Context(), g, alphabeta.Request{Limits: alphabeta.Limits{Nodes: 15_000}, Skill: &alphabeta.Skill{Level: level, Seed: seed}}).Best()
		}
	}
	// A beginner takes a win and avoids handing one over, but plans nothing.
	beginner := func(g games.Game) games.Move {
		moves := g.Moves(nil)
		random.Shuffle(len(moves), func(i, j int) { moves[i], moves[j] = moves[j], moves[i] })
		wins := func(m games.Move) bool { g.Play(m); defer g.Undo(m); return g.Outcome() == games.Loss }
		safe := func(m games.Move) bool { g.Play(m); defer g.Undo(m); return !slices.ContainsFunc(g.Moves(nil), wins) }
		if i := slices.IndexFunc(moves, wins); i >= 0 {
			return moves[i]
		}
		return moves[max(slices.IndexFunc(moves, safe), 0)]
	}
	const rounds = 20
	for _, game := range []string{"tictactoe", "connect4", "nim"} {
		beaten := map[int]int{}
		for _, level := range []int{0, 16} {
			for seed := range uint64(rounds) {
				if playOut(position(t, game, ""), beginner, atLevel(level, seed)) == games.Win {
					beaten[level]++
				}
			}
		}
		if beaten[0] < rounds/4 || beaten[16] > rounds/5 {
			t.Errorf("%s: of %d games a beginner wins, by level: %v", game, rounds, beaten)
		}
	}

	g, moves := position(t, "connect4", "44"), map[games.Move]bool{}
	for seed := range uint64(3 * rounds) {
		m := atLevel(3, seed)(g)
		if moves[m] = true; atLevel(3, seed)(g) != m {
			t.Errorf("seed %d gives two moves", seed)
		}
	}
	if len(moves) < 3 {
		t.Errorf("%d seeds give only %d moves", 3*rounds, len(moves))
	}
}

func TestWeakPlayDoesNotDependOnEarlierSearches(t *testing.T) {
	for name, g := range map[string]games.Game{"chess": position(t, "chess", "e4 e5"), "rules alone": arena.Bare(position(t, "connect4", "4453"))} {
		for seed := range uint64(4) {
			request := alphabeta.Request{Skill: &alphabeta.Skill{Level: 10, Seed: seed}}
			want, used := newEngine(t, 1).Search(t.Context(), g, request), newEngine(t, 2)
			used.Search(t.Context(), g, alphabeta.Request{Limits: alphabeta.Limits{Nodes: 20_000}})
			if got := used.Search(t.Context(), g, request); !reflect.DeepEqual(got.Lines, want.Lines) || got.Nodes != want.Nodes {
				t.Errorf("%s, seed %d: got %+v, want %+v", name, seed, got, want)
			}
		}
	}
}

func TestEffortRisesWithTheLevelUnderAnyLimit(t *testing.T) {
	// The size of one tree is too erratic to compare neighbouring levels by.
	e, openings := newEngine(t, 1), []string{"e4 e5 Nf3 Nc6", "d4 d5 c4 e6", "e4 c5 Nf3 d6", "d4 Nf6 c4 g6", "c4 e5 Nc3", "e4 e6 d4 d5", "Nf3 d5 g3", "e4 c6 d4 d5"}
	for _, limits := range []alphabeta.Limits{{Nodes: 1000}, {Nodes: 100_000}, {Depth: 7}} {
		var last int64
		for _, level := range []int{0, 5, 10, 15, 19, 20} {
			var nodes int64
			for seed, opening := range openings {
				skill := &alphabeta.Skill{Level: level, Seed: uint64(seed)}
				nodes += e.Search(t.Context(), position(t, "chess", opening), alphabeta.Request{Limits: limits, Skill: skill}).Nodes
				e.Clear()
			}
			if nodes <= last {
				t.Errorf("%+v: level %d takes %d nodes, and a lower one %d", limits, level, nodes, last)
			}
			last = nodes
		}
	}
}

func TestLowLevelsAndRatingsIgnoreAmpleTime(t *testing.T) {
	e, g := newEngine(t, 1), position(t, "chess", "d4")
	for _, skill := range []alphabeta.Skill{{Level: 10}, {Elo: 2000}} {
		want := e.Search(t.Context(), g, alphabeta.Request{Skill: &skill})
		got := e.Search(t.Context(), g, alphabeta.Request{Skill: &skill, Limits: alphabeta.Limits{MoveTime: time.Hour}})
		if got.Nodes != want.Nodes || got.Best() != want.Best() || got.Nodes > 30_000 {
			t.Errorf("%+v: got %+v, want %+v", skill, got, want)
		}
	}
}
