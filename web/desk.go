package web

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/boyi-engine/boyi/explain"
	"github.com/boyi-engine/boyi/protocol"
)

// explainNodes bounds the memory of an explained search. A picture shows far fewer.
const explainNodes = 200_000

// desk answers the commands that one page needs beyond the protocol's own.
type desk struct {
	engine protocol.Config
	// explanation is the last one made, which "picture" draws.
	explanation *explain.Explanation
}

func newDesk(engine protocol.Config) *desk { return &desk{engine: engine} }

func (d *desk) commands() map[string]protocol.Command {
	return map[string]protocol.Command{
		"catalog": d.catalog,
		"import":  withJSON(d.importText),
		"explain": withJSON(d.explain),
		"picture": withJSON(d.picture),
	}
}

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

type explainArguments struct {
	Subject, Instance, Algorithm, Heuristic string
	Depth                                   int
}

func (d *desk) explain(ctx context.Context, a explainArguments) (any, error) {
	explainer := explain.Explainer{Games: d.engine.Games, Puzzles: d.engine.Puzzles, Env: d.engine.PuzzleEnv}
	explanation, err := explainer.Explain(ctx, explain.Request{
		Subject: a.Subject, Instance: a.Instance, Algorithm: a.Algorithm, Heuristic: a.Heuristic, Depth: a.Depth, Nodes: explainNodes,
	})
	if err != nil {
		return nil, err
	}
	d.explanation = explanation
	return map[string]any{"title": explanation.Title, "steps": len(explanation.Steps)}, nil
}

type pictureArguments struct {
	// Step counts from 1, and 0 is the end.
	Step int
	Dark bool
}

func (d *desk) picture(_ context.Context, a pictureArguments) (any, error) {
	e := d.explanation
	if e == nil {
		return nil, errors.New("nothing has been explained yet")
	}
	var svg strings.Builder
	if err := e.WriteSVG(&svg, explain.View{Step: a.Step, Dark: a.Dark, Bare: true}); err != nil {
		return nil, err
	}
	lines, panels := e.Summary, e.Panels
	if a.Step > 0 {
		lines, panels = []string{e.Steps[a.Step-1].Caption}, e.Steps[a.Step-1].Panels
	}
	return map[string]any{"svg": svg.String(), "lines": lines, "panels": append([]explain.Panel{}, panels...)}, nil
}
