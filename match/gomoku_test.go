package match_test

import (
	"path/filepath"
	"slices"
	"testing"

	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/internal/builtin"
	"github.com/boyi-engine/boyi/internal/testkit/scripted"
	"github.com/boyi-engine/boyi/match"
	"github.com/boyi-engine/boyi/protocol/client"
)

func find(tb testing.TB, name string) games.Spec {
	spec, err := builtin.Games().Find(name)
	if err != nil {
		tb.Fatal(err)
	}
	return spec
}

func TestAGomocupProgramIsToldTheBoardAndTheRule(t *testing.T) {
	t.Parallel()
	for game, want := range map[string][]string{
		"gomoku":          {"START 15", "INFO rule 1"},
		"gomokufreestyle": {"START 15", "INFO rule 0"},
		"tictactoe:9x7x5": {"RECTSTART 9,7", "INFO rule 0"},
		"tictactoe:9x9x4": nil, "tictactoe:9x9x6": nil, "connect4": nil, "chess": nil,
	} {
		transcript := filepath.Join(t.TempDir(), "transcript")
		program, args := scripted.Command("-speaks", "gomocup", "-transcript", transcript)
		config := newConfig(find(t, game), 2, match.Player{Command: program, Args: args, Protocol: client.Gomocup}, bot("B", true))
		if want == nil {
			wantError(t, config.Validate(), "is not five in a row")
			continue
		}
		if summary := mustRun(t, config).Summary(); summary.Endings[match.ByRules] != 2 {
			t.Errorf("%s gave\n%v", game, summary)
		}
		wantLines(t, readFile(t, transcript), append(want, "BOARD", `TURN \d+,\d+`, "RESTART", "BOARD", "END")...)
	}
}

func TestGomocupOpeningFiles(t *testing.T) {
	read := func(text string) ([]string, error) {
		return match.ReadOpenings(t.Context(), writeFile(t, t.TempDir(), "openings.txt", text), find(t, "gomoku"), 0)
	}
	got, err := read("\ufeff0,0, 1,-1, -7,7\r\n\r\n-1,-2\r\n3,4,5,6,\nb7d6e6\n")
	if want := []string{"startpos moves h8 i7 a15", "startpos moves g6", "startpos moves k12 m14", "startpos moves b7 d6 e6"}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, %v", got, err)
	}
	for text, cause := range map[string]string{
		"0,0\n8,-3, 6,-4": "line 2: the offset 8,-3 from the centre is off the 15×15 board",
		"0,0, 1":          "line 1: 3 offsets",
		"0,0, 0,0":        "line 1",
	} {
		_, err := read(text)
		wantError(t, err, cause)
	}
}

func FuzzGomocupOpenings(f *testing.F) {
	f.Add("0,0, 1,-1, -7,7")
	spec := find(f, "gomoku")
	f.Fuzz(func(t *testing.T, text string) {
		openings, _ := match.ReadOpenings(t.Context(), writeFile(t, t.TempDir(), "openings", text), spec, 0)
		for _, opening := range openings {
			if _, err := spec.Setup(opening); err != nil {
				t.Errorf("%q cannot be played from: %v", opening, err)
			}
		}
	})
}
