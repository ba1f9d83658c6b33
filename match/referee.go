package match

import (
	"fmt"
	"strings"

	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/internal/format/pgn"
)

// referee keeps the position of one game.
type referee interface {
	begin(opening string) (ruling, error)
	// position returns the game so far, as side's engine reads it.
	position(side games.Player) string
	// play makes side's move and returns its plain name, or "" if it was not made.
	play(side games.Player, move string) (string, ruling, error)
}

// ruling is whose turn it is or, if its ending has a result, how the game ended.
type ruling struct {
	turn   games.Player
	ending Ending
}

// line is the text of a "position" command, growing move by move.
type line struct {
	strings.Builder
	hasMoves bool
}

func (l *line) add(move string) {
	if !l.hasMoves {
		l.WriteString(movesWord)
		l.hasMoves = true
	} else {
		l.WriteByte(' ')
	}
	l.WriteString(move)
}

// rulesReferee judges by a game's own rules, and writes each side's notation.
type rulesReferee struct {
	spec   games.Spec
	styles [2]games.Style
	lines  [2]line
	game   games.Game
	plies  int
	tables games.Tablebase
}

func (r *rulesReferee) begin(opening string) (ruling, error) {
	setup, err := r.spec.Setup(opening)
	if err != nil {
		return ruling{}, fmt.Errorf("opening %q: %w", opening, err)
	}
	r.game = setup.Origin()
	start, _, _ := strings.Cut(opening, movesWord)
	for side, style := range r.styles {
		if text := games.FormatPosition(r.game, style); start != startWord && text != "" {
			r.lines[side].WriteString(fenWord + text)
		} else {
			r.lines[side].WriteString(start)
		}
	}
	for _, m := range setup.Moves {
		r.advance(m)
	}
	return r.ruling(), nil
}

func (r *rulesReferee) position(side games.Player) string { return r.lines[side].String() }

func (r *rulesReferee) play(side games.Player, move string) (string, ruling, error) {
	m, err := games.ParseMove(r.game, move)
	if err != nil {
		return "", ruling{}, &fault{side, ByIllegalMove, fmt.Errorf("played an %w", err)}
	}
	name := r.advance(m)
	return name, r.ruling(), nil
}

// suppose returns the position as side reads it, had its opponent played reply,
// and the reply's plain name. It is ok only if side would then be to move.
func (r *rulesReferee) suppose(side games.Player, reply string) (position, plain string, ok bool) {
	m, err := games.ParseMove(r.game, reply)
	if err != nil {
		return "", "", false
	}
	var ahead line
	ahead.WriteString(r.position(side))
	ahead.hasMoves = r.lines[side].hasMoves
	ahead.add(games.FormatMove(r.game, m, r.styles[side]))
	plain = games.FormatMove(r.game, m, games.Plain)
	r.game.Play(m)
	defer r.game.Undo(m)
	return ahead.String(), plain, r.game.Outcome() == games.Ongoing && games.TurnOf(r.game, r.plies+1) == side
}

func (r *rulesReferee) advance(m games.Move) string {
	plain := games.FormatMove(r.game, m, games.Plain)
	for side, style := range r.styles {
		if style == games.Plain {
			r.lines[side].add(plain)
		} else {
			r.lines[side].add(games.FormatMove(r.game, m, style))
		}
	}
	r.game.Play(m)
	r.plies++
	return plain
}

func (r *rulesReferee) ruling() ruling {
	turn := games.TurnOf(r.game, r.plies)
	if r.game.Outcome() == games.Ongoing {
		return ruling{turn: turn, ending: r.probe(turn)}
	}
	ending := Ending{Result: Result(pgn.ResultAt(r.game, turn)), Reason: ByRules}
	if named, ok := r.game.(games.Ender); ok {
		ending.Detail = named.Ending()
	}
	return ruling{ending: ending}
}

// probe returns the ending that the tables give an unfinished game, if any.
func (r *rulesReferee) probe(turn games.Player) Ending {
	if r.tables == nil {
		return Ending{}
	}
	switch r.tables.Value(r.game) {
	case games.Win:
		return Ending{winFor(turn), ByTablebase, "the tablebase shows a win"}
	case games.Loss:
		return Ending{winFor(turn.Other()), ByTablebase, "the tablebase shows a win"}
	case games.Draw:
		return Ending{Drawn, ByTablebase, "the tablebase shows a draw"}
	}
	return Ending{}
}
