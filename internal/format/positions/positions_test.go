package positions_test

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/games/chess"
	"github.com/boyi-engine/boyi/games/connect4"
	"github.com/boyi-engine/boyi/games/nim"
	"github.com/boyi-engine/boyi/games/tictactoe"
	"github.com/boyi-engine/boyi/internal/format/positions"
	"github.com/boyi-engine/boyi/internal/testkit/suites"
)

const kings = "4k3/8/8/8/8/8/8/4K2R w K -"

func Example() {
	r := positions.NewReader(strings.NewReader("id;position\nopen;e2e4 e7e5\n"), positions.Auto)
	entry, _ := r.Next()
	setup, _ := entry.Setup(positions.RulesOf(chess.Spec()))
	fmt.Println(entry.Line, entry.ID, len(setup.Moves))
	// Output: 2 open 2
}

// describe returns "line text #id @game" and the expectations of each entry.
func describe(text string, format positions.Format) string {
	var all []string
	packing := positions.RulesOf(connect4.Spec())
	r := positions.NewReader(strings.NewReader(text), format)
	for {
		e, err := r.Next()
		if errors.Is(err, io.EOF) {
			return strings.Join(all, " | ")
		} else if err != nil {
			return err.Error()
		}
		e.Settle(packing)
		one := fmt.Sprint(e.Line, " ", e.Text)
		for _, part := range [][2]string{{" #", e.ID}, {" @", e.Game}, {" bm=", e.Expected.Best}, {" am=", e.Expected.Avoid}, {" dm=", e.Expected.Mate}, {" score=", e.Expected.Score}} {
			if part[1] != "" {
				one += part[0] + part[1]
			}
		}
		if e.Err != nil {
			one = fmt.Sprint(e.Line, " error: ", e.Err)
		}
		all = append(all, one)
	}
}

func TestEntries(t *testing.T) {
	for _, c := range []struct {
		format     positions.Format
		text, want string
	}{
		{positions.Auto, "\uFEFF# note\r\n\r\n4453 -2\r\n,,\r\n44\t3\r\n1;+2;\r\n12,0,,\r\n4 3", "3 4453 score=-2 | 5 44 score=3 | 6 1 score=+2 | 7 12 score=0 | 8 4 score=3"},
		{positions.Auto, "\"3,4,5 p2\",\n3;4;5 p2\nposition startpos moves c1 b2", "1 3,4,5 p2 | 2 3;4;5 p2 | 3 startpos moves c1 b2"},
		{positions.Auto, kings + ` bm O-O Rh8+; am Kd1; c0 "a; b"; ID "say \"x\"";`, "1 " + kings + ` #say "x" bm=O-O Rh8+ am=Kd1`},
		{positions.Auto, kings + " hmvc 7; fmvn 30; dm 4", "1 " + kings + " 7 30 dm=4"},
		{positions.Auto, kings + " 0 1 ;D1 15 ;D2 66\n" + kings + " eco A00; id x", "1 " + kings + " 0 1 | 2 " + kings + " #x"},
		{positions.Auto, kings + " moves e1g1 bm Kd7;\n" + kings + " e1g1 e8d7", "1 " + kings + " moves e1g1 bm=Kd7 | 2 " + kings + " e1g1 e8d7"},
		{positions.List, "1. e4 e5 2.Nf3 2... Nc6 id x;\n1. 4 4 2. 5", "1 startpos moves e4 e5 Nf3 Nc6 #x | 2 startpos moves 4 4 5"},
		{positions.Auto, kings + strings.Repeat(" id x;", 256) + ";;\n" + kings + strings.Repeat(" id x;", 257), "1 " + kings + " #x | 2 error: the position has more than the limit of 256 EPD operations"},
		{positions.Auto, "1.x/3/3 o", "1 1.x/3/3 o"},
		{positions.Auto, "b2 c1 c3 bm a1;\n4453 bm 4 3", "1 b2 c1 c3 bm=a1 | 2 4453 bm=4 3"},
		{positions.Auto, kings + " id \"open\n44", "1 error: an EPD operation's quote is never closed | 2 44"},
		{positions.Auto, "id one\nepd " + kings + "\nperft 1 15\n\nepd " + kings, "2 " + kings + " #one | 5 " + kings},
		{positions.Auto, `{"ID":7,"position":2252576253462244111563365,"score":-1}` + "\n" + `{"fen":"x","moves":["a",2],"game":"nim","score":{"cp":1}}`, "1 2252576253462244111563365 #7 score=-1 | 2 x moves a 2 @nim"},
		{positions.JSONL, "\"44\"\n{\"id\":1}\n{\"position\":{}}\n{} {}", `1 44 | 2 error: the object has no "position" field | 3 error: the field "position" is not text, a number or a list of them | 4 error: the line is not one JSON object: invalid character '{' after top-level value`},
		{positions.JSONL, `{"moves":[]},` + "\n" + `{"position":"44","epd":"x","fen":"y","id":null}` + "\n[1]", "1 startpos | 2 44 | 3 error: the line is a JSON array: write one object a line"},
		{positions.Auto, "\n[\n\"44\"\n]", "line 2: this is one JSON document: write one object a line, as jq -c '.[]' does"},
		{positions.JSONL, "{\n\"moves\": [\n\"4\"\n]}", "line 1: this is one JSON document: write one object a line, as jq -c '.[]' does"},
		{positions.CSV, "fen,moves\n,\"['e4', 'e5']\"\n,1. e4 e5 1-0\nx,7... Kd7 8.O-O\n,[]", "2 startpos moves e4 e5 | 3 startpos moves e4 e5 | 4 x moves Kd7 O-O | 5 startpos"},
		{positions.List, kings + ` bm O-O; game "A - B"; bm Rh8+; bm #9; c0 "1. e4 #2";`, "1 " + kings + " bm=O-O Rh8+ dm=#9"},
		{positions.List, "44533 2 # a note\nposition\tstartpos moves 1. e4 *", "1 44533 score=2 | 2 startpos moves e4"},
		{positions.CSV, "Openings\n\nGame;ID; Position ;bm\n12;\"a;\"\"b\"\"\nc\";3,4,5;5-2\n;;;\nnim;#2;7", "4 3,4,5 #a;\"b\"\nc bm=5-2 | 7 7 ##2 @nim"},
		{positions.Auto, "sep=,\nposition,id\n44,5\" disc\nposition,id\n\"45,open\n46,", `3 44 #5" disc | 5 error: a quoted cell is not closed properly | 6 46`},
		{positions.Auto, "position\tid\n3,4\tx\n\ty", `2 3,4 #x | 3 error: the position is empty: write "startpos" for the start`},
		{positions.CSV, "id,position\n1,3,4,5", "2 error: the row has 4 cells and the header 2: put quotes around a cell that holds ','"},
		{positions.CSV, "id,board\n1,44", `line 1: the CSV has no header with a "position" column, but starts with "id,board"`},
		{positions.Auto, "\n[Site \"https://example.org/1\"]\n[Variant \"From Position\"]\n1. e4 *", "2  #https://example.org/1 @chess"},
	} {
		if got := describe(c.text, c.format); got != c.want {
			t.Errorf("%q:\n got %s\nwant %s", c.text, got, c.want)
		}
	}
}

func TestOnlyConnectFourPacksMoves(t *testing.T) {
	for _, spec := range (games.Catalog{connect4.Spec(), chess.Spec(), tictactoe.Spec(), nim.Spec(), nim.Grundy()}) {
		if got := positions.RulesOf(spec).Packed; got != (spec.Name == "connect4") {
			t.Errorf("%s is packed: %v", spec.Name, got)
		}
	}
}

func TestOnlyTheFirstLineMayBeATitle(t *testing.T) {
	r := positions.NewReader(strings.NewReader("\nMy openings\nMy openings"), positions.Auto)
	for _, want := range []bool{true, false} {
		entry, _ := r.Next()
		if _, err := entry.Setup(positions.RulesOf(chess.Spec())); err == nil || strings.Contains(err.Error(), "title") != want {
			t.Errorf("line %d: got %v", entry.Line, err)
		}
	}
}

func TestSetupNamesTheLineOnce(t *testing.T) {
	for text, want := range map[string]string{
		"\ne2e4 e2e4":                   `line 2: move 2: illegal move "e2e4"`,
		"[A \"\"]\n1. e4\ne4 *":         `line 3: illegal move "e4"`,
		"[Variant \"cfour\"]\n1. 4 4 *": `line 1: the game is "cfour", not chess`,
	} {
		entry, _ := positions.NewReader(strings.NewReader(text), positions.Auto).Next()
		if _, err := entry.Setup(positions.RulesOf(chess.Spec())); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestRealFiles(t *testing.T) {
	for name, want := range map[string]int{
		"chess/mates-small.epd": 135, "chess/openings.epd": 4000, "chess/wacnew.epd": 300,
		"chess/perft/chess960.perft": 960, "chess/perft/random.perft": 6838, "chess/perft/tricky.perft": 18,
		"connect4/Test_L1_R1": 1000, "connect4/Test_L1_R2": 1000, "connect4/Test_L1_R3": 1000,
		"connect4/Test_L2_R1": 1000, "connect4/Test_L2_R2": 1000, "connect4/Test_L3_R1": 1000,
	} {
		game, _, _ := strings.Cut(name, "/")
		spec, _ := games.Catalog{chess.Spec(), connect4.Spec()}.Find(game)
		got := 0
		r := positions.NewReader(strings.NewReader(suites.Read(t, name)), positions.FormatOf(name))
		for entry, err := r.Next(); err == nil; entry, err = r.Next() {
			if _, err := entry.Setup(positions.RulesOf(spec)); err != nil {
				t.Errorf("%s: %v", name, err)
			}
			got++
		}
		if got != want {
			t.Errorf("%s has %d positions, want %d", name, got, want)
		}
	}
}

// FuzzReader checks that every format ends, with its entries in order.
func FuzzReader(f *testing.F) {
	f.Add(kings + ` bm O-O; id "a";` + "\n4453 -2")
	f.Add("id,position\n\"a\nb\",44\n")
	f.Add("Piskvorky 7x6, 11:11, 0\n1,1,5\n2,1\na\nb\n0")
	f.Add("; a\n4 3\n44,53\n")
	f.Add(`{"position":"startpos","moves":["e2e4"]}`)
	f.Fuzz(func(t *testing.T, text string) {
		for _, format := range []positions.Format{positions.Auto, positions.List, positions.CSV, positions.JSONL, positions.PGN, positions.PSQ} {
			last := 1
			r := positions.NewReader(strings.NewReader(text), format)
			for entry, err := r.Next(); err == nil; entry, err = r.Next() {
				if entry.Line < last {
					t.Fatalf("%s: line %d follows line %d", format, entry.Line, last)
				}
				last = entry.Line
				if _, err := entry.Setup(positions.RulesOf(connect4.Spec())); err != nil && !strings.HasPrefix(err.Error(), "line ") {
					t.Fatalf("%s: %q names no line", format, err)
				}
			}
		}
	})
}
