package gametest_test

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/games/gametest"
)

// race is a sound game: take 1 to 3 of the coins, and who takes the last wins.
// Each type below breaks it in one way.
type race struct{ coins int }

func (r *race) Moves(buf []games.Move) []games.Move {
	for m := range min(r.coins, 3) {
		buf = append(buf, games.Move(m+1))
	}
	return buf
}

func (r *race) Play(m games.Move) { r.coins -= int(m) }
func (r *race) Undo(m games.Move) { r.coins += int(m) }
func (r *race) Key() uint64       { return uint64(r.coins) }

func (r *race) Outcome() games.Outcome {
	if r.coins == 0 {
		return games.Loss
	}
	return games.Ongoing
}

// flawed is a race whose Clone keeps the type that embeds it.
type flawed struct {
	race
	wrap func(flawed) games.Game
}

func (f *flawed) Clone() games.Game { return f.wrap(*f) }

// specOf names the game of a type that is a struct{ flawed }.
func specOf[T ~struct{ flawed }, P interface {
	*T
	games.Game
}]() games.Spec {
	wrap := func(f flawed) games.Game { return P(&T{f}) }
	return games.Spec{
		Name:  "race",
		Start: func() games.Game { return wrap(flawed{race{12}, wrap}) },
		Parse: func(text string) (games.Game, error) {
			coins, err := strconv.Atoi(text)
			return wrap(flawed{race{coins}, wrap}), err
		},
	}
}

type (
	sound          struct{ flawed }
	overwrites     struct{ flawed }
	repeatsMove    struct{ flawed }
	neverEnds      struct{ flawed }
	badUndo        struct{ flawed }
	sharedClone    struct{ flawed }
	otherClone     struct{ flawed }
	coarseKey      struct{ flawed }
	panics         struct{ flawed }
	wildEval       struct{ flawed }
	intEval        struct{ flawed }
	misspelt       struct{ flawed }
	halfNull       struct{ flawed }
	lazyRank       struct{ flawed }
	badForecast    struct{ flawed }
	wrongBounds    struct{ flawed }
	hastyBounds    struct{ flawed }
	wishful        struct{ flawed }
	greedy         struct{ flawed }
	shortLived     struct{ flawed }
	stuckTurn      struct{ flawed }
	shiftingTraits struct{ flawed }
	earlyDraw      struct{ flawed }
	failsToPrepare struct{ flawed }
	lostQuietMove  struct{ flawed }
	upsideDown     struct{ flawed }
	sameNames      struct{ flawed }
	twoWords       struct{ flawed }
	laxReader      struct{ flawed }
	lossyText      struct{ flawed }
	openDiagram    struct{ flawed }
)

func (g *overwrites) Moves(buf []games.Move) []games.Move  { return g.race.Moves(buf[:0]) }
func (g *repeatsMove) Moves(buf []games.Move) []games.Move { return g.race.Moves(g.race.Moves(buf)) }
func (g *neverEnds) Outcome() games.Outcome                { return games.Ongoing }
func (g *badUndo) Undo(games.Move)                         { g.coins++ }
func (g *sharedClone) Clone() games.Game                   { return g }
func (g *otherClone) Clone() games.Game                    { return &g.flawed }
func (g *coarseKey) Key() uint64                           { return uint64(g.coins % 8) }
func (g *panics) Undo(games.Move)                          { panic("oops") }
func (g *wildEval) Evaluate() games.Score                  { return games.Won }
func (g *intEval) Evaluate() int                           { return 0 }
func (g *misspelt) Pliesleft() int                         { return g.coins }
func (g *halfNull) PlayNull() bool                         { return false }
func (g *lazyRank) Rank(_ []games.Move, ranks []int32)     { ranks[0] = 1 }
func (g *badForecast) KeysAfter([]games.Move, []uint64)    {}
func (g *greedy) Candidates(buf []games.Move) []games.Move { return append(buf, 1) }
func (g *shortLived) PliesLeft() int                       { return g.coins / 2 }
func (g *stuckTurn) Turn() games.Player                    { return games.First }
func (g *stuckTurn) Traits() games.Traits                  { return games.Traits{Alternating: true} }
func (g *shiftingTraits) Traits() games.Traits             { return games.Traits{ExactKey: g.coins < 5} }
func (g *earlyDraw) Drawn(int) bool                        { return g.coins == 5 }
func (g *failsToPrepare) Prepare(context.Context) error    { return errors.New("no table") }
func (g *upsideDown) Gains(_ games.Move, s games.Score) bool {
	return s > 0
}
func (g *sameNames) MoveText(m games.Move) string                 { return "aAb"[m-1 : m] }
func (g *twoWords) MoveText(m games.Move) string                  { return fmt.Sprint("take ", m) }
func (g *lossyText) PositionText() string                         { return strconv.Itoa(g.coins % 10) }
func (g *openDiagram) Diagram() string                            { return "ooo" }
func (g *lostQuietMove) Evaluate() games.Score                    { return 0 }
func (g *lostQuietMove) Noisy(games.Move) bool                    { return false }
func (g *lostQuietMove) Legal(games.Move) bool                    { return true }
func (g *lostQuietMove) InCheck() bool                            { return false }
func (g *lostQuietMove) NoisyMoves(buf []games.Move) []games.Move { return buf }
func (g *lostQuietMove) QuietMoves(buf []games.Move) []games.Move { return append(buf, 1) }

func (g *laxReader) ReadMove(text string) (games.Move, error) {
	n, err := strconv.Atoi(text)
	return games.Move(n), err
}

// Only brute force shows this: no bounds nearby contradict it.
func (g *wrongBounds) Bounds() (lo, hi games.Score) {
	switch g.coins {
	case 0:
		return -games.Won, -games.Won
	case 8:
		return games.Winning, games.Won
	default:
		return -games.Won, games.Won
	}
}

func (g *hastyBounds) Bounds() (lo, hi games.Score) {
	if g.coins%4 == 0 {
		return games.LossIn(g.coins / 2), games.LossIn(g.coins / 2)
	}
	return games.WinIn(1), games.WinIn(1)
}

func (g *wishful) Bounds() (lo, hi games.Score) { return g.BoundsFor(games.Won) }

func (g *wishful) BoundsFor(goal games.Score) (lo, hi games.Score) {
	switch {
	case g.coins == 0:
		return -games.Won, -games.Won
	case g.coins == 8 && goal == 0:
		return 0, games.Won
	default:
		return -games.Won, games.Won
	}
}

func TestBrokenGamesAreCaught(t *testing.T) {
	for cause, spec := range map[string]games.Spec{
		"needs Name and Start":                 {},
		"Moves does not append":                specOf[overwrites](),
		"Moves lists a move twice":             specOf[repeatsMove](),
		"Ongoing game has no Moves":            specOf[neverEnds](),
		"after Play and Undo of 2":             specOf[badUndo](),
		"Clone shares state":                   specOf[sharedClone](),
		"is a *gametest_test.flawed":           specOf[otherClone](),
		"same Key":                             specOf[coarseKey](),
		"panic: oops":                          specOf[panics](),
		"beyond ±MaxEval":                      specOf[wildEval](),
		"Evaluate() int looks like part of":    specOf[intEval](),
		"which needs PliesLeft() int":          specOf[misspelt](),
		"lacks UndoNull":                       specOf[halfNull](),
		"Rank of 2 is unset":                   specOf[lazyRank](),
		"KeysAfter gives":                      specOf[badForecast](),
		"but the value is -31996":              specOf[wrongBounds](),
		"but those after each move say":        specOf[hastyBounds](),
		"Bounds are (0, 32000)":                specOf[wishful](),
		"none of the Candidates":               specOf[greedy](),
		"PliesLeft promised":                   specOf[shortLived](),
		"say Alternating":                      specOf[stuckTurn](),
		"Traits changed":                       specOf[shiftingTraits](),
		"Drawn(0), but the Outcome is ongoing": specOf[earlyDraw](),
		"no table":                             specOf[failsToPrepare](),
		"together are not the Moves":           specOf[lostQuietMove](),
		"Gains":                                specOf[upsideDown](),
		"two moves have the MoveText":          specOf[sameNames](),
		"not one word":                         specOf[twoWords](),
		"ReadMove accepts":                     specOf[laxReader](),
		"reads back as another position":       specOf[lossyText](),
		"does not end in a newline":            specOf[openDiagram](),
	} {
		if err := gametest.Check(spec, gametest.Options{}); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("want %q, got %v", cause, err)
		}
	}
}

func ExampleCheck() {
	fmt.Println(gametest.Check(specOf[sound](), gametest.Options{}))
	fmt.Println(gametest.Check(specOf[intEval](), gametest.Options{}))
	// Output:
	// <nil>
	// gametest: race at "startpos": method Evaluate() int looks like part of games.Evaluator, which needs Evaluate() games.Score
}
