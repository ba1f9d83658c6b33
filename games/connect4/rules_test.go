package connect4

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/games/gametest"
	"github.com/boyi-engine/boyi/internal/format/board"
)

func sized(tb testing.TB, width, height int) games.Spec {
	tb.Helper()
	spec, err := Sized(width, height)
	if err != nil {
		tb.Fatal(err)
	}
	return spec
}

func TestContract(t *testing.T) {
	for _, size := range []grid{{7, 6}, {4, 4}, {6, 5}, {8, 7}, {9, 7}, {10, 9}, {16, 7}, {4, 16}} {
		if err := gametest.Check(sized(t, size.width, size.height), gametest.Options{Games: 6}); err != nil {
			t.Errorf("%s: %v", size.name(), err)
		}
	}
}

func TestPerft(t *testing.T) {
	want := []uint64{7, 49, 343, 2401, 16807, 117649, 823536, 5673234, 39394572}
	if testing.Short() {
		want = want[:7]
	}
	for i, count := range want {
		if got, err := games.Perft(t.Context(), Spec().Start(), i+1); got != count || err != nil {
			t.Errorf("depth %d: got %d, %v; want %d", i+1, got, err, count)
		}
	}
}

// The bitboards must see a win exactly when a plain scan of the cells does.
func TestOutcomeAgreesWithScanningTheBoard(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, size := range []grid{{4, 4}, {7, 6}, {8, 7}, {12, 4}, {9, 7}, {10, 9}, {16, 7}, {7, 16}} {
		spec := sized(t, size.width, size.height)
		for range 20 {
			g, b := spec.Start(), board.New(size.width, size.height)
			for ply := 0; g.Outcome() == games.Ongoing; ply++ {
				moves := g.Moves(nil)
				m, stone := moves[random.IntN(len(moves))], board.StoneOf(games.Player(ply%2))
				g.Play(m)
				b.Set(size.square(m), stone)
				if won := b.HasLine(stone, board.Rules{Line: line}); won != (g.Outcome() == games.Loss) {
					t.Fatalf("%s: outcome %v in\n%s", size.name(), g.Outcome(), b.Diagram())
				}
			}
		}
	}
}

// bruteForce finds values by trying every legal move, with no rule but the game's.
type bruteForce map[uint64]games.Score

func (known bruteForce) value(g games.Game, visit func(games.Score)) games.Score {
	value, ok := known[g.Key()]
	if ok {
		return value
	}
	value = g.Outcome().Score()
	var buf [MaxSide]games.Move
	for i, m := range g.Moves(buf[:0]) {
		g.Play(m)
		if worth := (-known.value(g, visit)).Earlier(); i == 0 || worth > value {
			value = worth
		}
		g.Undo(m)
	}
	known[g.Key()] = value
	visit(value)
	return value
}

// lateGame plays quiet random moves until left cells are empty. The moves keep
// to fewer and fewer columns, so that some stay tall and empty.
func lateGame(random *rand.Rand, spec games.Spec, left int) games.Game {
	for {
		g := spec.Start()
		shunned := random.Uint64() & random.Uint64()
		for g.Outcome() == games.Ongoing && g.(games.Finite).PliesLeft() > left {
			var quiet, liked []games.Move
			for _, m := range g.Moves(nil) {
				column := g.(interface{ square(games.Move) board.Square }).square(m).Col
				if g.Play(m); g.Outcome() == games.Ongoing {
					if lo, _ := g.(games.Bounder).Bounds(); lo != games.WinIn(1) {
						quiet = append(quiet, m)
						if shunned>>column&1 == 0 {
							liked = append(liked, m)
						}
					}
				}
				g.Undo(m)
			}
			if len(liked) > 0 {
				quiet = liked
			}
			if len(quiet) == 0 {
				break
			}
			g.Play(quiet[random.IntN(len(quiet))])
		}
		if g.(games.Finite).PliesLeft() <= left {
			return g
		}
	}
}

// Every static rule, for every goal, must bracket the value that rule-free search finds.
func TestBoundsHoldOnEverySmallBoard(t *testing.T) {
	sizes := []grid{{9, 7}, {10, 6}}
	for width := MinSide; width <= 8; width++ {
		for height := MinSide; height <= 7; height++ {
			sizes = append(sizes, grid{width, height})
		}
	}
	positions := 60_000
	if testing.Short() {
		positions /= 20
	}
	for _, size := range sizes {
		t.Run(fmt.Sprintf("%dx%d", size.width, size.height), func(t *testing.T) {
			spec, random := sized(t, size.width, size.height), rand.New(rand.NewPCG(uint64(size.width), uint64(size.height)))
			byPairing := 0
			for checked := 0; checked < positions || byPairing == 0; {
				g := lateGame(random, spec, 10+random.IntN(4))
				known := bruteForce{}
				known.value(g, func(value games.Score) {
					checked++
					byPairing += checkBounds(t, g, value, known)
				})
			}
		})
	}
}

// checkBounds returns how many bounds went beyond looking three plies ahead.
func checkBounds(t *testing.T, g games.Game, value games.Score, known bruteForce) (byPairing int) {
	for _, goal := range []games.Score{0, 1, value, min(value+1, games.Won), games.LossIn(10) + 1, games.WinIn(3), games.WinIn(5), games.WinIn(7), games.WinIn(9), games.WinIn(11)} {
		lo, hi := g.(games.GoalBounder).BoundsFor(goal)
		if value < lo || value > hi {
			t.Fatalf("%s is worth %d, but for goal %d the bounds are %d and %d", games.FormatPosition(g, games.Plain), value, goal, lo, hi)
		}
		if lo < hi && hi < games.WinIn(5) && g.(games.Finite).PliesLeft() > 6 {
			byPairing++
		}
	}
	isBest := func(m games.Move) bool {
		g.Play(m)
		defer g.Undo(m)
		return (-known[g.Key()]).Earlier() == value
	}
	if g.Outcome() == games.Ongoing && !slices.ContainsFunc(g.(games.Selector).Candidates(nil), isBest) {
		t.Fatalf("no candidate of %s is best", games.FormatPosition(g, games.Plain))
	}
	return byPairing
}
