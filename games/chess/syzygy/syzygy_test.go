package syzygy_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/boyi-engine/boyi/games/chess/syzygy"
	"github.com/boyi-engine/boyi/internal/testkit/suites"
)

// allDrawn is a table for KNvK whose two sections are constant.
func allDrawn() []byte {
	header := []byte{0x71, 0xe8, 0x23, 0x5d, 0x31, 0, 0x66, 0x22, 0xee, 0, 0x80, 2, 0x80, 2}
	return append(header, make([]byte, 80-len(header))...)
}

func Example() {
	folder, _ := os.MkdirTemp("", "tables")
	defer os.RemoveAll(folder)
	_ = os.WriteFile(filepath.Join(folder, "KNvK.rtbw"), allDrawn(), 0o600)

	tables, _ := syzygy.Open(folder)
	defer tables.Close()
	// White has a knight on b1 and its king on e1, and Black's is on e8.
	board := syzygy.Board{Men: [2][6]uint64{{1: 1 << 1, 5: 1 << 4}, {5: 1 << 60}}}
	result, held := tables.WDL(&board)
	fmt.Println(tables.MaxMen(), held, result == syzygy.Draw)
	// Output: 3 true true
}

func openOne(tb testing.TB, name string, data []byte) (tables *syzygy.Tables, path string) {
	tb.Helper()
	path = filepath.Join(tb.TempDir(), name)
	if err := os.WriteFile(path, data, 0o600); err != nil {
		tb.Fatal(err)
	}
	tables, err := syzygy.Open(filepath.Dir(path))
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() { _ = tables.Close() })
	return tables, path
}

// probeAll reads a file at random placements of its men, and counts the answers.
func probeAll(tables *syzygy.Tables, name string) (answers int) {
	random := rand.New(rand.NewPCG(1, 2))
	men, kind, _ := strings.Cut(name, ".")
	for range 200 {
		board, side, squares := syzygy.Board{Turn: random.IntN(2)}, 0, random.Perm(48)
		for i, letter := range men {
			if letter == 'v' {
				side++
			} else {
				board.Men[side][strings.IndexRune("PNBRQK", letter)] |= 1 << (8 + squares[i])
			}
		}
		_, ok := tables.WDL(&board)
		if kind == "rtbz" {
			_, ok = tables.DTZ(&board, syzygy.Win)
		}
		if ok {
			answers++
		}
	}
	return answers
}

func TestDamageIsAnErrorThatNamesTheFile(t *testing.T) {
	const name = "KRvKP.rtbw"
	whole := []byte(suites.Read(t, "chess/syzygy/"+name))
	if tables, _ := openOne(t, name, whole); probeAll(tables, name) != 200 || tables.Err() != nil {
		t.Fatalf("the whole file fails: %v", tables.Err())
	}
	for damage, data := range map[string][]byte{
		"empty": nil, "cut": whole[:len(whole)-1], "cut at a block": whole[:len(whole)-64],
		"longer":      append(whole[:len(whole):len(whole)], make([]byte, 64)...),
		"zeros":       make([]byte, len(whole)),
		"distances":   []byte(suites.Read(t, "chess/syzygy/KRvKP.rtbz")),
		"another one": []byte(suites.Read(t, "chess/syzygy/KQvKP.rtbw")),
	} {
		tables, path := openOne(t, name, data)
		if answers, err := probeAll(tables, name), tables.Err(); answers > 0 || err == nil || !strings.Contains(err.Error(), path) {
			t.Errorf("%s: %d answers, and the error %v", damage, answers, err)
		}
	}
}

func TestAFileThatShrinksInUseIsAnError(t *testing.T) {
	const name = "KRvKP.rtbw"
	tables, path := openOne(t, name, []byte(suites.Read(t, "chess/syzygy/"+name)))
	probeAll(tables, name)
	if err := os.Truncate(path, 0); err != nil {
		t.Skip("this system does not let a mapped file shrink:", err)
	}
	if answers := probeAll(tables, name); answers > 0 || tables.Err() == nil {
		t.Errorf("%d answers, and the error %v", answers, tables.Err())
	}
}

var fuzzed = []string{"KNvK.rtbw", "KRvK.rtbw", "KPvK.rtbz", "KNNvK.rtbw", "KBvKB.rtbw", "KPPvK.rtbz", "KPvKP.rtbz", "KRvKR.rtbz"}

func FuzzTable(f *testing.F) {
	f.Add(uint8(0), allDrawn())
	for i, name := range fuzzed {
		if data, err := os.ReadFile(filepath.Join(os.Getenv("BOYI_SUITES"), "chess", "syzygy", name)); err == nil {
			f.Add(uint8(i), data)
		}
	}
	f.Fuzz(func(t *testing.T, which uint8, data []byte) {
		name := fuzzed[int(which)%len(fuzzed)]
		tables, _ := openOne(t, name, data)
		if answers := probeAll(tables, name); answers < 200 && tables.Err() == nil {
			t.Errorf("%d answers of 200, yet no error", answers)
		}
	})
}

// The fuzzer seldom keeps a file's length, without which it gets no further than its size.
func TestChangedBytesNeverCrash(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for _, name := range fuzzed {
		whole := suites.Read(t, "chess/syzygy/"+name)
		for range 40 {
			data := []byte(whole)
			for range 1 + random.IntN(3) {
				data[random.IntN(min(len(data), 16<<random.IntN(12)))] ^= byte(1 + random.IntN(255))
			}
			if tables, _ := openOne(t, name, data); probeAll(tables, name) < 200 && tables.Err() == nil {
				t.Errorf("%s: answers are missing, yet there is no error", name)
			}
		}
	}
}
