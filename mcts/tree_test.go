package mcts

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/games/connect4"
)

func always() bool { return true }

// bare hides all but the six methods.
type bare struct{ games.Game }

func (b bare) Clone() games.Game { return bare{b.Game.Clone()} }

func connectFour(t *testing.T, moves string) games.Game {
	setup, err := connect4.Spec().Setup("startpos moves " + moves)
	if err != nil {
		t.Fatal(err)
	}
	return bare{setup.Game}
}

func grown(g games.Game, bytes, playouts int) *Tree {
	tree := New(bytes, 1)
	tree.SetRoot(g, g.Moves(nil), always)
	tree.Grow(playouts, 1, always)
	return tree
}

func playoutsOf(tree *Tree) (sum float64) {
	for _, c := range tree.Candidates(nil) {
		sum += c.Playouts
	}
	return sum
}

func TestTreeIsKeptForWhatFollowsButNotForItsMirrorImage(t *testing.T) {
	for moves, kept := range map[string]bool{"3": true, "3 4": true, "3 4 4": true, "5": false, "5 4 4": false, "1 1 1 1": false} {
		tree, g := grown(connectFour(t, "3"), 1<<22, 3000), connectFour(t, moves)
		if tree.SetRoot(g, g.Moves(nil), always); playoutsOf(tree) > 0 != kept {
			t.Errorf("after %s, %v playouts are kept", moves, playoutsOf(tree))
		}
	}
}

// mirrored is a game of one move out of nine. Only the outer two tell it from its
// mirror image.
type mirrored struct {
	games.Game
	flipped bool
	played  []games.Move
}

func (g *mirrored) Play(m games.Move) { g.played = append(g.played, m) }
func (g *mirrored) Undo(games.Move)   { g.played = nil }

func (g *mirrored) Moves(buf []games.Move) []games.Move {
	for m := games.Move(0); m < 9 && g.played == nil; m++ {
		buf = append(buf, m)
	}
	return buf
}

func (g *mirrored) Key() uint64 {
	if g.played != nil && (g.played[0] == 0 && g.flipped || g.played[0] == 8 && !g.flipped) {
		return 1
	}
	return 0
}

func TestOneMoveIsEnoughToTellAMirrorImage(t *testing.T) {
	if alike(&mirrored{}, &mirrored{flipped: true}, always) || !alike(&mirrored{}, &mirrored{}, always) {
		t.Error("the positions are confused")
	}
}

func TestFullTreeKeepsItsSizeAndItsBestLine(t *testing.T) {
	g := connectFour(t, "")
	tree := grown(g, 0, 40_000)
	if len(tree.pool.chunks) > minChunks || tree.pool.next < 3*tree.pool.size {
		t.Errorf("%d nodes went through %d chunks", tree.pool.next, len(tree.pool.chunks))
	}
	best := slices.MaxFunc(tree.Candidates(nil), Compare)
	line := append([]games.Move{best.Move}, tree.Line(best.Move)...)
	if name := games.FormatMove(g.(bare).Game, best.Move, games.Plain); name != "4" || len(line) < 5 {
		t.Errorf("got %s and the line %v", name, line)
	}
	for _, m := range line {
		if !slices.Contains(g.Moves(nil), m) {
			t.Fatalf("the line %v is illegal", line)
		}
		g.Play(m)
	}
}

func TestPoolReturnsABlockWholeOrNotAtAll(t *testing.T) {
	p, random := newPool(0), rand.New(rand.NewPCG(1, 1))
	var blocks []block
	lost := 0
	for i := range 2000 {
		blocks = append(blocks, p.allocate(1+random.IntN(1+i%2*(MaxMoves-1))))
		for k := range p.at(blocks[i]) {
			p.at(blocks[i])[k].move = games.Move(i)
		}
		old := max(i-random.IntN(30), 0)
		nodes := p.visit(&blocks[old])
		if nodes == nil {
			lost++
		}
		if slices.ContainsFunc(nodes, func(n node) bool { return n.move != games.Move(old) }) {
			t.Fatalf("block %d is overwritten after block %d", old, i)
		}
	}
	if lost == 0 || lost > 1000 {
		t.Errorf("%d visits came too late", lost)
	}
}

func TestClearMakesSearchesRepeat(t *testing.T) {
	g := connectFour(t, "4 4")
	tree := grown(g, 1<<20, 500)
	want := tree.Candidates(nil)
	tree.Clear()
	tree.SetRoot(g, g.Moves(nil), always)
	if tree.Grow(500, 1, always); !slices.Equal(tree.Candidates(nil), want) {
		t.Errorf("got %v, want %v", tree.Candidates(nil), want)
	}
}

func TestRivalLinesGetTheirShare(t *testing.T) {
	g := connectFour(t, "")
	tree := grown(g, 1<<20, 0)
	tree.Grow(1400, 7, always)
	if least := slices.MinFunc(tree.Candidates(nil), func(a, b Candidate) int { return int(a.Playouts - b.Playouts) }); least.Playouts < 100 {
		t.Errorf("got %+v", least)
	}
}
