package web

import (
	"cmp"
	"context"
	"errors"
	"io"
	"strings"

	"github.com/boyi-engine/boyi/internal/format/pgn"
	"github.com/boyi-engine/boyi/internal/format/positions"
	"github.com/boyi-engine/boyi/puzzles"
)

var (
	errNothingPasted = errors.New("the text holds no position")
	errOnlyTags      = errors.New("the PGN has no moves and no FEN tag")
)

// pasted is what a user pasted, and the game or puzzle that was chosen then.
type pasted struct{ Game, Text string }

// imported is the first position in pasted text: for a game, its last.
type imported struct {
	Game string `json:"game"`
	// From is position text, or "" for the start.
	From  string   `json:"from"`
	Moves []string `json:"moves"`
	// More is set if other positions follow.
	More bool `json:"more"`
	// Record is the whole of a game. A puzzle has none.
	Record *record `json:"record,omitempty"`
}

// importText reads what a file could hold: PGN, EPD, a maze, a TSPLIB file.
func (d *desk) importText(_ context.Context, p pasted) (any, error) { return d.read(p) }

// recognise answers with the other games and puzzles that pasted text could be of.
// Those that make one position of all its lines rule out any that take only the first.
func (d *desk) recognise(ctx context.Context, p pasted) (any, error) {
	whole, partial := []string{}, []string{}
	try := func(name string) {
		if name == p.Game || ctx.Err() != nil {
			return
		}
		switch result, err := d.read(pasted{name, p.Text}); {
		case err != nil || result.Game != name:
		case result.More:
			partial = append(partial, name)
		default:
			whole = append(whole, name)
		}
	}
	for _, spec := range d.engine.Games {
		try(spec.Name)
	}
	for _, spec := range d.engine.Puzzles {
		try(spec.Name)
	}
	if len(whole) == 0 {
		return partial, nil
	}
	return whole, nil
}

func (d *desk) read(p pasted) (imported, error) {
	if spec, err := d.engine.Puzzles.Find(p.Game); err == nil {
		return importPuzzle(spec, p.Text, d.engine.PuzzleEnv)
	}
	reader := positions.NewReader(strings.NewReader(p.Text), positions.Auto)
	entry, err := reader.Next()
	if errors.Is(err, io.EOF) {
		return imported{}, errNothingPasted
	} else if err != nil {
		return imported{}, err
	}
	spec, err := d.engine.Games.Find(cmp.Or(entry.Game, p.Game))
	if err != nil {
		return imported{}, err
	}
	result, err := importGame(positions.RulesOf(spec), entry)
	_, end := reader.Next()
	result.More = end == nil
	return result, err
}

func importGame(rules *positions.Rules, entry positions.Entry) (imported, error) {
	whole, err := recordOf(rules, entry)
	if err != nil {
		return imported{}, err
	}
	result := imported{Game: rules.Name, From: whole.From, Moves: []string{}, Record: whole}
	for _, m := range whole.Moves {
		if result.Moves = append(result.Moves, m.Move); m.Restart != "" {
			result.From, result.Moves = m.Restart, []string{}
		}
	}
	return result, nil
}

func recordOf(rules *positions.Rules, entry positions.Entry) (*record, error) {
	game := entry.Record
	if game == nil {
		if _, err := entry.Setup(rules); err != nil {
			return nil, err
		}
		entry.Settle(rules)
		return newRecord(rules, entry.Text, &pgn.Game{})
	}
	if _, err := game.Start(rules.Spec); err != nil {
		return nil, cmp.Or(entry.Err, err)
	}
	switch {
	case entry.Err != nil && len(game.Moves) > 0:
		return nil, atMove(game.FirstPly+len(game.Moves)-1, entry.Err)
	case entry.Err != nil:
		return nil, entry.Err
	case len(game.Moves) == 0 && game.Tag("FEN") == "":
		return nil, errOnlyTags
	}
	return newRecord(rules, game.Tag("FEN"), game)
}

func importPuzzle(spec puzzles.Spec, text string, env puzzles.Env) (imported, error) {
	instance, more, err := spec.First(text, env)
	if err != nil {
		return imported{}, err
	}
	return imported{Game: spec.Name, From: instance.Text(), Moves: []string{}, More: more}, nil
}
