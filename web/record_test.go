package web

import (
	"reflect"
	"strings"
	"testing"
)

var annotatedGames = []pasted{
	{"chess", "{Intro} 1. e4! {best} e5 ({Sharper} 1... c5 2. Nf3 (2. c3) d6) (1... e6) 2. Nf3 $14 -- 3. Nxe5 1-0"},
	{"chess", "[FEN \"7k/8/6K1/8/8/8/8/1QR5 b - - 0 9\"]\n\n9... Kg8 10. Qb8#"},
	{"chess", "[Variant \"connect4:5x4\"]\n[White \"<Ann>\"]\n\n1. 3 3 (1... 2 2. 2) *"},
	{"connect4", "4453 moves 1"},
	{"nim", "7,9 moves 9-2 7-7"},
}

// roundTrip exports a game that was read, and reads the PGN again.
func roundTrip(t *testing.T, d *desk, first *record) {
	text, err := d.exportRecord(t.Context(), *first)
	if err != nil {
		t.Fatal(err)
	}
	again, err := d.read(pasted{first.Game, text.(string)})
	if err != nil {
		t.Fatalf("%v in %s", err, text)
	}
	if second := again.Record; second.Game != first.Game || second.From != first.From || !reflect.DeepEqual(movesOf(second.variation), movesOf(first.variation)) {
		t.Errorf("%+v became %+v through %s", first, second, text)
	}
}

func movesOf(v variation) (words []string) {
	for _, m := range v.Moves {
		words = append(words, m.Name)
		for _, other := range m.Variations {
			words = append(append(append(words, "("), movesOf(other)...), ")")
		}
	}
	return words
}

func TestRecordsKeepTheirVariations(t *testing.T) {
	d := newDesk(testConfig().Engine)
	for i, want := range []string{"e4 e5 ( c5 Nf3 ( c3 ) d6 ) ( e6 ) Nf3 -- Nxe5", "Kg8 Qb8#", "3 3 ( 2 2 )", "4 4 5 3 1", "9-2 7-7"} {
		found, err := d.read(annotatedGames[i])
		if err != nil {
			t.Fatal(err)
		}
		if got := strings.Join(movesOf(found.Record.variation), " "); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestAFaultyVariationIsCutAndReported(t *testing.T) {
	found, err := newDesk(testConfig().Engine).read(pasted{"chess", "1. e4 e5\n(1... c5 2. Ke3 d6) 2. Nf3"})
	if err != nil {
		t.Fatal(err)
	}
	if got := strings.Join(movesOf(found.Record.variation), " "); got != "e4 e5 ( c5 ) Nf3" || !strings.Contains(found.Record.Remark, "line 2, move 2: illegal") {
		t.Errorf("got %s, and %q", got, found.Record.Remark)
	}
}

func FuzzPastedGamesSurviveExport(f *testing.F) {
	for _, p := range annotatedGames {
		f.Add(p.Game, p.Text)
	}
	d := newDesk(testConfig().Engine)
	f.Fuzz(func(t *testing.T, game, text string) {
		if found, err := d.read(pasted{game, text}); err == nil && found.Record != nil && len(found.Record.Moves) > 0 {
			roundTrip(t, d, found.Record)
		}
	})
}

func TestTextOfAnotherGameIsRecognised(t *testing.T) {
	d := newDesk(testConfig().Engine)
	for text, want := range map[string][]string{
		"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1": {"chess"},
		"1. e4 e5 2. Nf3 *":   {"chess"},
		"1 2 3\n4 5 6\n7 0 8": {"sliding", "tsp"},
		"no game at all":      {},
	} {
		if got, _ := d.recognise(t.Context(), pasted{"tictactoe", text}); !reflect.DeepEqual(got, want) {
			t.Errorf("%q: got %v, want %v", text, got, want)
		}
	}
}
