package eval_test

import (
	"fmt"
	"testing"

	"github.com/boyi-engine/boyi/eval"
	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/games/tictactoe"
)

func Example() {
	for _, position := range []string{"3/1x1/o2", "xxx/oo1/3", "xox/xoo/oxx"} {
		g, err := tictactoe.Spec().Parse(position)
		if err != nil {
			panic(err)
		}
		terms, _ := eval.TermsOf(g)
		fmt.Printf("%v (score %d)\n", terms, terms.Score())
	}
	// Output:
	// e(p) = e(+p) - e(-p) = 5 - 4 = 1 (score 100)
	// e(p) = -infinity: the game is lost (score -32000)
	// e(p) = 0: the game is drawn (score 0)
}

func TestManyWaysAreNoWin(t *testing.T) {
	if high, low := eval.Difference(1<<30, 0), eval.Difference(0, 1<<30); high != 19_900 || low != -high || high > games.MaxEval {
		t.Errorf("got %d and %d", high, low)
	}
}

func TestAGameNeedNotCountWays(t *testing.T) {
	if terms, ok := eval.TermsOf(tictactoe.Gomoku().Start()); ok {
		t.Errorf("got %v", terms)
	}
}
