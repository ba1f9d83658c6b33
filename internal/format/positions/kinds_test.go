package positions_test

import (
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/games/chess"
	"github.com/boyi-engine/boyi/games/connect4"
	"github.com/boyi-engine/boyi/games/tictactoe"
	"github.com/boyi-engine/boyi/internal/format/positions"
)

// played returns the moves that lead to each entry's position, or its error.
func played(text string, spec games.Spec) string {
	var all []string
	r := positions.NewReader(strings.NewReader(text), positions.Auto)
	for e, err := r.Next(); err == nil; e, err = r.Next() {
		setup, err := e.Setup(positions.RulesOf(spec))
		if err != nil {
			all = append(all, err.Error())
			continue
		}
		all = append(all, strings.Join(games.FormatLine(setup.Origin(), setup.Moves, games.Plain), " "))
	}
	return strings.Join(all, " | ")
}

func TestMovesAreNeverLost(t *testing.T) {
	four, gomoku := connect4.Spec(), tictactoe.Gomoku()
	wide, err := games.Catalog{four}.Find("connect4:12x6")
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		spec       games.Spec
		text, want string
	}{
		{four, "4 1\n4 2\n4,4", "4 1 | 4 2 | 4 4"},
		{four, "44 12\n44 53", "4 4 1 2 | 4 4 5 3"},
		{four, "44533 2\n4, 4, 5", "4 4 5 3 3 2 | 4 4 5"},
		{four, "4453 2", `line 1: "4453 2" may be the moves 44532, or the position 4453 with Pons' score 2`},
		{four, "4 3\n4 4 5\n44 -1", `line 1: "4 3" may be the moves 43`},
		{four, "id,board,moves\na,4453,1", `line 2: "board" may hold the position`},
		{four, `{"Stellung":"4453","moves":[1]}`, `line 1: "stellung" may hold the position`},
		{four, "winner,white_rating,note,moves\n1,1234,even,4 4", "4 4"},
		{four, "```json\n// mine\n{\"moves\":[4.0,5]}\n```", "4 5"},
		{four, `{"moves":[null,4]}`, `line 1: the field "moves" is not`},
		{four, "position,moves\n4453.0,1.0", "1"},
		{four, "position,moves\nstartpos,4453\n44,53.0", "4 4 5 3 | 5 3"},
		{four, `{"position":"44","moves":"53"}`, "5 3"},
		{four, `{"position":"44","moves":[53]}`, `line 1: move 1: illegal move "53"`},
		{four, "position,moves\n44,1.23E+15", `line 2: "1.23E+15" is a number that a spreadsheet has rounded`},
		{wide, "position,moves\nstartpos,11 12\nstartpos,112", `11 12 | line 3: move 1: illegal move "112"`},
		{four, "1.23E+15", `line 1: "1.23E+15" is a number that a spreadsheet has rounded`},
		{four, "position;id\n2,25E+36;a", `line 2: "2,25E+36" is a number that a spreadsheet has rounded`},
		{four, "2252576253462240000000", `line 1: "2252576253462240000000" is a number that a spreadsheet has rounded`},
		{gomoku, "h8i9j7\nstartpos moves H8i10 j7k11\nh8, i9", "h8 i9 j7 | h8 i10 j7 k11 | h8 i9"},
		{gomoku, "h8i9h8", `line 1: move 3: illegal move "h8"`},
		{gomoku, "Piskvorky 15x15, 11:11, 0\r\n8,8,120\r\n1,15,0\r\n15,1\r\na.exe\r\nb.exe\r\n-1\r\nPiskvorky 15x15, 0:0, 0\n2,3,4", "h8 a1 o15 | b13"},
		{gomoku, "Piskvorky 15x15, 11:11, 0\n8,8,0\n16,1,0", "line 3: 16,1 is off the board of 15x15"},
		{gomoku, "Piskvorky 15x15, 11:11, 0\n8,8,0\n8;9\n1,1,0", "line 4: a move follows a line that is no move"},
		{gomoku, "Piskvorky 20x20, 11:11, 0\n8,8,0", "line 1: this is gomoku on 20x20, not gomoku"},
		{chess.Spec(), "e2e4 e7e5 moves g1f3\ne4,e5", "e2e4 e7e5 g1f3 | e2e4 e7e5"},
		{chess.Spec(), "startpos moves e4e5", `line 1: move 1: illegal move "e4e5"`},
		{chess.Spec(), kings + " e1g1 e8d7;", "line 1: bad FEN"},
		{chess.Spec(), "eco\tname\tpgn\nX01\tFirst\t1. e4 e5\nX02\tSecond\t1. e4 (", "e2e4 e7e5 | line 3: pgn: the variation"},
		{chess.Spec(), `{"pgn":"[White \"A\"]\n\n1. d4 {good} d5 *"}`, "d2d4 d7d5"},
		{chess.Spec(), "{My game} 1. e4", "e2e4"},
		{chess.Spec(), "; mine\n\n% too\n[White\n\"A\"]\n1. e4", "e2e4"},
		{chess.Spec(), "; mine\ne4", "line 1: the line starts with no position; if it is a comment, start it with # | e2e4"},
		{chess.Spec(), "{id: 1}", "line 1: the line is not one JSON object"},
	} {
		if got := played(c.text, c.spec); got != c.want && (!strings.Contains(c.want, "line ") || !strings.HasPrefix(got, c.want)) {
			t.Errorf("%q:\n got %s\nwant %s", c.text, got, c.want)
		}
	}
}

func TestAnswersAndOperationsWithoutOperands(t *testing.T) {
	for text, want := range map[string]string{
		"1 2\n2 1\n3 0":  "1 1 score=2 | 2 2 score=1 | 3 3 score=0",
		"13712 3\n44 12": "1 13712 score=3 | 2 44 score=12",
		kings + " draw_offer; bm Kd1;\n" + kings + " resign\n" + kings + " mine;": "1 " + kings + " bm=Kd1 | 2 " + kings + " | 3 " + kings,
		"id,FEN,Moves,NbPlays\na1," + kings + ",h1h2 e8d8,6":                      "2 " + kings + " moves h1h2 #a1 bm=e8d8",
		"PuzzleId,FEN,Moves,Rating\na1," + kings + ",h1h2 e8d8 e1d1,600":          "2 " + kings + " moves h1h2 #a1 bm=e8d8",
	} {
		if got := describe(text, positions.Auto); got != want {
			t.Errorf("%q:\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestALiveListIsNotReadAhead(t *testing.T) {
	source, sink := io.Pipe()
	defer sink.Close()
	go fmt.Fprintln(sink, "4 3")
	r := positions.NewReader(source, positions.Auto)
	r.Live = true
	e, _ := r.Next()
	if setup, err := e.Setup(positions.RulesOf(connect4.Spec())); err != nil || len(setup.Moves) != 2 {
		t.Errorf("got %v, %v", setup.Moves, err)
	}
}
