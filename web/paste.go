package web

import (
	"cmp"
	"context"
	"errors"
	"io"
	"strings"

	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/internal/format/positions"
	"github.com/boyi-engine/boyi/puzzles"
)

var errNothingPasted = errors.New("the text holds no position")

// pasted is what a user pasted, and the game or puzzle that was chosen then.
type pasted struct{ Game, Text string }

// imported is the first position in pasted text.
type imported struct {
	Game string `json:"game"`
	// From is position text, or "" for the start.
	From  string   `json:"from"`
	Moves []string `json:"moves"`
	// More is set if other positions follow.
	More bool `json:"more"`
}

// importText reads what a file could hold: PGN, EPD, a maze, a TSPLIB file.
func (d *desk) importText(_ context.Context, p pasted) (any, error) {
	if spec, err := d.engine.Puzzles.Find(p.Game); err == nil {
		return importPuzzle(spec, p.Text, d.engine.PuzzleEnv)
	}
	reader := positions.NewReader(strings.NewReader(p.Text), positions.Auto)
	entry, err := reader.Next()
	if errors.Is(err, io.EOF) {
		return nil, errNothingPasted
	} else if err != nil {
		return nil, err
	}
	spec, err := d.engine.Games.Find(cmp.Or(entry.Game, p.Game))
	if err != nil {
		return nil, err
	}
	rules := positions.RulesOf(spec)
	setup, err := entry.Setup(rules)
	if err != nil {
		return nil, err
	}
	_, err = reader.Next()
	moves := games.FormatLine(setup.Origin(), setup.Moves, games.Plain)
	return imported{Game: spec.Name, From: rules.OriginText(setup, entry.Text), Moves: moves, More: err == nil}, nil
}

func importPuzzle(spec puzzles.Spec, text string, env puzzles.Env) (any, error) {
	text, err := puzzles.ReadText(strings.NewReader(text))
	if err != nil {
		return nil, err
	}
	result := imported{Game: spec.Name, Moves: []string{}}
	if line := strings.TrimSpace(text); !strings.Contains(line, "\n") {
		instance, err := spec.Setup(line, env)
		if err != nil {
			return nil, err
		}
		result.From = instance.Text()
		return result, nil
	}
	for entry := range spec.Entries("pasted text", text, env) {
		if result.More = result.From != ""; result.More {
			break
		}
		if entry.Err != nil {
			return nil, entry.Err
		}
		result.From = entry.Instance.Text()
	}
	if result.From == "" {
		return nil, errNothingPasted
	}
	return result, nil
}
