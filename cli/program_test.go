package cli

import (
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/internal/builtin"
	"github.com/boyi-engine/boyi/puzzles"
	"github.com/boyi-engine/boyi/puzzles/hanoi"
)

// race is a user's game: take 1 to 3 coins, and who takes the last wins.
type race struct{ coins int }

func (r *race) Moves(buf []games.Move) []games.Move {
	return append(buf, []games.Move{1, 2, 3}[:min(r.coins, 3)]...)
}

func (r *race) Outcome() games.Outcome {
	if r.coins == 0 {
		return games.Loss
	}
	return games.Ongoing
}

func (r *race) Play(m games.Move) { r.coins -= int(m) }
func (r *race) Undo(m games.Move) { r.coins += int(m) }
func (r *race) Key() uint64       { return uint64(r.coins) }
func (r *race) Clone() games.Game { return new(*r) }
func (r *race) PliesLeft() int    { return r.coins }

func raceOf(coins int) games.Spec {
	return games.Spec{
		Name: "race", Start: func() games.Game { return &race{coins} },
		Options: []games.Option{
			{Name: "Coins", About: "the heap", Default: 21, Min: 1, Max: 99},
			{Name: "Size", About: "add so many coins", Default: 0, Max: 9},
		},
		Configure: func(s games.Settings) (games.Spec, error) { return raceOf(s.Int("Coins") + s.Int("Size")), nil },
	}
}

func raceProgram() Config {
	greet := func(value any) error {
		if value == "rude" {
			return errors.New("not here")
		}
		_, err := fmt.Fprintln(os.Stderr, "greeting", value)
		return err
	}
	return Config{Name: "Race", Author: "its author", Games: games.Catalog{raceOf(21)}, Options: []games.Option{
		{Name: "Greeting Style", About: "how to greet", Default: "plain", Choices: []string{"plain", "warm", "rude"}, Set: greet},
		{Name: "Loud", Default: false},
	}}
}

// helps returns the help of every command of a program, by its path.
func helps(config Config) map[string]string {
	all := map[string]string{}
	for queue := []*cobra.Command{(&app{config: config}).command()}; len(queue) > 0; queue = queue[1:] {
		cmd := queue[0]
		queue = append(queue, cmd.Commands()...)
		all[cmd.CommandPath()] = cmd.Short + "\n" + cmd.Long + "\n" + cmd.UsageString()
	}
	return all
}

func TestHelpSpeaksOnlyOfTheProgramsOwn(t *testing.T) {
	foreign := []string{"Boyi", "chess960", "stockfish", `engine (--\w+|games|play|solve|analyze|match|help|completion|train|book|web|spsa)`}
	for _, name := range slices.Concat((&app{config: boyi()}).gameNames(), (&app{config: boyi()}).puzzleNames()) {
		if name != "graph" && name != "hanoi" {
			foreign = append(foreign, name)
		}
	}
	for _, c := range []struct {
		config       Config
		more, absent string
	}{
		{Config{Games: raceProgram().Games}, "hanoi|puzzles?", "solve"},
		{Config{Puzzles: puzzles.Catalog{hanoi.Spec()}}, "--game GAME +play", "play"},
	} {
		c.config.Name, c.config.Command = "Mine", "mine"
		stray := regexp.MustCompile(`(?i)\b(` + strings.Join(append(foreign, c.more), "|") + `)\b`)
		all := helps(c.config)
		for path, help := range all {
			if found := stray.FindString(strings.ReplaceAll(help, "the engine play ", "")); found != "" {
				t.Errorf("%s speaks of %q:\n%s", path, found, help)
			}
			if _, examples, _ := strings.Cut(help, "Examples:"); !strings.Contains(examples, path) {
				t.Errorf("%s has no example: see plainExamples", path)
			}
		}
		if all["mine "+c.absent] != "" || all["mine explain"] == "" {
			t.Errorf("it has %s, or lacks explain", c.absent)
		}
	}
}

func TestBoyisOwnHelpLosesNothing(t *testing.T) {
	a := &app{config: boyi()}
	for word := range ownWords {
		if a.lacks(word) {
			t.Errorf("%s would be dropped", word)
		}
	}
	if help := helps(boyi())["engine match"]; !strings.Contains(help, "chess960") || !strings.Contains(help, "stockfish") {
		t.Error(help)
	}
}

func TestExamplesWorkInAUsersProgram(t *testing.T) {
	needShell(t)
	t.Parallel()
	config := raceProgram()
	config.Command = "race"
	root := (&app{config: config}).command()
	for _, name := range []string{"", "analyze", "book", "explain", "genfens", "help", "match", "perft", "play"} {
		cmd, _, _ := root.Find(strings.Fields(name))
		if err := (snippet{code: cmd.Example}).check(t, t.TempDir()); err != nil {
			t.Errorf("%s\n%v", cmd.Example, err)
		}
	}
}

func TestAnUnusableConfigIsRefused(t *testing.T) {
	for _, config := range []Config{
		{}, {Games: games.Catalog{{Name: "nothing"}}}, {Games: builtin.Games(), Options: []games.Option{{Name: "Level", Default: 1.5}}},
	} {
		if config.check() == nil {
			t.Errorf("%+v is accepted", config)
		}
	}
}
