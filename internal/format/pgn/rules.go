package pgn

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/boyi-engine/boyi/games"
)

// defaultGame is what PGN records unless a Variant tag says otherwise.
const defaultGame = "chess"

// The fields of a FEN that a record's numbering and null moves depend on.
const (
	fenSide      = 1
	fenEnPassant = 3
	fenHalfMoves = 4
	fenFullMove  = 5
)

// New returns the record of the moves that led to end, in the named game, from
// a position that is "" for the start. It has the seven standard tags unknown,
// and the Variant, SetUp and FEN tags that it needs.
func New(game, position string, end games.Setup) *Game {
	start := end.Origin()
	g := Unchecked(game, position, games.FormatLine(start, end.Moves, games.Algebraic))
	if g.FirstPly = Ply(start); games.NeededStyle(start) == games.Chess960 {
		g.SetTag("Variant", "Chess960")
	}
	return g
}

// Unchecked is like [New] for a game whose rules are unknown.
func Unchecked(game, position string, moves []string) *Game {
	g := &Game{Result: Unfinished, Variation: NewVariation(moves), Tags: []Tag{
		{"Event", "?"}, {"Site", "?"}, {"Date", "????.??.??"}, {"Round", "?"},
		{"White", "?"}, {"Black", "?"}, {"Result", Unfinished},
	}}
	if g.NameGame(game); position != "" {
		g.Tags = append(g.Tags, Tag{"SetUp", "1"}, Tag{"FEN", position})
	}
	return g
}

// ResultAt returns the result that the rules give where turn is to move.
func ResultAt(g games.Game, turn games.Player) string {
	switch outcome := g.Outcome(); {
	case outcome == games.Ongoing:
		return Unfinished
	case outcome == games.Draw:
		return Drawn
	case (outcome == games.Win) == (turn == games.First):
		return FirstWins
	}
	return SecondWins
}

// NameGame adds the Variant tag that a game other than chess needs, unless the
// record has one.
func (g *Game) NameGame(name string) {
	if name != defaultGame && g.Variant() == "" {
		g.SetTag("Variant", name)
	}
}

// NewVariation returns a line of the named moves.
func NewVariation(names []string) Variation {
	moves := make([]Move, len(names))
	for i, name := range names {
		moves[i].Text = name
	}
	return Variation{Moves: moves}
}

// Numbered reports whether g's position text counts the moves, as a FEN does.
func Numbered(g games.Game) bool {
	fields := strings.Fields(games.FormatPosition(g, games.Plain))
	return len(fields) > fenFullMove && strings.Contains(fields[0], "/")
}

// Ply returns the plies before start by its move number, or else 0 or 1 by whose turn it is.
func Ply(start games.Game) int {
	ply := int(games.TurnOf(start, 0))
	if fields := strings.Fields(games.FormatPosition(start, games.Plain)); len(fields) > fenFullMove {
		if n, err := strconv.Atoi(fields[fenFullMove]); err == nil && n > 0 {
			ply += 2 * (n - 1)
		}
	}
	return ply
}

// Variant returns the name of the game that the Variant tag selects, for
// [games.Catalog.Find], or "" if the record does not say.
func (g *Game) Variant() string {
	name := strings.ToLower(strings.TrimSpace(g.Tag("Variant")))
	switch strings.ReplaceAll(strings.ReplaceAll(name, " ", ""), "-", "") {
	case "standard", "normal", "classical", "fromposition",
		"chess960", "fischerandom", "fischerrandom", "freestyle", "wild/fr":
		return defaultGame
	case "?":
		return ""
	}
	return name
}

// Start returns the position before the first move, and numbers the record's
// moves from it. Its error is an [*Error].
func (g *Game) Start(spec games.Spec) (games.Setup, error) {
	setup, err := spec.Setup(g.Tag("FEN"))
	if err != nil {
		return games.Setup{}, &Error{g.Line, fmt.Errorf("FEN tag: %w", err)}
	}
	g.FirstPly = Ply(setup.Game)
	return setup, nil
}

// End returns the position after the main line. Its error is an [*Error].
func (g *Game) End(spec games.Spec) (games.Setup, error) {
	setup, err := g.Start(spec)
	for i := 0; i < len(g.Moves) && err == nil; i++ {
		setup, err = g.Moves[i].Play(spec, setup)
	}
	return setup, err
}

// Parse returns the legal move of g that m names. A null move is legal only as
// the pass of a game that has passes.
func (m Move) Parse(g games.Game) (games.Move, error) {
	if m.Text == NullMove {
		return games.ParseMove(g, "pass")
	}
	return games.ParseMove(g, m.Text)
}

// Play makes the move in setup's game and returns the setup that follows. After
// a null move that is a new game with no moves, since nothing can undo it. Its
// error is an [*Error].
func (m Move) Play(spec games.Spec, setup games.Setup) (games.Setup, error) {
	move, err := m.Parse(setup.Game)
	switch {
	case err == nil:
		setup.Game.Play(move)
		setup.Moves = append(setup.Moves, move)
		return setup, nil
	case m.Text != NullMove:
		return games.Setup{}, &Error{m.Line, err}
	}
	if setup, err = handOver(spec, setup.Game); err != nil {
		return games.Setup{}, &Error{m.Line, fmt.Errorf("null move: %w", err)}
	}
	return setup, nil
}

// handOver rewrites the FEN, because a [games.NullMover] may decline to pass
// where a record does.
func handOver(spec games.Spec, g games.Game) (games.Setup, error) {
	fields := strings.Fields(games.FormatPosition(g, games.Plain))
	if len(fields) <= fenFullMove {
		return games.Setup{}, errors.New(spec.Name + " has none")
	}
	next := Ply(g) + 1
	fields[fenSide], fields[fenEnPassant] = []string{"w", "b"}[next%2], "-"
	halfMoves, _ := strconv.Atoi(fields[fenHalfMoves])
	fields[fenHalfMoves], fields[fenFullMove] = strconv.Itoa(halfMoves+1), strconv.Itoa(next/2+1)
	return spec.Setup(strings.Join(fields, " "))
}
