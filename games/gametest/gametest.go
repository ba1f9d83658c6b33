// Package gametest checks a game against the contract of package games.
//
// One call in a test covers the required methods, every capability that the
// game has, and its notation:
//
//	if err := gametest.Check(spec, gametest.Options{}); err != nil {
//		t.Fatal(err)
//	}
package gametest

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"strings"

	"github.com/boyi-engine/boyi/games"
)

// Options set how hard [Check] looks. The zero value takes a second or less
// for most games.
type Options struct {
	// Seed picks the random games.
	Seed uint64
	// Games is the number of random games from each starting position; 0 means 20.
	Games int
	// Plies cuts each game short; 0 means 400.
	Plies int
	// Positions are places to start from besides the start, in any form that
	// [games.Spec.Setup] reads.
	Positions []string
	// TreeNodes is the largest tree that is solved by plain α-β, to compare
	// with bounds, candidates and keys; 0 means 20,000, and less means none.
	TreeNodes int
}

// Check plays seeded random games and returns the first broken promise, with
// the moves that lead to it, or nil. A panic in the game is such an error too.
// It also names any method that looks like part of a capability but that
// searches would not detect.
func Check(spec games.Spec, options Options) (err error) {
	c := &checker{
		spec:       spec,
		random:     rand.New(rand.NewPCG(options.Seed, 0)),
		twinRandom: rand.New(rand.NewPCG(options.Seed, 1)),
		constants:  map[string]any{},
		plies:      cmp.Or(options.Plies, 400),
		treeNodes:  cmp.Or(options.TreeNodes, 20_000),
		seen:       map[uint64]*sighting{},
	}
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v", cause)
		}
		if err != nil {
			err = fmt.Errorf("gametest: %s at %q: %w", spec.Name, c.where(), err)
		}
	}()
	if err := c.checkSpec(); err != nil {
		return err
	}
	for _, play := range []func(start string) error{c.playTwins, c.playGame} {
		for _, start := range append([]string{"startpos"}, options.Positions...) {
			for range cmp.Or(options.Games, 20) {
				if err := play(start); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

type checker struct {
	spec               games.Spec
	random, twinRandom *rand.Rand
	plies              int
	treeNodes          int
	traits             games.Traits
	seen               map[uint64]*sighting
	// constants holds what methods that never change returned first.
	constants map[string]any

	start      string
	setupPlies int // The moves within start.
	game       games.Game
	steps      []step // From start to the present position.
	lastPly    int    // By when PliesLeft has promised an end.
}

// step is a move of a random game, and the position before it.
type step struct {
	before snapshot
	move   games.Move
	name   string
}

// where returns the present position in a form that users can paste.
func (c *checker) where() string {
	words := []string{cmp.Or(c.start, "startpos")}
	if len(c.steps) > 0 && !strings.Contains(c.start, "moves") {
		words = append(words, "moves")
	}
	for _, s := range c.steps {
		words = append(words, s.name)
	}
	return strings.Join(words, " ")
}

func (c *checker) checkSpec() error {
	switch {
	case c.spec.Name == "" || c.spec.Start == nil:
		return errors.New("a Spec needs Name and Start")
	case c.spec.Name != strings.ToLower(c.spec.Name):
		return errors.New("the Spec's Name must be in lower case")
	}
	g := c.spec.Start()
	if err := checkMethods(reflect.TypeOf(g)); err != nil {
		return err
	}
	if games.TurnOf(g, 0) != games.First {
		return errors.New("the start position's Turn is not First")
	}
	for _, o := range c.spec.Options {
		if err := o.Check(); err != nil {
			return err
		}
	}
	if len(c.spec.Options) > 0 && c.spec.Configure == nil {
		return errors.New("a Spec with Options needs Configure")
	}
	c.traits = games.TraitsOf(g)
	start := snap(g)
	if change := start.difference(snap(c.spec.Start())); change != "" {
		return fmt.Errorf("the Spec's Start is not deterministic: %s", change)
	}
	if len(start.moves) > 0 {
		g.Play(start.moves[0])
		if change := start.difference(snap(c.spec.Start())); change != "" {
			return fmt.Errorf("the games that Start returns share state: %s", change)
		}
	}
	return nil
}

// playGame checks each position of one random game, then takes it back.
func (c *checker) playGame(start string) error {
	c.start, c.steps, c.lastPly = start, nil, math.MaxInt
	setup, err := c.spec.Setup(start)
	if err != nil {
		return err
	}
	c.game, c.setupPlies = setup.Game, len(setup.Moves)
	for {
		now := snap(c.game)
		if err := c.checkPosition(now); err != nil {
			return err
		}
		if now.outcome != games.Ongoing || len(c.steps) >= c.plies {
			return c.unwind()
		}
		m := now.moves[c.random.IntN(len(now.moves))]
		c.steps = append(c.steps, step{now, m, c.name(m)})
		c.game.Play(m)
	}
}

func (c *checker) checkPosition(now snapshot) error {
	for _, check := range []func(snapshot) error{
		c.checkPreparer, c.checkMoves, c.checkChildren, c.checkClone, c.checkKey, c.checkTraits,
		c.checkEvaluator, c.checkBounds, c.checkRanker, c.checkCandidates, c.checkFinite, c.checkDrawRules,
		c.checkTactical, c.checkExchanger, c.checkCheckSpotter, c.checkNullMover, c.checkMoveText, c.checkPositionText,
		c.checkBoarder, c.checkHeaper, c.checkFeaturer, c.checkPhaser, c.checkScoreAdjuster, c.checkSearchTuner, c.checkHistoryRows, c.checkWinRuler,
		c.checkMoveFeaturer, c.checkShortlister, c.checkThreatener, c.checkCurved,
	} {
		if err := check(now); err != nil {
			return err
		}
	}
	if change := now.difference(snap(c.game)); change != "" {
		return fmt.Errorf("a method that only reads changed the position: %s", change)
	}
	return nil
}

// unwind undoes the game's moves in a clone, and solves the positions on the
// way for as long as their trees are small.
func (c *checker) unwind() error {
	c.game = c.game.Clone()
	_, recurs := c.game.(games.DrawRules)
	for small := !recurs && c.treeNodes > 0; ; {
		if small {
			var err error
			if small, err = c.checkAgainstTree(); err != nil {
				return err
			}
		}
		if len(c.steps) == 0 {
			return nil
		}
		last := c.steps[len(c.steps)-1]
		c.game.Undo(last.move)
		if change := last.before.difference(snap(c.game)); change != "" {
			return fmt.Errorf("a Clone cannot Undo %s: %s", last.name, change)
		}
		c.steps = c.steps[:len(c.steps)-1]
	}
}

func (c *checker) name(m games.Move) string { return games.FormatMove(c.game, m, games.Plain) }

// sample returns moves, or a random few of them if they are very many.
func (c *checker) sample(moves []games.Move) []games.Move {
	const most = 64
	if len(moves) <= most {
		return moves
	}
	few := make([]games.Move, most)
	for i := range few {
		few[i] = moves[c.random.IntN(len(moves))]
	}
	return few
}
