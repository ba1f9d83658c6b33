package games_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/boyi-engine/boyi/games"
)

// adjustable is a game whose About shows the settings that it was made with.
func adjustable() games.Spec {
	return games.Spec{
		Name: "race", About: "the defaults",
		Options: []games.Option{
			{Name: "Goal", Default: 21, Min: 1, Max: 99},
			{Name: "Last Loses", Default: false},
			{Name: "Pace", Default: "Slow", Choices: []string{"Slow", "Fast"}},
			{Name: "Motto", Default: ""},
		},
		Configure: func(s games.Settings) (games.Spec, error) {
			if s.Int("Goal") == 13 {
				return games.Spec{}, errors.New("unlucky")
			}
			return games.Spec{About: fmt.Sprintln(s.Int("Goal"), s.Bool("Last Loses"), s.Text("Pace"), s.Text("Motto"))}, nil
		},
	}
}

func TestOptionsAddUpAndTravelInTheName(t *testing.T) {
	spec := adjustable()
	for _, set := range [][2]string{{"goal", "30"}, {"LAST LOSES", "True"}, {"pace", "fast"}, {"motto", "A&b=c? +"}} {
		var err error
		if spec, err = spec.With(set[0], set[1]); err != nil {
			t.Fatal(err)
		}
	}
	found, err := games.Catalog{adjustable()}.Find(spec.Name)
	if want := "30 true Fast A&b=c? +\n"; err != nil || spec.About != want || found.About != want || found.Name != spec.Name {
		t.Errorf("set %q, and found %q as %q (%v); want %q", spec.About, spec.Name, found.About, err, want)
	}
}

func TestDefaultsLeaveTheGameAsItWas(t *testing.T) {
	changed, _ := adjustable().With("Goal", "30")
	back, err := changed.With("Goal", "21")
	if err != nil || changed.Name != "race?goal=30" || back.Name != "race" || back.About != "the defaults" {
		t.Errorf("%q went back to %q, %q (%v)", changed.Name, back.Name, back.About, err)
	}
}

func TestBadOptionsNameTheCause(t *testing.T) {
	for name, cause := range map[string]string{
		"race?goal=100": "from 1 to 99", "race?goal=13": "unlucky", "race?pace=x": "Slow, Fast",
		"race?last+loses=2": "neither true nor false", "race?x=1": `no option "x"`, "race?%": "escape", "go?goal=1": "unknown game",
	} {
		if _, err := (games.Catalog{adjustable()}).Find(name); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: got %v, want %q", name, err, cause)
		}
	}
	for _, o := range []games.Option{{Default: 0}, {Name: "a", Default: 1}, {Name: "a", Default: 0.5}, {Name: "a"}} {
		if o.Check() == nil {
			t.Errorf("%+v passes its check", o)
		}
	}
}
