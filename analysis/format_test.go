package analysis_test

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/boyi-engine/boyi/alphabeta"
	"github.com/boyi-engine/boyi/analysis"
	"github.com/boyi-engine/boyi/games/chess"
	"github.com/boyi-engine/boyi/games/connect4"
	"github.com/boyi-engine/boyi/games/tictactoe"
)

func TestJSONFields(t *testing.T) {
	for _, c := range []struct {
		input   string
		request analysis.Request
		want    string
	}{
		{`{"position":"112233","id":"a"}`, solve, `{"line":1,"id":"a","position":"112233","best":"4","score":{"mate":1},"result":"win","plies":1,"pv":["4"]}`},
		{"1122334", solve, `{"best":null,"score":{"mate":0},"result":"loss","plies":0,"pv":[]}`},
		{"44", analysis.Request{Depth: 1}, `{"result":null,"plies":null,"depth":1}`},
		{`{"game":"TicTacToe","position":"b2"}`, solve, `{"game":"tictactoe","score":{"cp":0},"result":"draw","plies":null}`},
		{`{"game":"nim","position":"2"}`, analysis.Request{Solve: true, MultiPV: alphabeta.AllMoves}, `{"lines":[
			{"move":"2-2","score":{"mate":1},"result":"win","plies":1,"pv":["2-2"]},
			{"move":"2-1","score":{"mate":-1},"result":"loss","plies":2,"pv":["2-1","1-1"]}]}`},
		{"[Variant \"nim\"][FEN \"2\"] 1. 2-1 *", solve, `{"ply":0,"player":1,"best":"2-2","loss":100,"judgement":"blunder","threw":true,"decided":true,
			"played":{"move":"2-1","score":{"mate":-1},"result":"loss","plies":2,"pv":["2-1","1-1"]}}`},
	} {
		got := decode(t, linesOf(write(t, analysis.JSONL, c.input, optionsFor(connect4.Spec(), c.request)))[0])
		for field, want := range decode(t, c.want) {
			if value, ok := got[field]; !ok || fmt.Sprint(value) != fmt.Sprint(want) {
				t.Errorf("%s: %s is %v, want %v", c.input, field, value, want)
			}
		}
	}
}

func TestUsersTextStaysText(t *testing.T) {
	const id = "=SUM(A1), \"x\"}\\\n\x1b[2J 棋"
	quoted, _ := json.Marshal(id)
	input := fmt.Sprintf(`{"id":%s,"position":"b2"}`+"\n"+`{"id":%[1]s,"position":"}\"{"}`, quoted)
	options := optionsFor(tictactoe.Spec(), solve)
	for _, line := range linesOf(write(t, analysis.JSONL, input, options)) {
		if got := decode(t, line)["id"]; got != id {
			t.Errorf("JSON has the id %q", got)
		}
	}
	rows, err := csv.NewReader(strings.NewReader(write(t, analysis.CSV, input, options))).ReadAll()
	if err != nil || len(rows) != 3 || rows[1][2] != "'"+id || rows[2][slices.Index(rows[0], "error")] == "" {
		t.Errorf("CSV is %q, %v", rows, err)
	}
	if table := write(t, analysis.Text, input, options); len(linesOf(table)) != 3 || strings.Contains(table, "\x1b") {
		t.Errorf("the table is %q", table)
	}
	if again := records(t, write(t, analysis.PGN, input, options), options); len(again) != 2 || again[0].ID != "=SUM(A1), \"x\"}\\  [2J 棋" {
		t.Errorf("PGN came back as %+v", again)
	}
}

func TestCSVOfAReviewAgreesWithItsHeader(t *testing.T) {
	rows, err := csv.NewReader(strings.NewReader(write(t, analysis.CSV, scholarsMate, optionsFor(chess.Spec(), analysis.Request{Depth: 4})))).ReadAll()
	if err != nil || len(rows) != 9 {
		t.Fatalf("%d rows, %v", len(rows), err)
	}
	want := map[string]string{"line": "1", "rank": "1", "ply": "5", "player": "2", "played": "g8f6", "played_cp": "", "played_mate": "-1", "judgement": "blunder", "error": ""}
	for i, column := range rows[0] {
		if value, ok := want[column]; ok && rows[6][i] != value {
			t.Errorf("%s is %q, want %q", column, rows[6][i], value)
		}
	}
}

func TestOutputIsInputAgain(t *testing.T) {
	options := optionsFor(connect4.Spec(), analysis.Request{Depth: 2})
	const input = `{"id":"a","game":"nim","position":"3,4,5"}` + "\n" + `{"id":"b","position":"4453"}`
	want := untimed(write(t, analysis.JSONL, input, options))
	if got := untimed(write(t, analysis.JSONL, want, options)); got != want {
		t.Errorf("from JSON lines:\n%s", got)
	}
	if got := untimed(write(t, analysis.JSONL, write(t, analysis.CSV, input, options), options)); got != untimed(write(t, analysis.JSONL, "\n"+input, options)) {
		t.Errorf("from CSV:\n%s", got)
	}
}
