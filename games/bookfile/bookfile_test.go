package bookfile

import (
	"encoding/hex"
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/boyi-engine/boyi/games"
)

func sample() []byte {
	return Encode("nim", 9, map[uint64]games.Score{0: 0, 1 << 63: games.LossIn(4), 7: games.WinIn(3)})
}

func Example() {
	book, err := Decode(Encode("nim", 9, map[uint64]games.Score{7: games.WinIn(3)}), "nim")
	if err != nil {
		log.Fatal(err)
	}
	value, found := book.Value(7)
	plies, _ := value.Plies()
	fmt.Println(found, plies)
	// Output: true 3
}

// Files of version 1 must open in every later release.
func TestVersion1Opens(t *testing.T) {
	data, err := hex.DecodeString("424f5949424f4f4b0100090003006e696d000000000000000000000700000000000000fd7c00000000000000800483ac3b0a6d")
	if err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(t.TempDir(), "nim.book")
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
	book, err := Open(path, "nim")
	if err != nil {
		t.Fatal(err)
	}
	for key, want := range map[uint64]games.Score{0: 0, 1 << 63: games.LossIn(4), 7: games.WinIn(3)} {
		if got, ok := book.Value(key); !ok || got != want {
			t.Errorf("key %d: got %d, %v; want %d", key, got, ok, want)
		}
	}
	if _, ok := book.Value(8); ok || book.Len() != 3 || book.LeastPliesLeft() != 9 {
		t.Errorf("found a missing key, or %d positions down to %d plies", book.Len(), book.LeastPliesLeft())
	}
}

func TestEveryDamageIsRefused(t *testing.T) {
	data := sample()
	for i := range data {
		flipped := slices.Clone(data)
		flipped[i] ^= 1
		for _, damaged := range [][]byte{flipped, data[:i]} {
			if _, err := Decode(damaged, "nim"); err == nil {
				t.Fatalf("damage at byte %d was accepted", i)
			}
		}
	}
}

func TestRefusalsNameTheirCause(t *testing.T) {
	later := sample()
	later[len(magic)] = 2
	for cause, data := range map[string][]byte{"not an opening book": []byte("1. e4"), "version 2": later, `is for "nim"`: sample()} {
		if _, err := Decode(data, "grundy"); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %q", err, cause)
		}
	}
}

func TestOversizedFileIsRefusedUnread(t *testing.T) {
	path := filepath.Join(t.TempDir(), "large.book")
	if err := errors.Join(os.WriteFile(path, sample(), 0o600), os.Truncate(path, MaxSize+1)); err != nil {
		t.Fatal(err)
	}
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, err := Open(path, "nim")
	runtime.ReadMemStats(&after)
	if taken := after.TotalAlloc - before.TotalAlloc; err == nil || !strings.Contains(err.Error(), "larger than 1024 MB") || taken > 1<<20 {
		t.Errorf("got error %v, after allocating %d bytes", err, taken)
	}
}

func TestBookOpensFromAPipe(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("there is no /dev/fd")
	}
	r, w, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer r.Close()
	_, err = w.Write(sample())
	if err := errors.Join(err, w.Close()); err != nil {
		t.Fatal(err)
	}
	if book, err := Open(fmt.Sprint("/dev/fd/", r.Fd()), "nim"); err != nil || book.Len() == 0 {
		t.Errorf("got %v, %v", book, err)
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(sample())
	f.Fuzz(func(t *testing.T, data []byte) {
		if book, err := Decode(data, "nim"); err == nil {
			book.Value(7)
			if book.Len()*entrySize > len(data) {
				t.Errorf("%d positions in %d bytes", book.Len(), len(data))
			}
		}
	})
}
