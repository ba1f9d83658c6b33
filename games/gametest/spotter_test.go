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

func TestFaultyListsOfMoves(t *testing.T) {
	for cause, g := range map[string]games.Game{
		"InCheck is false after it": seesChecksEverywhere{chess.New()},
		"QuietChecks are not":       listsNoChecks{chess.New()},
		"not among QuietMoves":      shortlistsCaptures{chess.New()},
		"which is not legal":        threatensNonsense{chess.New()},
		"other features alone":      countsItsBatch{chess.New()},
	} {
		spec := games.Spec{Name: "faulty", Start: g.Clone, Parse: chess.Spec().Parse}
		if err := gametest.Check(spec, gametest.Options{}); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("want %q, got %v", cause, err)
		}
	}
}

type (
	shortlistsCaptures struct{ *chess.Position }
	threatensNonsense  struct{ *chess.Position }
	countsItsBatch     struct{ *chess.Position }
)

func (g shortlistsCaptures) Shortlist(buf []games.Move) []games.Move          { return g.Moves(buf) }
func (threatensNonsense) Threats(_ games.Move, buf []games.Move) []games.Move { return append(buf, 1) }
func (countsItsBatch) MoveFeatureCount() int                                  { return 1000 }

func (countsItsBatch) MoveFeatures(moves []games.Move, buf []uint32) []uint32 {
	for range moves {
		buf = append(buf, uint32(len(moves)))
	}
	return buf
}

func (g shortlistsCaptures) Clone() games.Game {
	return shortlistsCaptures{g.Position.Clone().(*chess.Position)}
}
func (g threatensNonsense) Clone() games.Game {
	return threatensNonsense{g.Position.Clone().(*chess.Position)}
}
func (g countsItsBatch) Clone() games.Game {
	return countsItsBatch{g.Position.Clone().(*chess.Position)}
}
