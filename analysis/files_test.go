package analysis_test

import (
	"archive/zip"
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/boyi-engine/boyi/analysis"
	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/games/chess"
	"github.com/boyi-engine/boyi/games/connect4"
	"github.com/boyi-engine/boyi/games/tictactoe"
	"github.com/boyi-engine/boyi/internal/store/outfile"
	"github.com/boyi-engine/boyi/internal/testkit/suites"
)

// outline returns what each entry of a file was taken for, after any warnings.
func outline(t *testing.T, path string, options analysis.Options) string {
	t.Helper()
	var all []string
	options.Warn = func(err error) { all = append(all, filepath.Base(err.Error())) }
	_, err := analysis.Each(t.Context(), []analysis.Input{{Name: path}}, options, func(r analysis.Record) error {
		switch {
		case r.Err != nil:
			all = append(all, r.Err.Error())
		case r.Review != nil:
			all = append(all, fmt.Sprintf("%s; %s: %d plies", r.Review.Players[0], r.Review.Players[1], len(r.Review.Steps)-1))
		default:
			all = append(all, strings.TrimSpace(r.ID+" "+r.Position+" "+r.Check.Expected))
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(strings.Join(all, " | "), "first player; second player: ", "")
}

func TestFilesAsPeopleHaveThem(t *testing.T) {
	const (
		start   = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -"
		notUTF8 = ": line 2: the text is not UTF-8: name its encoding with --encoding, such as latin1 or gbk | "
	)
	four, western := connect4.Spec(), chess.Spec()
	for _, c := range []struct {
		file           string
		spec           games.Spec
		encoding, want string
	}{
		{"two-moves.txt", four, "", "4 1 | 4 2 | 4 3 | 4 4"},
		{"board-column.csv", four, "", `"board" may hold the position that the moves start from: call it "position", or add a "position" of startpos`},
		{"lichess-puzzles.csv", western, "", "aaa01 r5k1/5ppp/8/8/8/8/5PPP/3R2K1 b - - 0 30 moves a8a2 bm d1d8"},
		{"move-zero.pgn", western, "", "3 plies"},
		{"latin1.pgn", western, "latin1", "Björk, Åsa; Peña, José: 2 plies"},
		{"latin1.pgn", western, "", "latin1.pgn" + notUTF8 + `Bj\xf6rk, \xc5sa; Pe\xf1a, Jos\xe9: 2 plies`},
		{"gbk.csv", four, "gbk", "第一题 4453 | 第二题 44"},
		{"gbk.csv", four, "", "gbk.csv" + notUTF8 + `\xb5\xda\xd2\xbb\xcc\xe2 4453 | \xb5\xda\xb6\xfe\xcc\xe2 44`},
		{"games.pgn.gz", western, "", "Ann; Bob: 3 plies"},
		{"stale-castling.pgn", western, "", "Ann; Bob: 1 plies"},
		{"glued-marks.pgn", western, "", "Ann; Bob: 5 plies | Ann; Bob: 4 plies"},
		{"move-numbers.pgn", western, "", "4 plies | 4 plies | 4 plies | b; second player: 2 plies"},
		{"no-operand.epd", western, "", start + " | " + start},
		{"pgn-column.tsv", western, "", "startpos moves e4 e5"},
		{"packed-gomoku.txt", tictactoe.Gomoku(), "", "h8i9j7"},
	} {
		options := optionsFor(c.spec, analysis.Request{Depth: 1})
		options.Check, options.Encoding = true, c.encoding
		if got := outline(t, filepath.Join("testdata", "cases", c.file), options); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", c.file, got, c.want)
		}
	}
}

func saveFile(t testing.TB, dir, name string, data []byte) string {
	t.Helper()
	path := filepath.Join(dir, name)
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestEachFileOfAnArchiveIsAnInput(t *testing.T) {
	var archive bytes.Buffer
	w := zip.NewWriter(&archive)
	for _, member := range [][2]string{{"README.txt", "Hello"}, {"a.pgn", "e4 e5 *"}, {"b/c.psq", "Piskvorky 15x15, 11:11, 1\n8,8,0\nAnn\nBob\n0\n"}} {
		file, _ := w.Create(member[0])
		_, _ = io.WriteString(file, member[1])
	}
	w.Close()
	path := saveFile(t, t.TempDir(), "games.zip", archive.Bytes())
	wantAll(t, outline(t, path, optionsFor(chess.Spec(), analysis.Request{Depth: 1})), "2 plies | this is gomoku on 15x15, not chess")
	wantAll(t, outline(t, path+"/b/c.psq", optionsFor(tictactoe.Gomoku(), analysis.Request{Depth: 1})), "Bob; Ann: 1 plies")
}

func TestAGraphReplacesOnlyItsOwnEarlierSelf(t *testing.T) {
	options := optionsFor(chess.Spec(), analysis.Request{Depth: 1})
	options.GraphDir = t.TempDir()
	draw := func(game string) error {
		_, err := analysis.Write(t.Context(), io.Discard, analysis.Text, inputOf(game), options)
		return err
	}
	if err := errors.Join(draw("1. e4 *"), draw("1. e4 *")); err != nil {
		t.Fatal(err)
	}
	if err := draw("1. d4 *"); !errors.Is(err, outfile.ErrForeign) {
		t.Errorf("over another game's graph: %v", err)
	}
	path := saveFile(t, options.GraphDir, "game-1.svg", []byte("mine"))
	err := draw("1. e4 *")
	if kept, _ := os.ReadFile(path); !errors.Is(err, outfile.ErrForeign) || string(kept) != "mine" {
		t.Errorf("over a user's file: %v, leaving %.20q", err, kept)
	}
}

// resumeStored goes on with a copy of stored results, and returns what they become.
func resumeStored(t *testing.T, stored string, format analysis.Format, input string) (string, analysis.Summary) {
	t.Helper()
	var path string
	dir := t.TempDir()
	for _, suffix := range []string{analysis.ResumeSuffix, ""} {
		data, err := os.ReadFile(stored + suffix)
		if err != nil {
			t.Fatal(err)
		}
		path = saveFile(t, dir, "out"+suffix, data)
	}
	summary, err := analysis.WriteFile(t.Context(), path, format, inputOf(input), analysis.Options{Games: games.Catalog{connect4.Spec()}, Request: solve})
	if err != nil {
		t.Fatal(err)
	}
	data, _ := os.ReadFile(path)
	return string(data), summary
}

func TestACSVWithFewerColumnsIsResumedWithThose(t *testing.T) {
	text, summary := resumeStored(t, "testdata/v1/results.csv", analysis.CSV, "44553\n112233\n")
	if rows, err := csv.NewReader(strings.NewReader(text)).ReadAll(); err != nil || len(rows) != 3 || summary.Resumed != 1 {
		t.Errorf("got %v after %d rows of\n%s", err, summary.Resumed, text)
	}
}

func TestResultsOfTheReleaseAreResumed(t *testing.T) {
	const stored = "stored/d9472d8/"
	input := suites.Read(t, stored+"positions.txt")
	text, summary := resumeStored(t, suites.Path(t, stored+"analysis.jsonl"), analysis.JSONL, input)
	if !strings.HasPrefix(text, suites.Read(t, stored+"analysis.jsonl")) || summary.Resumed != 12 || len(linesOf(text)) != len(linesOf(input)) {
		t.Errorf("got %v and\n%s", summary, text)
	}
}
