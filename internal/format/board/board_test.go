package board_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/internal/format/board"
)

func Example() {
	b, err := board.Parse("3/1x1/3", 3, 3)
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Println(b.Text(games.Plain))
	fmt.Println(b.Text(games.Drops))
	fmt.Print(b.Diagram())
	// Output:
	// 3/1x1/3 o
	// 3/1P1/3[PPPPpppp] b - - 0 1
	// 3 . . .
	// 2 . x .
	// 1 . . .
	// + a b c
}

func TestSpellingsGiveOneBoard(t *testing.T) {
	for _, text := range []string{
		"12/o10x", "12/O10X X", "............/o..........x", "12/p10P[PPpp] w - - 0 1",
		"12/p10P[-] w", "12/p10P [] w - -", "\t12/o10x  p1\r",
	} {
		b, err := board.Parse(text, 12, 2)
		if err != nil || b.Text(games.Plain) != "12/o10x x" {
			t.Errorf("%q: got %v, %v", text, b, err)
		}
	}
}

func TestDropsMatchCuteChess(t *testing.T) {
	want := "7/7/7/7/7/7[" + strings.Repeat("P", 21) + strings.Repeat("p", 21) + "] w - - 0 1"
	if got := board.New(7, 6).Text(games.Drops); got != want {
		t.Errorf("got %s", got)
	}
	full, err := board.Parse("xox/xoo/oxx", 3, 3)
	if got := full.Text(games.Drops); err != nil || got != "PpP/Ppp/pPP[-] b - - 0 5" {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestRefusalsNameTheCause(t *testing.T) {
	free, exact, gravity := board.Rules{Line: 3}, board.Rules{Line: 3, Exact: true}, board.Rules{Line: 3, Gravity: true}
	for _, c := range []struct {
		text  string
		rules board.Rules
		cause string
	}{
		{"", free, "missing"},
		{"4/4", free, "needs 3 rows"},
		{"4/3/4", free, `row 2 ("3") has 3 cells`},
		{"4x/4/4", free, "more than 4"},
		{"x99999999999999999999/4/4", free, "more than 4"},
		{"4/4/0xx1", free, "holds '0'"},
		{"4/4/o3", free, "wrong stone counts"},
		{"4/4/x3 x", free, "o's turn"},
		{"4/4/4 z", free, "side to move"},
		{"4/4/4 x b2", free, `unexpected "b2"`},
		{"4/4/4 w - - 0 1 1", free, `unexpected "1"`},
		{"4/4/4[PP", free, "closing"},
		{"4/4/4[PQ]", free, `"Q"`},
		{"4/x3/4", gravity, "floating stone on a2"},
		{"4/xxx1/ooo1", free, "two winners"},
		{"o3/xxx1/oo2", free, "o moved after"},
		{"o3/oxo1/xxx1", gravity, "before its last move"},
		{"o3/oo2/xxxx", exact, ""},
		{"o3/oo2/xxxx", free, ""},
		{"4/oo2/xxx1", gravity, ""},
	} {
		b, err := board.Parse(c.text, 4, 3)
		if err == nil {
			err = b.Check(c.rules)
		}
		if (err == nil) != (c.cause == "") || err != nil && !strings.Contains(err.Error(), c.cause) {
			t.Errorf("%q: got %v, want %q", c.text, err, c.cause)
		}
	}
}

// Of the 3⁹ ways to fill a tic-tac-toe board, play reaches 5,478.
func TestExactlyTheReachableBoardsPass(t *testing.T) {
	passed := 0
	for code := range 19683 {
		b := board.New(3, 3)
		for i := range b.Cells {
			b.Cells[i], code = board.Stone(code%3), code/3
		}
		if read, err := board.Parse(b.Text(games.Plain), 3, 3); err == nil && read.Check(board.Rules{Line: 3}) == nil {
			passed++
		}
	}
	if passed != 5478 {
		t.Errorf("%d boards passed", passed)
	}
}

func TestSquares(t *testing.T) {
	for text, want := range map[string]string{
		"b2": "b2", "B2": "b2", "P@b2": "b2", "p@P10": "p10", "p1": "p1",
		"": "", "b": "", "2": "", "b0": "", "b11": "", "q1": "", "b+2": "", "Q@b2": "", "b99999999999999999999": "",
	} {
		s, err := board.ParseSquare(text, 16, 10)
		if (err != nil) != (want == "") || err == nil && s.String() != want {
			t.Errorf("%q: got %v, %v", text, s, err)
		}
	}
}

func TestSizes(t *testing.T) {
	for text, want := range map[string][]int{
		"7x6": {7, 6}, "7X6": {7, 6}, "7 × 6": {7, 6},
		"7": nil, "7x6x4": nil, "7x": nil, "-7x6": nil, "7x99999999999": nil,
	} {
		if got, err := board.ParseSize(text, "WxH"); !slices.Equal(got, want) || (err != nil) != (want == nil) {
			t.Errorf("%q: got %v, %v", text, got, err)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{"11/11/5x5 o", "11/1p9/P10[PPp] w - - 0 1", "P@k3", "7x6"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if sizes, err := board.ParseSize(text, "WxH"); err == nil && len(sizes) != 2 {
			t.Errorf("sizes %v", sizes)
		}
		if s, err := board.ParseSquare(text, 11, 3); err == nil && !board.New(11, 3).Has(s) {
			t.Errorf("square %v is off the board", s)
		}
		b, err := board.Parse(text, 11, 3)
		if err != nil || b.Check(board.Rules{Line: 3}) != nil {
			return
		}
		for _, style := range []games.Style{games.Plain, games.Drops} {
			if again, err := board.Parse(b.Text(style), 11, 3); err != nil || !slices.Equal(again.Cells, b.Cells) {
				t.Errorf("%s does not read back: %v", b.Text(style), err)
			}
		}
	})
}
