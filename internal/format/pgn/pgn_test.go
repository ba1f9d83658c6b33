package pgn_test

import (
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	reference "github.com/corentings/chess/v2"

	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/games/chess"
	"github.com/boyi-engine/boyi/games/nim"
	"github.com/boyi-engine/boyi/games/tictactoe"
	"github.com/boyi-engine/boyi/internal/format/pgn"
	"github.com/boyi-engine/boyi/internal/testkit/suites"
)

func Example() {
	game, _ := pgn.NewReader(strings.NewReader(`[White "Ann"] 1.e4!? e5 (1...c5 {sharper}) 2.Nf3 1-0`)).Next()
	game.Moves[2].Comments = append(game.Moves[2].Comments, "develops")
	fmt.Printf("%s", game.Append(nil))
	// Output:
	// [White "Ann"]
	//
	// 1. e4 $5 e5 (1... c5 {sharper}) 2. Nf3 {develops} 1-0
}

// readAll returns each game in one line, or its error.
func readAll(text string) (all []string) {
	r := pgn.NewReader(strings.NewReader(text))
	for {
		game, err := r.Next()
		switch {
		case errors.Is(err, io.EOF):
			return all
		case err != nil:
			all = append(all, err.Error())
		default:
			all = append(all, strings.Join(strings.Fields(string(game.Append(nil))), " "))
		}
	}
}

func TestReadsWhatPeopleWrite(t *testing.T) {
	for _, c := range []struct{ name, text, want string }{
		{"no tags", "e4 e5 Nf3", "1. e4 e5 2. Nf3 *"},
		{"numbers without periods", "1 e4 e5 2 Nf3 (2 f4) *", "1. e4 e5 2. Nf3 (2. f4) *"},
		{"moves that are numbers", "1. 4 4 2. 5 3 1-0", "1. 4 4 2. 5 3 1-0"},
		{"only numbers", "4 4 5 3", "1. 4 4 2. 5 3 *"},
		{"spaced results", "1. e4 1 - 0\n1. d4 1/2 - 1/2", "1. e4 1-0 | 1. d4 1/2-1/2"},
		{"heaps", "1. 1-1 7=4+3 0-1", "1. 1-1 7=4+3 0-1"},
		{"second player first", "7... Nf6 8.c4", "7... Nf6 8. c4 *"},
		{"loose periods", "1. e4 {a} 1. ... e5 2…Nf3", "1. e4 {a} 1... e5 2. Nf3 *"},
		{"null moves", "1. Z0 0000 2. -- @@@@", "1. -- -- 2. -- -- *"},
		{"marks", "1. e4?! ! $14 +- exd6 e.p. ½-½", "1. e4 $6 $1 $14 $18 exd6 1/2-1/2"},
		{"comments", "{a} 1. e4 {b\r\n[%clk 1]\r\n\r\nc} ; d}\n% gone\ne5 * {e}", "{a} 1. e4 {b [%clk 1] c} {d)} 1... e5 {e} *"},
		{"nested", "1. e4 ({a} 1. d4 d5 (1... f5 1-0) 2. c4)(1. c4) e5 *", "1. e4 ({a} 1. d4 d5 (1... f5) 2. c4) (1. c4) 1... e5 *"},
		{"escapes", `[A "x\"y\\"][B "say "hi""]` + "\n" + `[C "dir\"]`, `[A "x\"y\\"] [B "say \"hi\""] [C "dir\\"] *`},
		{"result only in a tag", "[result \"0-1\"]\n1. e4", `[result "0-1"] 1. e4 0-1`},
		{"blank line in the tags", "[A \"1\"]\n\n[B \"2\"]\n\n1. e4 *", `[A "1"] [B "2"] 1. e4 *`},
		{"games of only tags", "[A \"1\"]\n\n[A \"2\"]", `[A "1"] * | [A "2"] *`},
		{"no results", "1. e4 e5\n\n1. d4\n[A \"1\"]\n1. c4", `1. e4 e5 * | 1. d4 * | [A "1"] 1. c4 *`},
		{"a game a line", "1. e4 e5\n1. d4 d5\n1. c4\n1.f4", "1. e4 e5 * | 1. d4 d5 * | 1. c4 * | 1. f4 *"},
		{"glued marks", "1. d4 d5 2. c4 f6?± 3. cxd5+- e6!!∞ 4.a3+/-  a6= *", "1. d4 d5 2. c4 f6 $2 $16 3. cxd5 $18 e6 $3 $13 4. a3 $16 a6 $10 *"},
		{"glued results", "1. f3 e5 2. g4 Qh4#0-1\n1. e41-0\n1. d4½-½\n1. O-O1/2-1/2\n1. a3?0-1", "1. f3 e5 2. g4 Qh4# 0-1 | 1. e4 1-0 | 1. d4 1/2-1/2 | 1. O-O 1/2-1/2 | 1. a3 $2 0-1"},
		{"what only looks glued", "1. Qxe5++ a1-b2,c3 *", "1. Qxe5++ a1-b2,c3 *"},
		{"one number throughout", `[A "1"] 1. e4 e5 1. Nf3 *`, `[A "1"] 1. e4 e5 2. Nf3 *`},
		{"glued numbers", "1.e4 e5!2.Nf3 Nc63.Bb5, a6 *", "1. e4 e5 $1 2. Nf3 Nc6 3. Bb5 a6 *"},
		{"heaps that end like results", "1. 10-1 11-10 *", "1. 10-1 11-10 *"},
		{"each move numbered", "[A \"1\"]\n1. e4 {ok}\n1. e5 2. Nf3 2. Nc6 *\n1. d4 1. d5", `[A "1"] 1. e4 {ok} 1... e5 2. Nf3 Nc6 * | 1. d4 d5 *`},
		{"some numbers without periods", "1. e4 e5 2 Nf3 2 ... Nc6 3 . O-O *", "1. e4 e5 2. Nf3 Nc6 3. O-O *"},
		{"a number that is a move", "1. 4 d2 2. 5 pass *", "1. 4 d2 2. 5 pass *"},
		{"move zero", "0... e5 1. Nf3 Nc6\n1. d4", "1. e5 Nf3 2. Nc6 * | 1. d4 *"},
		{"tags across lines", "[A\n\"1\"]\n[ B \"2\"\n]\n1. e4\n[\nA\n\"3\"]\n1. d4 *", `[A "1"] [B "2"] 1. e4 * | [A "3"] 1. d4 *`},
		{"title", "My games (2024)\n\n[A \"1\"]\n1. e4 *", `[A "1"] 1. e4 *`},
		{"joined files", "\uFEFF1. e4 *\r\uFEFF[A \"1\"]\r1. d4 *\r\x1a", `1. e4 * | [A "1"] 1. d4 *`},
	} {
		if got := strings.Join(readAll(c.text), " | "); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", c.name, got, c.want)
		}
	}
}

func TestABadGameCostsOnlyItself(t *testing.T) {
	for text, want := range map[string]string{
		"1. e4\n{open\ne5 *":   `line 3: the comment that opens here has no "}"`,
		"1. e4\ne5 (1... c5 *": `line 3: the variation that opens here has no ")"`,
		"1. e4 ) e5 *":         `line 2: ")" closes nothing`,
		"(1. e4) *":            "line 2: a variation comes before any move",
		"1. e4 $256 *":         `line 2: "$256" is not an annotation`,
		"[B 2]\n\n1. e4 *":     `line 2: "[B 2]" is not a tag`,
		"e4" + strings.Repeat("(e4", pgn.MaxNesting+1) + " *":   "line 2: variations nest deeper",
		strings.Repeat("[B \"\"]", pgn.MaxTags) + "*":           "line 2: the game has more than",
		strings.Repeat("e4 ", pgn.MaxGameBytes/3):               "line 2: the line is longer",
		strings.Repeat("{"+strings.Repeat("x", 1<<19)+"}\n", 8): "line 9: the game is longer",
	} {
		got := readAll("[A \"1\"]\n" + text + "\n\n[A \"2\"]\n1. d4 *")
		if len(got) != 2 || !strings.HasPrefix(got[0], want) || got[1] != `[A "2"] 1. d4 *` {
			t.Errorf("%.30q: got %.200q, want %q and the next game", text, got, want)
		}
	}
}

func TestNullMoves(t *testing.T) {
	for text, want := range map[string]string{
		"1. e4 -- 2. d4": "rnbqkbnr/pppppppp/8/8/3PP3/8/PPP2PPP/RNBQKBNR b KQkq - 0 2",
		`[FEN "4k3/8/8/8/8/8/4P3/4K3 w - - 0 9"] 9. -- Kd7`: "8/3k4/8/8/8/8/4P3/4K3 w - - 2 10",
		"1. e4 f5\n2. Qh5+ --":                              "line 2: null move: ",
	} {
		game, _ := pgn.NewReader(strings.NewReader(text)).Next()
		end, err := game.End(chess.Spec())
		got := fmt.Sprint(err)
		if err == nil {
			got = games.FormatPosition(end.Game, games.Plain)
		}
		if !strings.HasPrefix(got, want) {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

func TestRandomGamesComeBack(t *testing.T) {
	catalog := games.Catalog{chess.Spec(), tictactoe.Spec(), nim.Spec(), nim.Grundy()}
	random := rand.New(rand.NewPCG(1, 2))
	for round := range 200 {
		spec := catalog[round%len(catalog)]
		played := games.Setup{Game: spec.Start()}
		for range random.IntN(80) {
			if moves := played.Game.Moves(nil); len(moves) > 0 {
				played.Moves = append(played.Moves, moves[random.IntN(len(moves))])
				played.Game.Play(played.Moves[len(played.Moves)-1])
			}
		}
		played.Moves = played.Moves[random.IntN(len(played.Moves)+1):]
		text := string(pgn.New(spec.Name, games.FormatPosition(played.Origin(), games.Plain), played).Append(nil))
		game, err := pgn.NewReader(strings.NewReader(text)).Next()
		if err != nil {
			t.Fatalf("%v in\n%s", err, text)
		}
		named, _ := catalog.Find(game.Variant())
		end, err := game.End(named)
		if err != nil || games.FormatPosition(end.Game, games.Plain) != games.FormatPosition(played.Game, games.Plain) {
			t.Fatalf("%v, or another position, from\n%s", err, text)
		}
	}
}

func TestMovesOfAnyNameComeBack(t *testing.T) {
	names := []string{"(1,2)", "0-1", "1.5", "a!", "=", "*", "a;b", `"q\`, "{x}", "$1", "Z0", "1", "-", "0", "[a]", "…", "%", "ab.c", "é", "a?b", "a±", ",", "e41-0", "a½"}
	text := string(pgn.Unchecked("odd", "", names).Append(nil))
	game, err := pgn.NewReader(strings.NewReader(text)).Next()
	if err != nil || !slices.EqualFunc(game.Moves, names, func(m pgn.Move, name string) bool { return m.Text == name }) {
		t.Errorf("got %v, %v from\n%s", game.Moves, err, text)
	}
}

func TestRealFiles(t *testing.T) {
	for name, want := range map[string][2]int{
		"anastasian-lewis": {1, 84}, "chessbase-empty-line": {1, 134}, "cutechess-fischerrandom": {4, 396},
		"lichess-annotated-100": {100, 7125}, "uzchesscup": {45, 0},
	} {
		var got [2]int
		r := pgn.NewReader(strings.NewReader(suites.Read(t, "chess/pgn/"+name+".pgn")))
		for game, err := r.Next(); !errors.Is(err, io.EOF); game, err = r.Next() {
			if err == nil {
				_, err = game.End(chess.Spec())
			}
			if err != nil {
				t.Fatalf("%s: %v", name, err)
			}
			got[0], got[1] = got[0]+1, got[1]+len(game.Moves)
		}
		if got != want {
			t.Errorf("%s has %v games and plies, want %v", name, got, want)
		}
	}
}

func TestAgreesWithAnotherReader(t *testing.T) {
	text := suites.Read(t, "chess/pgn/lichess-annotated-100.pgn")
	ours := pgn.NewReader(strings.NewReader(text))
	for theirs := reference.NewScanner(strings.NewReader(text)); theirs.HasNext(); {
		want, err := theirs.ParseNext()
		game, ourErr := ours.Next()
		if err = errors.Join(err, ourErr); err != nil {
			t.Fatal(err)
		}
		end, _ := game.End(chess.Spec())
		if got := games.FormatPosition(end.Game, games.Plain); strings.Fields(got)[0] != strings.Fields(want.FEN())[0] {
			t.Errorf("line %d ends in %s, want %s", game.Line, got, want.FEN())
		}
	}
}

func BenchmarkReadAndPlay(b *testing.B) {
	text := suites.Read(b, "chess/pgn/lichess-annotated-100.pgn")
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		r := pgn.NewReader(strings.NewReader(text))
		for game, err := r.Next(); err == nil; game, err = r.Next() {
			if _, err := game.End(chess.Spec()); err != nil {
				b.Fatal(err)
			}
		}
	}
}

// FuzzReader checks that a game that was read is written as one good game.
func FuzzReader(f *testing.F) {
	f.Add("[A \"x\\\"\"]\n\n{a} 1. e4!? $3 (1. d4 ; b\n d5) 1... -- 1-0 {c}\n1. 4 \"(4)\" 1 - 0")
	f.Fuzz(func(t *testing.T, text string) {
		r := pgn.NewReader(strings.NewReader(text))
		for game, err := r.Next(); !errors.Is(err, io.EOF); game, err = r.Next() {
			if _, _ = game.End(chess.Spec()); err != nil { // Illegal moves must not panic.
				continue
			}
			sameText := func(a, b pgn.Move) bool { return a.Text == b.Text }
			written := string(game.Append(nil))
			again, err := pgn.NewReader(strings.NewReader(written)).Next()
			if err != nil || len(again.Tags) != len(game.Tags) || !slices.EqualFunc(again.Moves, game.Moves, sameText) || again.Result != game.Result {
				t.Fatalf("%q came back as %+v, %v", written, again, err)
			}
		}
	})
}
