package connect4

import (
	"strings"
	"testing"

	"github.com/boyi-engine/boyi/games"
)

func TestEveryWayToWriteAPosition(t *testing.T) {
	const want = "7/7/7/7/3o3/2oxx2 x"
	for _, text := range []string{
		"4453", "ddec", "DDEC", "4 4 5 3", "startpos moves d d2 P@e1 3", "44 moves 5 3", want, "fen " + want,
		"7/7/7/7/3p3/2pPP2[PPPPPPPPPPPPPPPPPPPppppppppppppppppppp] w - - 0 3", "d1 d2 e1 c1",
	} {
		setup, err := Spec().Setup(text)
		if err != nil {
			t.Errorf("%q: %v", text, err)
		} else if got := games.FormatPosition(setup.Game, games.Plain); got != want {
			t.Errorf("%q: got %s", text, got)
		}
	}
}

func TestBadPositionsNameTheirCause(t *testing.T) {
	for _, c := range []struct{ game, text, cause string }{
		{"connect4", "4444444", "move 7: illegal move \"4\": column 4 is full"},
		{"connect4", "48", "the columns are 1 to 7"},
		{"connect4", "40", "the columns are 1 to 7"},
		{"connect4", "12121212", "the game is over"},
		{"connect4", "44?", "character 3"},
		{"connect4", "moves d3", "falls to d1"},
		{"connect4", "moves centre", "not a column"},
		{"connect4", "7/7/7/7/3x3/7 o", "float"},
		{"connect4:10x9", "110", "two-digit"},
	} {
		spec, err := games.Catalog{Spec()}.Find(c.game)
		if err == nil {
			_, err = spec.Setup(c.text)
		}
		if err == nil || !strings.Contains(err.Error(), c.cause) {
			t.Errorf("%q: got %v, want %q", c.text, err, c.cause)
		}
	}
}

func TestSizesOutOfRangeAreRefused(t *testing.T) {
	for _, size := range []string{"3x6", "7x3", "17x4", "12x12", "7", "7x6x4", "-7x6", "99999999999999999999x6"} {
		if _, err := Spec().Variant(size); err == nil {
			t.Errorf("connect4:%s was accepted", size)
		}
	}
}

func TestMirrorImagesShareAKey(t *testing.T) {
	for _, spec := range []games.Spec{Spec(), sized(t, 9, 8)} {
		last := len(spec.Start().Moves(nil))
		key := func(columns ...int) uint64 {
			g := spec.Start()
			for _, column := range columns {
				g.Play(g.Moves(nil)[column-1])
			}
			return g.Key()
		}
		if key(1, 2, 2) != key(last, last-1, last-1) || key(1, 2, 2) == key(2, 2, 1) {
			t.Errorf("%s: mirror images, and only they, must share a key", spec.Name)
		}
	}
}

func FuzzSetup(f *testing.F) {
	for _, text := range []string{"4453", "7/7/7/7/3o3/2oxx2 x", "moves P@d1 d", "10 10", "aj"} {
		f.Add(text)
	}
	specs := []games.Spec{Spec(), sized(f, 10, 9)}
	f.Fuzz(func(t *testing.T, text string) {
		for _, spec := range specs {
			setup, err := spec.Setup(text)
			if err != nil {
				continue
			}
			again, err := spec.Parse(games.FormatPosition(setup.Game, games.Drops))
			if err != nil || again.Key() != setup.Game.Key() || again.Outcome() != setup.Game.Outcome() {
				t.Fatalf("%q does not survive being written: %v", text, err)
			}
		}
	})
}
