package spsa_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"strconv"
	"strings"
	"testing"

	"github.com/boyi-engine/boyi/alphabeta"
	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/games/nim"
	"github.com/boyi-engine/boyi/internal/testkit/scripted"
	"github.com/boyi-engine/boyi/match"
	"github.com/boyi-engine/boyi/protocol/client"
	"github.com/boyi-engine/boyi/train/spsa"
)

func TestMain(m *testing.M) {
	// The race detector otherwise sleeps for a second as each engine exits.
	os.Setenv("GORACE", "atexit_sleep_ms=0")
	scripted.Main()
	m.Run()
}

// fumbler plays Nim perfectly at X = 30 and Y = 75, and moves at random the more
// often the further it is from there.
type fumbler struct{ options map[string]int }

func (f *fumbler) Set(name, value string) (err error) {
	f.options[name], err = strconv.Atoi(value)
	return err
}

func (f *fumbler) Search(_ context.Context, g games.Game, _ alphabeta.Request) alphabeta.Result {
	x, y := f.options["X"], f.options["Y"]
	random := rand.New(rand.NewPCG(g.Key(), uint64(x<<8+y)))
	moves := g.Moves(nil)
	choice := moves[random.IntN(len(moves))]
	if random.Float64() > math.Hypot(float64(x-30), float64(y-75))/100 {
		for _, m := range moves {
			g.Play(m)
			if _, most := g.(games.Bounder).Bounds(); most < 0 {
				choice = m
			}
			g.Undo(m)
		}
	}
	return alphabeta.Result{Lines: []alphabeta.Line{{Moves: []games.Move{choice}}}}
}

func tuning(count int) spsa.Config {
	player := match.Player{Build: "test", New: func() (match.Searcher, error) { return &fumbler{map[string]int{}}, nil }}
	var heaps []string
	for i := range 125 {
		heaps = append(heaps, fmt.Sprintf("fen %d,%d,%d", 1+i%5, 2+i/5%5, 3+i/25))
	}
	return spsa.Config{
		Match: match.Config{Spec: nim.Spec(), Openings: heaps, Settings: match.Settings{
			Players: []match.Player{player}, Games: count, Limits: match.Limits{Nodes: 1},
		}},
		Parameters: []spsa.Parameter{{Name: "X", Start: 60, Max: 100, Step: 10}, {Name: "Y", Start: 50, Max: 100, Step: 10}},
	}
}

func Example() {
	config := tuning(5000) // Its engine plays best at X = 30 and Y = 75.
	result, err := spsa.Run(context.Background(), config)
	for _, p := range result.Parameters {
		fmt.Println(p.Name, "went from", p.Start, "to about", 5*math.Round(p.Estimate/5), err)
	}
	// Output:
	// X went from 60 to about 30 <nil>
	// Y went from 50 to about 75 <nil>
}

func TestFindsAKnownOptimumAtAnyConcurrency(t *testing.T) {
	config := tuning(5000)
	config.Match.Concurrency, config.Match.Seed = 3, 7
	result, err := spsa.Run(t.Context(), config)
	if err != nil || result.Games != 5000 || math.Hypot(result.Parameters[0].Estimate-30, result.Parameters[1].Estimate-75) > 8 {
		t.Errorf("got\n%v%v", result, err)
	}
}

func TestResumedRunEqualsAnUnbrokenOne(t *testing.T) {
	config := tuning(400)
	want, err := spsa.Run(t.Context(), config)
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	config.Match.Journal = filepath.Join(t.TempDir(), "journal")
	config.Progress = func(r spsa.Result) {
		if r.Games == 100 {
			cancel()
		}
	}
	if part, err := spsa.Run(ctx, config); !errors.Is(err, context.Canceled) || part.Games != 100 {
		t.Fatalf("interrupted, it gave %d games and %v", part.Games, err)
	}
	if got, err := spsa.Run(t.Context(), config); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got\n%v%v\nwant\n%v", got, err, want)
	}
	config.Parameters[0].Max = 99
	if _, err := spsa.Run(t.Context(), config); err == nil || !strings.Contains(err.Error(), "parameters[0].max is 100 there and 99 here") {
		t.Errorf("other settings gave %v", err)
	}
}

func TestAProgramGetsItsSpinOptionsBeforeEachGame(t *testing.T) {
	transcript := filepath.Join(t.TempDir(), "transcript")
	program, args := scripted.Command("-game", "nim", "-transcript", transcript, "-options",
		"Hash type spin default 2 min 1 max 8;Razor Margin type spin default 50 min 0 max 100;Book type string default 3")
	config := tuning(4)
	config.Match.Players = []match.Player{{Command: program, Args: args, Options: []client.Setting{{Name: "razor margin", Value: "20"}}}}
	offered, err := spsa.Offered(t.Context(), config.Match)
	want := spsa.Parameter{Name: "Razor Margin", Start: 20, Max: 100}
	if err != nil || len(offered) != 2 || offered[0].Tunable(config.Match.Limits) || offered[1] != want || !want.Tunable(config.Match.Limits) {
		t.Fatalf("offered %+v, %v", offered, err)
	}
	config.Parameters = offered[1:]
	_, err = spsa.Run(t.Context(), config)
	sent, _ := os.ReadFile(transcript)
	if text := string(sent); err != nil || strings.Count(text, "Razor Margin value") != 5+8 || strings.Count(text, "value 20\n") != 5 {
		t.Errorf("%v, and it was sent\n%s", err, sent)
	}
}

func TestParseParameter(t *testing.T) {
	offered := []spsa.Parameter{{Name: "A b", Start: 5, Min: -10, Max: 10}}
	for text, want := range map[string]string{
		"a B":             "{A b 5 -10 10 0} <nil>",
		"A b = -2":        "{A b -2 -10 10 0} <nil>",
		"C=1, 0, 9, 1.5":  "{C 1 0 9 1.5} <nil>",
		"C":               "no spin option",
		"A b=1,2":         "is not NAME",
		"A b=1.5":         "is not NAME",
		"A b=11":          "the start 11",
		"A b=0,-5,50":     "only -10 to 10",
		"C=1,0,9,0.1":     "the step",
		"C=1,0,9,NaN":     "the step",
		"C=1,1,1":         "is empty",
		"C=1,0,9,1,0.002": "is not NAME",
	} {
		if got := fmt.Sprintln(spsa.ParseParameter(text, offered)); !strings.Contains(got, want) {
			t.Errorf("%q gave %s", text, got)
		}
	}
}

func FuzzParseParameter(f *testing.F) {
	f.Add("A=1,0,9,1.5")
	f.Fuzz(func(t *testing.T, text string) {
		p, err := spsa.ParseParameter(text, []spsa.Parameter{{Name: "A", Max: 10}})
		config := tuning(2)
		if config.Parameters = []spsa.Parameter{p}; err == nil && config.Validate() != nil {
			t.Errorf("%+v was accepted", p)
		}
	})
}
