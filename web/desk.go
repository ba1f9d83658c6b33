package web

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/boyi-engine/boyi/explain"
	"github.com/boyi-engine/boyi/protocol"
)

// desk answers the commands that one page needs beyond the protocol's own.
type desk struct {
	engine protocol.Config
	lesson lesson
	walk   walk
}

func newDesk(engine protocol.Config) *desk { return &desk{engine: engine} }

// withJSON makes a command whose argument is a JSON object.
func withJSON[T any](answer func(context.Context, T) (any, error)) protocol.Command {
	return func(ctx context.Context, text string) (any, error) {
		var arguments T
		if err := json.Unmarshal([]byte(text), &arguments); err != nil {
			return nil, fmt.Errorf("reading the JSON argument: %w", err)
		}
		return answer(ctx, arguments)
	}
}

// subject is a game, a puzzle or the tree of numbers.
type subject struct {
	Name string `json:"name"`
	Kind string `json:"kind"`
	// Syntax describes a game's variants, or a puzzle's instances.
	Syntax string `json:"syntax"`
	// Algorithms and Heuristics are those that can be explained.
	Algorithms []string `json:"algorithms"`
	Heuristics []string `json:"heuristics"`
}

func (d *desk) catalog(context.Context, string) (any, error) {
	var subjects []subject
	for _, spec := range d.engine.Games {
		subjects = append(subjects, subject{spec.Name, "game", spec.Variants, []string{"alphabeta", "minimax", "strategy", "aostar"}, []string{}})
	}
	for _, spec := range d.engine.Puzzles {
		example, err := spec.Setup("", d.engine.PuzzleEnv)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", spec.Name, err)
		}
		methods := example.Methods()
		subjects = append(subjects, subject{spec.Name, "puzzle", spec.Syntax, methods.Algorithms, append([]string{}, methods.Heuristics...)})
	}
	tree := subject{explain.Tree, "tree", "[[3,12,8],[2,4,6]]", []string{"alphabeta", "minimax"}, []string{}}
	return append(subjects, tree), nil
}
