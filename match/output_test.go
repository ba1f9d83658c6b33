package match_test

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"io"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/games/tictactoe"
	"github.com/boyi-engine/boyi/match"
)

func TestPGN(t *testing.T) {
	results, err := match.Load("testdata/version1.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	var text strings.Builder
	if err := results.WritePGN(t.Context(), &text, games.Catalog{tictactoe.Spec()}); err != nil {
		t.Fatal(err)
	}
	flat := strings.Join(strings.Fields(text.String()), " ")
	for _, want := range []string{
		`[UTCDate "2027.01.01"] [UTCTime "`,
		`[Round "1.1"] [White "A"] [Black "B \"<&>\" }"] [Result "1-0"] [Variant "tictactoe"]`,
		`[WhiteTimeControl "10+0.1"] [BlackTimeControl "-"] [PlyCount "5"] [Termination "normal"]`,
		`1. a1 {book} 1... b1 {book} 2. a2 {+M5/5 0.002s} 2... b2 {-0.25/1 0.000s} 3. a3 {+M1/1 0.104s} 1-0`,
		`2. a2 {0.000s} 2... b2 {-M2/2 0.001s}`,
		`[FEN "xox/xoo/ox1 x"]`,
		`[Termination "time forfeit"] {B "<&>" ) overran its time by 120ms} 0-1`,
	} {
		if !strings.Contains(flat, want) {
			t.Errorf("want %s in\n%s", want, &text)
		}
	}
}

func TestTimeControlTagsHoldWholeSeconds(t *testing.T) {
	for want, limits := range map[string]match.Limits{
		"[TimeControl \"?\"]\n[ExactTimeControl \"1/60.005\"]": {MoveTime: 60005 * time.Millisecond},
		"[TimeControl \"?\"]\n[ExactTimeControl \"60.3+1\"]":   {Clock: match.TimeControl{Time: 60300 * time.Millisecond, Increment: time.Second}},
		"[TimeControl \"1/60\"]\n[PlyCount":                    {MoveTime: time.Minute},
		"[TimeControl \"40/60\"]\n[PlyCount":                   {Clock: match.TimeControl{Moves: 40, Time: time.Minute}},
	} {
		config := bots(t, 1, bot("A", true), bot("B", true))
		config.Limits, config.Openings = limits, []string{"startpos"}
		if text := pgnOf(t, mustRun(t, config)); !strings.Contains(text, want) || strings.Contains(text, "[Time ") {
			t.Errorf("want %s in\n%s", want, text)
		}
	}
}

// FuzzLoad starts from every stage of a match, with one kind of result or several.
func FuzzLoad(f *testing.F) {
	lines := strings.SplitAfter(readFile(f, "testdata/version1.jsonl"), "\n")
	for i := range lines {
		f.Add(strings.Join(lines[:i], ""))
	}
	f.Add(lines[0] + lines[1] + strings.Replace(lines[2], "1-0", "0-1", 1))
	f.Add(`{"format":"boyi-match","version":1,"settings":{"game":"x","engines":[{"name":"A","cmd":"a"},{"name":"B","cmd":"a"},{"name":"C","cmd":"a"}],"games":2,"limits":{"depth":1},"queried":true}}
{"game":3,"first":"A","second":"C","result":"1-0","reason":"rules","opening":"fen y moves a","moves":"b"}`)
	notNumber := regexp.MustCompile(`NaN|Inf`)
	f.Fuzz(func(t *testing.T, text string) {
		results, err := match.Load(writeFile(t, t.TempDir(), "journal", text))
		if err != nil {
			return
		}
		summary := results.Summary()
		if _, err := json.Marshal(summary); err != nil || summary.Games > summary.Planned {
			t.Errorf("%v in %+v", err, summary)
		}
		var svg bytes.Buffer
		if err := results.WriteSVG(&svg); err != nil {
			t.Fatal(err)
		}
		if shown := svg.String() + summary.String() + summary.Headline(); notNumber.MatchString(shown) && !notNumber.MatchString(text) {
			t.Error(shown)
		}
		if err := xml.Unmarshal(svg.Bytes(), new(struct{})); err != nil {
			t.Errorf("%v in\n%s", err, &svg)
		}
		_ = results.WritePGN(t.Context(), io.Discard, games.Catalog{tictactoe.Spec()}) // It may refuse moves.
	})
}
