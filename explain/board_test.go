package explain_test

import (
	"strings"
	"testing"

	"github.com/boyi-engine/boyi/explain"
	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/games/tictactoe"
)

// honeycomb has a board of hexagons, and no position text to draw from.
type honeycomb struct{ boardGame }

type boardGame interface {
	games.Game
	games.Boarder
}

func (h honeycomb) Clone() games.Game { return honeycomb{h.boardGame.Clone().(boardGame)} }

func (h honeycomb) Board() games.Board {
	b := h.boardGame.Board()
	b.Shape = games.Hexagons
	return b
}

func TestABoardIsDrawnFromItsDescription(t *testing.T) {
	spec := games.Spec{Name: "comb", Start: func() games.Game { return honeycomb{tictactoe.Spec().Start().(boardGame)} }}
	explainer := explain.Explainer{Games: games.Catalog{spec}}
	explanation, err := explainer.Explain(t.Context(), explain.Request{Subject: "comb", Instance: "4", Depth: 1})
	if err != nil {
		t.Fatal(err)
	}
	var text, svg strings.Builder
	if err := explanation.WriteText(&text, explain.View{}); err != nil || !strings.Contains(text.String(), "\n . x .") || !strings.Contains(text.String(), "\n  . . .") {
		t.Errorf("%v: no rhombus in\n%s", err, &text)
	}
	// The root and its two distinct children have nine closed outlines each.
	if err := explanation.WriteSVG(&svg, explain.View{}); err != nil || strings.Count(svg.String(), "zM") != 3*8 {
		t.Errorf("%v: no hexagons in\n%s", err, &svg)
	}
}
