package analysis_test

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/boyi-engine/boyi/alphabeta"
	"github.com/boyi-engine/boyi/analysis"
	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/games/chess"
	"github.com/boyi-engine/boyi/games/tictactoe"
)

func serve(t *testing.T, queries string, options analysis.Options) (answers []map[string]any) {
	t.Helper()
	var output strings.Builder
	if err := analysis.Serve(t.Context(), strings.NewReader(queries), &output, options); err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(output.String()) {
		answers = append(answers, decode(t, line))
	}
	return answers
}

func TestErrorsNameTheField(t *testing.T) {
	for query, field := range map[string]any{
		`{"position":"startpos"}`:                     "id",
		`{"id":[1]}`:                                  "id",
		`{"id":1,"game":"go"}`:                        "game",
		`{"id":1,"position":"8/8 w"}`:                 "position",
		`{"id":1,"position":7}`:                       "position",
		`{"id":1,"moves":["e2e4","e2e4"]}`:            "moves",
		`{"id":1,"searchmoves":["e2e5"]}`:             "searchmoves",
		`{"id":1,"depth":0}`:                          "depth",
		`{"id":1,"nodes":1.5}`:                        "nodes",
		`{"id":1,"limits":{"movetime":-1}}`:           "limits.movetime",
		`{"id":1,"multipv":"some"}`:                   "multipv",
		`{"stream":1,"id":1}`:                         "stream",
		`{"id":1,"moves":"e4"}`:                       "moves",
		`{"id":1,"limits":3}`:                         "limits",
		`{"id":1,"dept":3}`:                           "dept",
		`{"id":1,"infinite":true,"depth":3}`:          "infinite",
		`{"id":1,"action":"stop"}`:                    "action",
		`{"id":1,"skill":21}`:                         "skill",
		`{"id":1,"skill":0,"elo":1500}`:               "elo",
		`{"id":1,"skill":3,"solve":true}`:             "solve",
		`{"id":1,"seed":-1}`:                          "seed",
		`{"id":1,"action":"state","moves":["e5"]}`:    "moves",
		`{"id":1,"action":"cancel"}`:                  "target",
		`{"id":1`:                                     nil,
		`[]`:                                          nil,
		`{"id":"` + strings.Repeat("x", 1<<20) + `"}`: nil,
	} {
		answers := serve(t, "\r\n"+query, optionsFor(chess.Spec(), analysis.Request{Depth: 1}))
		if len(answers) != 1 || answers[0]["field"] != field || answers[0]["error"] == nil || answers[0]["final"] != true || answers[0]["line"] != 2.0 {
			t.Errorf("%.60s: got %v", query, answers)
		}
	}
}

func TestStateGivesWhatAGameServerNeeds(t *testing.T) {
	options := optionsFor(chess.Spec(), analysis.Request{})
	for query, want := range map[string]string{
		`"game":"tictactoe","moves":["a1b1","a2","b2","c1","c2"]`: "1 false * [a3 b3 c3] 3/xoo/xox x",
		`"moves":["f3","e5","g4","Qh4"]`:                          "1 true 0-1 [] rnb1kbnr/pppp1ppp/8/4p3/6Pq/5P2/PPPPP2P/RNBQKBNR w KQkq - 1 3",
		`"game":"nim","position":"2 p2"`:                          "2 false * [2-1 2-2] 2 p2",
	} {
		a := serve(t, `{"id":1,"action":"state",`+query+"}", options)[0]
		moves := strings.Fields(strings.Trim(fmt.Sprint(a["moves"]), "[]"))
		if slices.Sort(moves); fmt.Sprintln(a["player"], a["over"], a["outcome"], moves, a["fen"]) != want+"\n" || a["diagram"] == nil {
			t.Errorf("%s: got %v", query, a)
		}
	}
	if a := serve(t, `{"id":1,"action":"state","moves":["e4"]}`, options)[0]; !strings.Contains(fmt.Sprint(a["board"]), "[rnbqkbnr pppppppp ........ ........ ....P... ") {
		t.Errorf("got %v", a)
	}
}

// pits shows any game as one row of piles, of 1 or 12 seeds.
type pits struct {
	games.Game
	cells []games.Cell
}

func (pits) Board() games.Board {
	return games.Board{Columns: 3, Rows: 1, Pieces: []games.Piece{{Symbol: 'o', Count: 1}, {Symbol: 'o', Count: 12}}}
}
func (p pits) Cells(buf []games.Cell) []games.Cell { return append(buf, p.cells...) }
func (pits) Touches(_ games.Move, buf []int) []int { return buf }

func TestStateCountsPilesAndLeavesOutABrokenBoard(t *testing.T) {
	for _, c := range []struct {
		cells []games.Cell
		want  string
	}{
		{[]games.Cell{2, games.Empty, 1}, "[12 . 1]"},
		{[]games.Cell{3, 1, 1}, "<nil>"},
		{[]games.Cell{1, 1, 1, 1}, "<nil>"},
	} {
		spec := games.Spec{Name: "pits", Start: func() games.Game { return pits{chess.Spec().Start(), c.cells} }}
		a := serve(t, `{"id":1,"action":"state"}`, optionsFor(spec, analysis.Request{}))[0]
		if fmt.Sprint(a["board"]) != c.want || a["moves"] == nil {
			t.Errorf("cells %v: got %v, want the board %s", c.cells, a, c.want)
		}
	}
}

func TestAWeakQueryFollowsItsSeed(t *testing.T) {
	for _, weak := range []string{`"skill":0`, fmt.Sprint(`"elo":`, alphabeta.MinElo)} {
		var queries string
		for id := range 24 {
			queries += fmt.Sprintf(`{"id":%d,"nodes":2000,%s,"seed":%d}`+"\n", id, weak, id/2)
		}
		answers, moves := serve(t, queries, optionsFor(chess.Spec(), analysis.Request{})), map[any]bool{}
		for i, a := range answers {
			if moves[a["best"]] = true; a["best"] != answers[i^1]["best"] {
				t.Errorf("%s: one seed gave %v and %v", weak, a, answers[i^1])
			}
		}
		if len(moves) < 2 {
			t.Errorf("%s: all seeds gave %v", weak, moves)
		}
	}
}

func TestAnswersEqualThoseForFiles(t *testing.T) {
	options := optionsFor(chess.Spec(), analysis.Request{Depth: 3})
	for query, line := range map[string]string{
		`{"id":1,"moves":["e4","c5"]}`:                           "startpos moves e4 c5",
		`{"ID":1,"game":"connect4","moves":[4,4],"solve":false}`: `{"game":"connect4","position":"startpos moves 4 4"}`,
		`{"id":1,"game":"nim","position":"3,4","limits":{}}`:     `{"game":"nim","position":"3,4"}`,
	} {
		got, want := serve(t, query, options)[0], decode(t, write(t, analysis.JSONL, line, options))
		for _, field := range []string{"position", "best", "score", "result", "plies", "pv", "depth", "nodes"} {
			if fmt.Sprint(got[field]) != fmt.Sprint(want[field]) {
				t.Errorf("%s: %s is %v, want %v", query, field, got[field], want[field])
			}
		}
	}
	got := serve(t, `{"id":1,"depth":2,"multipv":"all","searchmoves":["a3","h2h3"]}`, options)[0]
	if got["depth"] != 2.0 || len(got["lines"].([]any)) != 2 {
		t.Errorf("a query's own limits gave %v", got)
	}
}

func TestQueriesRunSideBySideStreamAndCancel(t *testing.T) {
	input, typed := io.Pipe()
	answers, output := io.Pipe()
	options := optionsFor(chess.Spec(), analysis.Request{Depth: 1})
	options.Jobs = 2
	ctx, cancel := context.WithCancel(t.Context())
	ended := make(chan error, 1)
	go func() { ended <- analysis.Serve(ctx, input, output, options) }()
	reader := bufio.NewReader(answers)
	ask := func(queries, id string) map[string]any {
		go fmt.Fprintln(typed, queries)
		for {
			line, _ := reader.ReadString('\n')
			if answer := decode(t, line); answer["id"] == id && (answer["final"] == true || strings.Contains(queries, "stream")) {
				return answer
			}
		}
	}
	if a := ask(`{"id":"a","infinite":true,"stream":true}`, "a"); a["final"] != false || a["best"] == nil {
		t.Errorf("the first partial result is %v", a)
	}
	if b := ask(`{"id":"b"}`, "b"); b["depth"] != 1.0 {
		t.Errorf("beside an endless query: %v", b)
	}
	if a := ask(`{"id":"a"}`, "a"); a["field"] != "id" {
		t.Errorf("an id in use: %v", a)
	}
	ask(`{"id":"b","infinite":true,"stream":true}`, "b")
	if c := ask(`{"id":"c"}`+"\n"+`{"id":"x","action":"cancel","target":"c"}`, "c"); c["cancelled"] != true || c["best"] != nil {
		t.Errorf("cancelled while waiting: %v", c)
	}
	if a := ask(`{"id":"y","action":"cancel","target":"a"}`, "a"); a["cancelled"] != true || a["best"] == nil {
		t.Errorf("cancelled while running: %v", a)
	}
	cancel()
	if b := ask("", "b"); b["cancelled"] != true || !errors.Is(<-ended, context.Canceled) {
		t.Errorf("when the context ended: %v", b)
	}
	typed.Close()
}

func TestAClientMaySendEverythingBeforeItReads(t *testing.T) {
	const count = 3000
	input, typed := io.Pipe()
	answers, output := io.Pipe()
	go func() {
		output.CloseWithError(analysis.Serve(t.Context(), input, output, optionsFor(tictactoe.Spec(), analysis.Request{Depth: 1})))
	}()
	for id := range count {
		fmt.Fprintf(typed, "{\"id\":%d,%s}\n", id, []string{`"stream":true`, `"bad":1`, `"action":"cancel","target":-1`}[id%3])
	}
	typed.Close()
	text, err := io.ReadAll(answers)
	if finals := strings.Count(string(text), `"final":true`); err != nil || finals != count {
		t.Errorf("%d final answers, %v", finals, err)
	}
}

func TestAClosedOutputEndsAnEndlessQuery(t *testing.T) {
	input, typed := io.Pipe()
	defer typed.Close()
	answers, output := io.Pipe()
	answers.Close()
	go fmt.Fprintln(typed, `{"id":1,"infinite":true,"stream":true}`)
	if err := analysis.Serve(t.Context(), input, output, optionsFor(chess.Spec(), analysis.Request{})); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("got %v", err)
	}
}

func TestEveryQueryGetsOneFinalAnswerAndNothingAfter(t *testing.T) {
	const count = 600
	random := rand.New(rand.NewPCG(3, 4))
	var queries strings.Builder
	for id := range count {
		kinds := []string{`"depth":2,"stream":true`, `"nodes":200`, `"infinite":true`, `"game":"none"`, `"action":"cancel_all"`,
			fmt.Sprintf(`"action":"cancel","target":%d`, id-random.IntN(5)), `"game":"tictactoe","solve":true`}
		fmt.Fprintf(&queries, "{\"id\":%d,%s}\n", id, kinds[random.IntN(len(kinds))])
	}
	options := optionsFor(chess.Spec(), analysis.Request{})
	options.Jobs = 3
	answered := map[any]bool{}
	for _, answer := range serve(t, queries.String(), options) {
		if answered[answer["id"]] {
			t.Fatalf("%v follows the final answer", answer)
		}
		if answer["final"] == true {
			answered[answer["id"]] = true
		}
	}
	if len(answered) != count {
		t.Errorf("%d of %d were answered", len(answered), count)
	}
}

func FuzzServe(f *testing.F) {
	f.Add(`{"id":"a","position":"b2","moves":["a1"],"limits":{"depth":2},"multipv":"all"}`)
	f.Add(`{"id":1e3,"action":"cancel","target":"a"}`)
	f.Fuzz(func(t *testing.T, query string) {
		if strings.ContainsAny(query, "\r\n") {
			return
		}
		options := optionsFor(tictactoe.Spec(), solve)
		options.Games = options.Games[:1]
		if strings.Contains(strings.ToLower(query), "toe:") {
			return // Another board might take for ever.
		}
		finals := 0
		for _, answer := range serve(t, "{"+strings.TrimPrefix(query, "{"), options) {
			if answer["final"] == true {
				finals++
			}
		}
		if finals != 1 {
			t.Errorf("%d final answers", finals)
		}
	})
}
