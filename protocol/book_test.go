package protocol_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/games/bookfile"
)

func TestBookOptions(t *testing.T) {
	// A made-up book shows in the answer, where a true one would not.
	values := map[uint64]games.Score{wantLegal(t, "connect4:8x7", "startpos").Key(): games.WinIn(51)}
	for column := range strings.SplitSeq("12345678", "") {
		values[wantLegal(t, "connect4:8x7", "startpos", column).Key()] = games.LossIn(50)
	}
	path := filepath.Join(t.TempDir(), "my  value book")
	if err := os.WriteFile(path, bookfile.Encode("connect4:8x7", 55, values), 0o600); err != nil {
		t.Fatal(err)
	}
	const search, fromBook, searched = "go nodes 2000", ".* score mate 26 .*", ".* score cp .*"
	input := strings.Join([]string{
		"setoption name BookFile value " + path, "isready", "setoption name Game value connect4:8x7", search,
		"setoption name OwnBook value false", search, "setoption name OwnBook value true", search,
		"setoption name Game value connect4:8x6", search,
		"setoption name BookFile value " + path + "s", "setoption name BookFile value <empty>", search,
	}, "\n")
	config := testConfig()
	config.BookFiles = true
	lines := scriptWith(t, config, input)
	lines.want(t, fromBook, "bestmove .", searched, "bestmove .", fromBook, "bestmove .",
		"info string error: option BookFile: .*connect4:8x7.*", searched, "bestmove .", "info string error: option BookFile: .*books.*", "bestmove .")
	lines.wantCount(t, "info string error", 2)

	scriptWith(t, testConfig(), input).want(t, `info string error: unknown option "BookFile"`)
}
