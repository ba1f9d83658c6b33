package web

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/internal/format/pgn"
	"github.com/boyi-engine/boyi/internal/format/positions"
)

// record is a game with its variations, as the page holds it. The page need not
// fill in what follows from the rules.
type record struct {
	Game string `json:"game"`
	// From is position text, or "" for the start.
	From string    `json:"from"`
	Tags []pgn.Tag `json:"tags,omitempty"`
	// Result is as in PGN, but "" for a game that goes on.
	Result string `json:"result"`
	// FirstNumber is the number of the first move.
	FirstNumber int `json:"firstNumber"`
	variation
	// Remark tells of variations that were cut short at a fault.
	Remark string `json:"remark,omitempty"`
}

type variation struct {
	Comments []string       `json:"comments,omitempty"`
	Moves    []recordedMove `json:"moves,omitempty"`
}

type recordedMove struct {
	// Move is in the game's own notation, and Name in that of game records.
	Move string       `json:"move"`
	Name string       `json:"name"`
	Turn games.Player `json:"turn"`
	// Restart is the position after a null move, which the protocol cannot play.
	Restart  string   `json:"restart,omitempty"`
	NAGs     []int    `json:"nags,omitempty"`
	Comments []string `json:"comments,omitempty"`
	// Variations each start with an alternative to this move.
	Variations []variation `json:"variations,omitempty"`
}

// checkRecord answers with a record whose moves are legal and named.
func (d *desk) checkRecord(_ context.Context, r record) (any, error) {
	spec, err := d.engine.Games.Find(r.Game)
	if err != nil {
		return nil, err
	}
	return r.checked(positions.RulesOf(spec))
}

// exportRecord answers with a record as PGN text.
func (d *desk) exportRecord(_ context.Context, r record) (any, error) {
	_, game, err := d.toPGN(r)
	if err != nil {
		return nil, err
	}
	return string(game.Append(nil)), nil
}

// toPGN checks a record, and gives it the tags that its game and start need.
func (d *desk) toPGN(r record) (games.Spec, *pgn.Game, error) {
	spec, err := d.engine.Games.Find(r.Game)
	if err != nil {
		return spec, nil, err
	}
	named, err := r.checked(positions.RulesOf(spec))
	if err != nil {
		return spec, nil, err
	}
	start, err := spec.Setup(named.From)
	if err != nil {
		return spec, nil, err
	}
	game := pgn.New(spec.Name, named.From, start)
	for _, tag := range r.Tags {
		if !strings.EqualFold(tag.Name, "FEN") && !strings.EqualFold(tag.Name, "SetUp") {
			game.SetTag(tag.Name, tag.Value)
		}
	}
	game.Variation = named.toPGN(func(m recordedMove) string { return m.Name })
	end, err := game.End(spec)
	if err != nil {
		return spec, nil, err
	}
	game.SetResult(cmp.Or(named.Result, pgn.ResultAt(end.Game, end.Turn())))
	return spec, game, nil
}

func (r record) checked(rules *positions.Rules) (*record, error) {
	moves := r.toPGN(func(m recordedMove) string { return m.Move })
	return newRecord(rules, r.From, &pgn.Game{Tags: r.Tags, Result: pgn.ResultOf(r.Result), Variation: moves})
}

func (v variation) toPGN(text func(recordedMove) string) pgn.Variation {
	line := pgn.Variation{Comments: v.Comments}
	for _, m := range v.Moves {
		move := pgn.Move{Text: text(m), Comments: m.Comments}
		for _, nag := range m.NAGs {
			move.NAGs = append(move.NAGs, uint8(nag))
		}
		for _, other := range m.Variations {
			move.Variations = append(move.Variations, other.toPGN(text))
		}
		line.Moves = append(line.Moves, move)
	}
	return line
}

// newRecord plays a game through from a position. Moves that the position's text
// holds come first in the main line.
func newRecord(rules *positions.Rules, position string, game *pgn.Game) (*record, error) {
	position = unpacked(rules, position)
	setup, err := rules.Setup(position)
	if err != nil {
		return nil, err
	}
	start := games.Setup{Game: setup.Origin()}
	line := game.Variation
	line.Moves = append(pgn.NewVariation(games.FormatLine(start.Game, setup.Moves, games.Plain)).Moves, line.Moves...)
	firstPly := pgn.New(rules.Name, "", start).FirstPly
	r := &record{Game: rules.Name, From: rules.OriginText(setup, position), Tags: game.Tags, FirstNumber: firstPly/2 + 1}
	if game.Result != pgn.Unfinished {
		r.Result = game.Result
	}
	r.variation, err = r.playThrough(rules.Spec, start, firstPly, line)
	return r, err
}

// unpacked turns a position that is the moves played, such as "4453", into those moves.
func unpacked(rules *positions.Rules, text string) string {
	position, moves := positions.SplitText(text)
	if !rules.Packed || position == "" || strings.Trim(position, "0123456789") != "" {
		return text
	}
	if _, err := rules.Setup(position); err != nil {
		return text
	}
	return "startpos moves " + strings.Join(append(strings.Split(position, ""), moves...), " ")
}

// playThrough names the moves of a line, which it plays in setup's game. With an
// error it returns the moves before the fault.
func (r *record) playThrough(spec games.Spec, setup games.Setup, ply int, line pgn.Variation) (variation, error) {
	v := variation{Comments: line.Comments}
	for i, m := range line.Moves {
		move := recordedMove{Move: m.Text, Name: m.Text, Turn: setup.Turn(), Comments: m.Comments}
		for _, nag := range m.NAGs {
			move.NAGs = append(move.NAGs, int(nag))
		}
		for _, other := range m.Variations {
			branch, err := r.playThrough(spec, games.Setup{Game: setup.Game.Clone(), Moves: slices.Clip(setup.Moves)}, ply+i, other)
			if err != nil && r.Remark == "" {
				r.Remark = fmt.Sprintf("a variation is cut short at %v", err)
			}
			if len(branch.Moves) > 0 {
				move.Variations = append(move.Variations, branch)
			}
		}
		legal, notLegal := m.Parse(setup.Game)
		if notLegal == nil {
			move.Move, move.Name = games.FormatMove(setup.Game, legal, games.Plain), games.FormatMove(setup.Game, legal, games.Algebraic)
		}
		var err error
		if setup, err = m.Play(spec, setup); err != nil {
			return v, atMove(ply+i, err)
		}
		if notLegal != nil {
			move.Restart = games.FormatPosition(setup.Game, games.Plain)
		}
		v.Moves = append(v.Moves, move)
	}
	return v, nil
}

// atMove adds to a fault in a record the number of its move.
func atMove(ply int, err error) error {
	place := fmt.Sprint("move ", ply/2+1)
	if fault, ok := errors.AsType[*pgn.Error](err); ok {
		if err = fault.Cause; fault.Line > 0 {
			place = fmt.Sprintf("line %d, %s", fault.Line, place)
		}
	}
	return fmt.Errorf("%s: %w", place, err)
}
