package gametest_test

import (
	"strings"
	"testing"

	"github.com/boyi-engine/boyi/eval"
	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/games/gametest"
)

type (
	soundCurve struct{ flawed }
	flatCurve  struct{ flawed }
	pairCurve  struct{ flawed }
)

func (*soundCurve) OutcomeCurve() eval.Curve              { return eval.Curve{Margin: 100, Spread: 80} }
func (*flatCurve) OutcomeCurve() eval.Curve               { return eval.Curve{} }
func (*pairCurve) OutcomeCurve() (margin, spread float64) { return 100, 80 }

func TestFaultyOutcomeCurves(t *testing.T) {
	if err := gametest.Check(specOf[soundCurve](), gametest.Options{}); err != nil {
		t.Error(err)
	}
	for cause, spec := range map[string]games.Spec{"a Spread above 0": specOf[flatCurve](), "needs OutcomeCurve() eval.Curve": specOf[pairCurve]()} {
		if err := gametest.Check(spec, gametest.Options{}); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("want %q, got %v", cause, err)
		}
	}
}
