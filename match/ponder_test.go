package match_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/boyi-engine/boyi/games/connect4"
	"github.com/boyi-engine/boyi/match"
)

func TestPonderingChangesNoMove(t *testing.T) {
	t.Parallel()
	for _, speaks := range []string{"uci", "ugi"} {
		transcript := filepath.Join(t.TempDir(), "transcript")
		config := duel(6)
		config.Players[0] = player(config.Spec, "A", "-speaks", speaks, "-transcript", transcript, "-options", "Ponder type check default false")
		want := outcomesOf(t, mustRun(t, journaled(t, config)))
		config.Players[0].Ponder = true
		if got := outcomesOf(t, mustRun(t, journaled(t, config))); !slices.Equal(got, want) {
			t.Errorf("%s: got\n%+v\nwant\n%+v", speaks, got, want)
		}
		sent := readFile(t, transcript)
		wantLines(t, sent, "setoption name Ponder value true", "go ponder nodes 1")
		hits, misses := strings.Count(sent, "go ponder nodes 1\nponderhit\n"), strings.Count(sent, "go ponder nodes 1\nstop\n")
		if hits == 0 || misses == 0 || hits+misses != strings.Count(sent, "go ponder") {
			t.Errorf("%s: %d hits and %d misses in\n%s", speaks, hits, misses, sent)
		}
	}
	config := newConfig(connect4.Spec(), 2, player(connect4.Spec(), "A"), bot("B", false))
	config.Players[0].Ponder = true
	_, err := match.Run(t.Context(), config)
	wantError(t, err, "offers no option Ponder")
}
