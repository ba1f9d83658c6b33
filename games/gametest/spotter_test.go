package gametest_test

import (
	"strings"
	"testing"

	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/games/chess"
	"github.com/boyi-engine/boyi/games/gametest"
)

type (
	seesChecksEverywhere struct{ *chess.Position }
	listsNoChecks        struct{ *chess.Position }
)

func (seesChecksEverywhere) GivesCheck(games.Move) bool         { return true }
func (listsNoChecks) QuietChecks(buf []games.Move) []games.Move { return buf }

func (g seesChecksEverywhere) Clone() games.Game {
	return seesChecksEverywhere{g.Position.Clone().(*chess.Position)}
}

func (g listsNoChecks) Clone() games.Game { return listsNoChecks{g.Position.Clone().(*chess.Position)} }

func TestFaultyCheckSpotters(t *testing.T) {
	for cause, g := range map[string]games.Game{
		"InCheck is false after it": seesChecksEverywhere{chess.New()},
		"QuietChecks are not":       listsNoChecks{chess.New()},
	} {
		spec := games.Spec{Name: "faulty", Start: g.Clone, Parse: chess.Spec().Parse}
		if err := gametest.Check(spec, gametest.Options{}); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("want %q, got %v", cause, err)
		}
	}
}
