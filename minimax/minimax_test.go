package minimax_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/games/nim"
	"github.com/boyi-engine/boyi/games/tictactoe"
	"github.com/boyi-engine/boyi/minimax"
)

// The textbook's first move of tic-tac-toe: two plies, mirror images merged.
func Example() {
	g := tictactoe.Spec().Start()
	leaves := 0
	result, err := minimax.Minimax(context.Background(), g, minimax.Options{
		Depth:          2,
		MergeSymmetric: true,
		Listen: func(e minimax.Event) bool {
			if e.Kind == minimax.Leaf {
				leaves++
			}
			if e.Kind == minimax.BackUp && e.Ply == 0 {
				fmt.Println(games.FormatMove(g, e.Move, games.Plain), e.Child, "from", leaves, "leaves")
				leaves = 0
			}
			return true
		},
	})
	fmt.Println(games.FormatMove(g, result.Best(), games.Plain), result.Leaves, err)
	// Output:
	// a1 -100 from 5 leaves
	// b1 -200 from 5 leaves
	// b2 100 from 2 leaves
	// b2 12 <nil>
}

// After the corner, the edge is cut at its first leaf worth −1 or less.
func ExampleAlphaBeta() {
	result, err := minimax.AlphaBeta(context.Background(), tictactoe.Spec().Start(), minimax.Options{
		Depth:          2,
		MergeSymmetric: true,
		Listen: func(e minimax.Event) bool {
			if e.Kind == minimax.AlphaCut || e.Kind == minimax.BetaCut {
				fmt.Printf("%v: α %d, β %d, %d moves skipped\n", e.Kind, e.Alpha, e.Beta, len(e.Moves))
			}
			return true
		},
	})
	fmt.Println(result.Score, result.Leaves, err)
	// Output:
	// alpha cut: α -100, β -100, 4 moves skipped
	// 100 8 <nil>
}

func TestWholeTicTacToeTree(t *testing.T) {
	r, err := minimax.Minimax(t.Context(), tictactoe.Spec().Start(), minimax.Options{})
	if err != nil || r.Score != 0 || r.Nodes != 549_946 || r.Leaves != 255_168 || r.Cuts != 0 || len(r.Line) != 9 {
		t.Errorf("got %+v, %v", r, err)
	}
}

func TestGrundyFromSeven(t *testing.T) {
	r, err := minimax.AlphaBeta(t.Context(), nim.Grundy().Start(), minimax.Options{})
	if err != nil || r.Score != games.LossIn(4) || len(r.Line) != 4 {
		t.Errorf("got %+v, %v", r, err)
	}
}

// node is a position of an explicit game tree, and tree is a path in it.
type (
	node struct {
		turn     games.Player
		outcome  games.Outcome
		estimate games.Score
		children []*node
	}
	tree []*node
)

func (t *tree) at() *node              { return (*t)[len(*t)-1] }
func (t *tree) Play(m games.Move)      { *t = append(*t, t.at().children[m]) }
func (t *tree) Undo(games.Move)        { *t = (*t)[:len(*t)-1] }
func (t *tree) Outcome() games.Outcome { return t.at().outcome }
func (t *tree) Key() uint64            { return 0 }
func (t *tree) Clone() games.Game      { return new(slices.Clone(*t)) }
func (t *tree) Turn() games.Player     { return t.at().turn }
func (t *tree) Evaluate() games.Score  { return t.at().estimate }

func (t *tree) Moves(buf []games.Move) []games.Move {
	for i := range t.at().children {
		buf = append(buf, games.Move(i))
	}
	return buf
}

func randomNode(random *rand.Rand, height int) *node {
	n := &node{turn: games.Player(random.IntN(2)), estimate: games.Score(random.IntN(9) - 4)}
	if height == 0 || random.IntN(8) == 0 {
		n.outcome = games.Outcome(1 + random.IntN(3))
		return n
	}
	for range 1 + random.IntN(3) {
		n.children = append(n.children, randomNode(random, height-1))
	}
	return n
}

// negamax values a node by another route: for its own mover, from where it stands.
func (n *node) negamax(depth int) games.Score {
	if n.outcome != games.Ongoing {
		return n.outcome.Score()
	}
	if depth == 0 {
		return n.estimate
	}
	best := -games.Won
	for _, child := range n.children {
		value := child.negamax(depth - 1).Earlier()
		if child.turn != n.turn {
			value = -value
		}
		best = max(best, value)
	}
	return best
}

func TestRandomTreesWithExtraTurns(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	cuts := map[minimax.EventKind]int{}
	for i := range 2000 {
		g := &tree{randomNode(random, 6)}
		options := minimax.Options{Depth: 1 + i%6, Listen: func(e minimax.Event) bool {
			if e.Ply != len(*g)-1 || e.Max != (g.Turn() == (*g)[0].turn) {
				t.Fatalf("tree %d: the game does not stand at %+v", i, e)
			}
			if e.Kind == minimax.AlphaCut && e.Max || e.Kind == minimax.BetaCut && !e.Max {
				t.Fatalf("tree %d: wrong kind of cut: %+v", i, e)
			}
			cuts[e.Kind]++
			return true
		}}
		plain, plainErr := minimax.Minimax(t.Context(), g, options)
		pruned, prunedErr := minimax.AlphaBeta(t.Context(), g, options)
		if want := g.at().negamax(options.Depth); plain.Score != want || pruned.Score != want ||
			!slices.Equal(plain.Line, pruned.Line) || pruned.Nodes > plain.Nodes || errors.Join(plainErr, prunedErr) != nil {
			t.Fatalf("tree %d: %+v and %+v, want %d", i, plain, pruned, want)
		}
	}
	if cuts[minimax.AlphaCut] == 0 || cuts[minimax.BetaCut] == 0 || cuts[minimax.Enter] != cuts[minimax.Leave] {
		t.Errorf("events: %v", cuts)
	}
}

func TestEqualKeysMergeOnlyWithEqualTurns(t *testing.T) {
	won := func(turn games.Player) *node { return &node{turn: turn, outcome: games.Win} }
	g := &tree{{children: []*node{won(games.Second), won(games.First), won(games.Second)}}}
	var merged []games.Move
	r, err := minimax.Minimax(t.Context(), g, minimax.Options{MergeSymmetric: true, Listen: func(e minimax.Event) bool {
		merged = append(merged, e.Moves...)
		return true
	}})
	if err != nil || r.Score != games.WinIn(1) || !slices.Equal(merged, []games.Move{2}) {
		t.Errorf("got %+v, %v, merging %v", r, err, merged)
	}
}

func TestCancellingKeepsTheFinishedMoves(t *testing.T) {
	g := tictactoe.Spec().Start()
	r, err := minimax.Minimax(t.Context(), g, minimax.Options{Depth: 2, Listen: func(e minimax.Event) bool {
		return e.Kind != minimax.Leaf || e.Value != 200 // That is within the centre's branch.
	}})
	if !errors.Is(err, context.Canceled) || r.Score != -100 || r.Best() != 0 || len(g.Moves(nil)) != 9 {
		t.Errorf("got %+v, %v", r, err)
	}
}

func TestHugeTreesAreRefused(t *testing.T) {
	g, _ := nim.Spec().Parse("1000000")
	if r, err := minimax.AlphaBeta(t.Context(), g, minimax.Options{}); !errors.Is(err, minimax.ErrTooLarge) || r.Best() != games.NoMove {
		t.Errorf("got %+v, %v", r, err)
	}
}
