package protocol

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/boyi-engine/boyi/alphabeta"
	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/internal/format/board"
)

// The protocol's fields. They say whose a stone is, not who began.
const (
	own      = board.Stone(1)
	opposing = board.Stone(2)
)

var errNoBoard = errors.New("there is no board: START comes first")

// brain is a gomoku player, as the Gomocup protocol calls one.
type brain struct {
	config   Config
	settings settings
	core     *core
	orders   orders
	// stones has no cells until START. The protocol's 0,0 is a1.
	stones board.Board
	// game is for the last size and rule, since a Spec computes its tables once.
	game    *gameSubject
	gameKey string
}

// turn is what a search for a move needs, besides the position.
type turn struct {
	ctx    context.Context
	game   *gameSubject
	limits alphabeta.Limits
}

func newBrain(config Config, with settings, c *core) *brain {
	with.overhead = gomocupOverhead
	return &brain{config: config, settings: with, core: c, orders: orders{values: map[string]int64{}, unreadable: map[string]string{}}}
}

// find returns a variant on a board of this size.
func (b *brain) find(variant string, width, height int) (*gameSubject, error) {
	size := fmt.Sprintf("%dx%d", width, height)
	if b.gameKey == variant+size {
		return b.game, nil
	}
	at := slices.IndexFunc(b.config.Games, func(spec games.Spec) bool { return spec.UCIVariant == variant })
	if at < 0 || b.config.Games[at].Variant == nil {
		return nil, fmt.Errorf("this engine does not play %s", variant)
	}
	spec, err := b.config.Games[at].Variant(size)
	if err != nil {
		return nil, err
	}
	b.game, b.gameKey = newGameSubject(spec), variant+size
	return b.game, nil
}

func (b *brain) start(width, height int) (string, error) {
	b.stones = board.Board{}
	// The rule may be told later, so either will do.
	game, err := b.find("gomokufreestyle", width, height)
	if err != nil {
		var neither error
		if game, neither = b.find("gomoku", width, height); neither != nil {
			return "", err
		}
	}
	game.spec.Start() // Its tables are then ready before the clock runs.
	b.stones = board.New(width, height)
	return b.restart()
}

func (b *brain) restart() (string, error) {
	if b.stones.Cells == nil {
		return "", errNoBoard
	}
	clear(b.stones.Cells)
	b.orders.restartClock()
	b.settings.reseed()
	b.core.engine.Clear()
	return "OK", nil
}

func (b *brain) place(s board.Square, whose board.Stone) error {
	switch {
	case b.stones.Cells == nil:
		return errNoBoard
	case !b.stones.Has(s):
		return fmt.Errorf("%s is off the board", squareText(s))
	case b.stones.At(s) != board.Empty:
		return fmt.Errorf("%s is taken", squareText(s))
	}
	b.stones.Set(s, whose)
	return nil
}

func (b *brain) takeBack(s board.Square) (string, error) {
	if b.stones.At(s) == board.Empty {
		return "", fmt.Errorf("there is no stone on %s", squareText(s))
	}
	b.stones.Set(s, board.Empty)
	return "OK", nil
}

// setUp replaces the stones, or after an error leaves them as they were.
func (b *brain) setUp(stones []listedStone) error {
	before := b.stones
	b.stones.Cells = slices.Clone(before.Cells)
	clear(b.stones.Cells)
	for _, s := range stones {
		err := b.place(s.Square, board.Stone(s.field))
		if s.field != int(own) && s.field != int(opposing) {
			err = fmt.Errorf("%s has the field %d: expected 1 or 2", squareText(s.Square), s.field)
		}
		if err != nil {
			b.stones = before
			return err
		}
	}
	return nil
}

// ready puts the manager's orders in force, or says which cannot be met.
func (b *brain) ready(ctx context.Context) (turn, error) {
	if b.stones.Cells == nil {
		return turn{}, errNoBoard
	}
	variant, badRule := b.orders.variant()
	size, badSize := b.orders.size(b.config)
	if err := cmp.Or(b.orders.check(), badRule, badSize); err != nil {
		return turn{}, err
	}
	game, err := b.find(variant, b.stones.Width, b.stones.Height)
	if err == nil {
		err = b.core.configure(func(o *alphabeta.Options) { *o = size })
	}
	return turn{ctx, game, b.orders.limits()}, err
}

// position returns the game in which the brain is to move. It is set up whole,
// because BOARD lists stones in any order.
func (b *brain) position(spec games.Spec) (games.Game, error) {
	colours := board.New(b.stones.Width, b.stones.Height)
	mine, theirs := b.stones.Count(own), b.stones.Count(opposing)
	if theirs != mine && theirs != mine+1 {
		return nil, fmt.Errorf("with %d stones to the opponent's %d, it is not the brain's turn", mine, theirs)
	}
	mover := games.Player(theirs - mine)
	colour := [...]board.Stone{own: board.StoneOf(mover), opposing: board.StoneOf(mover.Other())}
	for i, whose := range b.stones.Cells {
		colours.Cells[i] = colour[whose]
	}
	setup, err := spec.Setup(colours.Text(games.Plain))
	if err == nil && setup.Game.Outcome() != games.Ongoing {
		err = games.ErrGameOver
	}
	return setup.Game, err
}

// verdict is what a search found for the brain.
type verdict struct {
	move  board.Square
	score games.Score
	// messages are lines for the manager to show.
	messages string
}

func (b *brain) search(t turn) (v verdict, err error) {
	game, err := b.position(t.game.spec)
	if err != nil {
		return v, err
	}
	request := b.settings.request(t.limits)
	_, problems := t.game.equip(&request, b.core, game, b.settings)
	if err := errors.Join(problems...); err != nil {
		v.messages = "MESSAGE " + oneLine(err.Error()) + "\n"
	}
	result := b.core.engine.Search(t.ctx, game, request)
	var line []string
	for i, name := range games.FormatLine(game, result.Lines[0].Moves, games.Plain) {
		s, err := board.ParseSquare(name, b.stones.Width, b.stones.Height)
		if err != nil {
			return v, fmt.Errorf("the move %s: %w", name, err)
		}
		if line = append(line, squareText(s)); i == 0 {
			v.move, v.score = s, result.Lines[0].Score
		}
	}
	v.messages += fmt.Sprintf("MESSAGE depth %d score %s nodes %d time %d%s\n",
		result.Depth, scoreText(result.Lines[0]), result.Nodes, result.Elapsed.Milliseconds(), pvText(line))
	return v, nil
}

// move makes the brain's move.
func (b *brain) move(t turn) (string, error) {
	v, err := b.search(t)
	if err != nil {
		return "", err
	}
	return v.messages + squareText(v.move), b.place(v.move, own)
}
