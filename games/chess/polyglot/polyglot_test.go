package polyglot_test

import (
	"encoding/binary"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/games/chess"
	"github.com/boyi-engine/boyi/games/chess/polyglot"
	"github.com/boyi-engine/boyi/internal/testkit/suites"
)

// startKey is the start position's key, from the format's description.
const startKey = 0x463b96181691fc9c

// entry returns the bytes of a move such as "e2e4" or "a7a8q".
func entry(key uint64, move string, weight uint16) []byte {
	code := uint16(move[2]-'a') | uint16(move[3]-'1')<<3 | uint16(move[0]-'a')<<6 | uint16(move[1]-'1')<<9
	if len(move) > 4 {
		code |= uint16(strings.Index(" nbrq", move[4:])) << 12
	}
	data := binary.BigEndian.AppendUint16(binary.BigEndian.AppendUint64(nil, key), code)
	return append(binary.BigEndian.AppendUint16(data, weight), 0, 0, 0, 0)
}

func Example() {
	folder, _ := os.MkdirTemp("", "books")
	defer os.RemoveAll(folder)
	path := filepath.Join(folder, "book.bin")
	_ = os.WriteFile(path, slices.Concat(entry(startKey, "e2e4", 3), entry(startKey, "d2d4", 1)), 0o600)

	book, _ := polyglot.Open(path)
	game := chess.New()
	suggestions, _ := book.Suggest(game)
	for _, s := range suggestions {
		fmt.Println(game.MoveText(s.Move), s.Weight)
	}
	// Output:
	// e2e4 3
	// d2d4 1
}

func open(tb testing.TB, data []byte) (games.Repertoire, error) {
	tb.Helper()
	path := filepath.Join(tb.TempDir(), "book.bin")
	if err := os.WriteFile(path, data, 0o600); err != nil {
		tb.Fatal(err)
	}
	return polyglot.Open(path)
}

func suggested(tb testing.TB, data []byte, position string) string {
	tb.Helper()
	book, err := open(tb, data)
	if err != nil {
		tb.Fatal(err)
	}
	setup, err := polyglot.Spec().Setup(position)
	if err != nil {
		tb.Fatal(err)
	}
	suggestions, err := book.Suggest(setup.Game)
	if err != nil {
		tb.Fatal(err)
	}
	var names []string
	for _, s := range suggestions {
		names = append(names, games.FormatMove(setup.Game, s.Move, games.Plain))
	}
	return strings.Join(names, " ")
}

// The keys are python-chess's.
func TestKeysAndMovesFollowTheFormat(t *testing.T) {
	for _, c := range []struct {
		position     string
		key          uint64
		stored, want string
	}{
		{"e2e4 d7d5 e4e5 f7f5", 0x22a48b5a8e47ff78, "e5f6", "e5f6"},
		{"e2e4", 0x823c9b50fd114196, "e7e5", "e7e5"},
		{"a2a4 b7b5 h2h4 b5b4 c2c4", 0x3c8123ea7b067637, "b4c3", "b4c3"},
		{"r3k2r/8/8/8/8/8/8/R3K2R w Kq - 0 1", 0xa9b9ef726b8f1263, "e1h1", "e1g1"},
		{"r3k2r/8/8/8/8/8/8/R3K2R b Kq - 0 1", 0x516fc9d8c4a8976a, "e8a8", "e8c8"},
		{"3k4/8/8/8/8/8/K7/4R3 w - - 0 1", 0x6f178db652551e62, "e1h1", "e1h1"},
		{"7k/P7/8/8/8/8/8/K7 w - - 0 1", 0xebca16e4702342de, "a7a8r", "a7a8r"},
		{"k3r3/3p4/8/4P3/8/8/8/4K3 b - - 0 1 moves d7d5", 0xfc93a44181d50f4e, "e5e6", "e5e6"},
	} {
		data := slices.Concat(entry(c.key-1, "a2a3", 9), entry(c.key, "a1a1", 9), entry(c.key, c.stored, 0), entry(c.key, c.stored, 1), entry(c.key+1, "a2a3", 9))
		if got := suggested(t, data, c.position); got != c.want {
			t.Errorf("%s: suggested %q, want %q", c.position, got, c.want)
		}
	}
}

func TestARealBook(t *testing.T) {
	data := []byte(suites.Read(t, "chess/polyglot/performance.bin"))
	for position, want := range map[string]string{"startpos": "e2e4 d2d4 c2c4", "a2a4 h7h5": ""} {
		if got := suggested(t, data, position); got != want {
			t.Errorf("%s: suggested %q, want %q", position, got, want)
		}
	}
}

func TestOtherFilesAreRefused(t *testing.T) {
	for name, data := range map[string][]byte{
		"empty": nil, "cut": entry(1, "e2e4", 1)[:15], "zeros": make([]byte, 160), "text": []byte("1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 Nf6 5. O-O\n"),
		"unsorted": slices.Concat(entry(2, "e2e4", 1), entry(1, "e2e4", 1)),
	} {
		if _, err := open(t, data); err == nil || !strings.Contains(err.Error(), "not a Polyglot book") {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func FuzzBook(f *testing.F) {
	f.Add(slices.Concat(entry(1, "a7a8q", 1), entry(startKey, "e2e4", 3), entry(startKey, "e1h1", 1)))
	f.Fuzz(func(t *testing.T, data []byte) {
		book, err := open(t, data)
		if err != nil {
			return
		}
		game := chess.New()
		suggestions, err := book.Suggest(game)
		if err != nil || slices.ContainsFunc(suggestions, func(s games.Suggestion) bool { return s.Weight < 1 || !game.Legal(s.Move) }) {
			t.Errorf("suggested %v, with the error %v", suggestions, err)
		}
	})
}
