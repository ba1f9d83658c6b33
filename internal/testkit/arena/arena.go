// Package arena plays matches of thousands of short moves in one process,
// between Boyi's search and plain UCT, or between two forms of Boyi.
//
// A game's tests call [Benchmark], which reads its flags from BOYI_ARENA:
//
//	BOYI_ARENA='-games 200 -time 10ms -b uct,times=10' go test ./examples/hex -run '^$' -bench Arena
package arena

import (
	"context"
	"flag"
	"fmt"
	"math"
	"os"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/internal/playkit/openings"
)

// judgeNodes is the effort with which an opening is found even.
const judgeNodes = 5000

// Settings describe a match.
type Settings struct {
	// A and B are the players, as words with commas between them: boyi or uct;
	// times=F for F times the limit; c=F for UCT's exploration; level=N, elo=N
	// and threads=N; net=FILE for a network; bare for the rules alone; a search
	// parameter, as RazorDepth=2; or the name of one of Views.
	A, B  string
	Views Views
	// Games are played in pairs, each from one even opening of Plies moves. 0
	// suits the length to the game.
	Games, Plies int
	Seed         uint64
	// Openings, unless empty, are positions to take in turn in place of generated ones.
	Openings []string
	// Time is the processor time for a move, or with Wall the time on the clock.
	Time time.Duration
	Wall bool
	// Nodes or Depth, if positive, takes the place of Time.
	Nodes int64
	Depth int
}

// Views start other forms of a game, with the same moves: one with a
// hand-written evaluation, say.
type Views map[string]func() games.Game

// Result is how A fared.
type Result struct {
	Wins, Draws, Losses int
	// Score is the share of the points, and Error half its 95% interval, from
	// the spread between pairs.
	Score, Error float64
	// Time is what A and B used for a move, on average.
	Time [2]time.Duration
}

// Benchmark plays the match that BOYI_ARENA describes, and logs the result. By
// default that is Boyi, with the rules alone, against UCT.
func Benchmark(b *testing.B, spec games.Spec, views Views) {
	s := Settings{Views: views}
	first := "boyi"
	if _, evaluates := spec.Start().(games.Evaluator); evaluates {
		first = "bare"
	}
	flags := flag.NewFlagSet("BOYI_ARENA", flag.ContinueOnError)
	flags.StringVar(&s.A, "a", first, "the first player")
	flags.StringVar(&s.B, "b", "uct", "the second player")
	flags.IntVar(&s.Games, "games", 20, "the number of games")
	flags.IntVar(&s.Plies, "plies", 0, "the length of an opening; 0 suits the game")
	flags.Func("openings", "a file with moves from the start on each line", func(path string) error {
		text, err := os.ReadFile(path)
		s.Openings = strings.Split(strings.TrimSpace(string(text)), "\n")
		return err
	})
	flags.Uint64Var(&s.Seed, "seed", 1, "the seed of the openings")
	flags.DurationVar(&s.Time, "time", 3*time.Millisecond, "the processor time for a move")
	flags.BoolVar(&s.Wall, "wall", false, "take -time by the clock, on an idle machine")
	flags.Int64Var(&s.Nodes, "nodes", 0, "the nodes for a move, in place of -time")
	flags.IntVar(&s.Depth, "depth", 0, "the depth of a move, in place of -time")
	if err := flags.Parse(strings.Fields(os.Getenv("BOYI_ARENA"))); err != nil {
		b.Fatal(err)
	}
	for b.Loop() {
		r, err := Play(b.Context(), spec, s)
		if err != nil {
			b.Fatal(err)
		}
		b.ReportMetric(100*r.Score, "%score")
		b.Logf("%s: %s against %s: %v", spec.Name, s.A, s.B, r)
		s.Seed++
	}
}

func (r Result) String() string {
	return fmt.Sprintf("+%d =%d -%d, %.1f%% ± %.1f, at %v and %v a move", r.Wins, r.Draws, r.Losses,
		100*r.Score, 100*r.Error, r.Time[0].Round(time.Microsecond), r.Time[1].Round(time.Microsecond))
}

// Play plays a match on the calling goroutine.
func Play(ctx context.Context, spec games.Spec, s Settings) (r Result, err error) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	var players [2]*player
	for i, text := range []string{s.A, s.B} {
		if players[i], err = newPlayer(ctx, text, spec, s.Views, 2*s.Seed+uint64(i)); err != nil {
			return r, err
		}
		if _, plain := players[i].chooser.(*uct); plain && s.Depth > 0 {
			return r, fmt.Errorf("player %q: UCT has no depth to stop at: give nodes or a time", text)
		}
	}
	generator, err := openings.New(spec, openings.Options{Seed: s.Seed, Plies: s.Plies, Nodes: judgeNodes})
	if err != nil {
		return r, err
	}
	defer generator.Close()
	pairs, squares := float64((s.Games+1)/2), 0.0
	var tally [3]int
	for pair := range int(pairs) {
		var opening games.Setup
		if len(s.Openings) > 0 {
			opening, err = spec.Setup(s.Openings[pair%len(s.Openings)])
		} else {
			opening, err = generator.Opening(ctx, pair)
		}
		if err != nil {
			return r, err
		}
		first := playGame(players, opening.Moves, &s)
		second := 1 - playGame([2]*player{players[1], players[0]}, opening.Moves, &s)
		tally[int(2*first)]++
		tally[int(2*second)]++
		share := (first + second) / 2
		r.Score += share / pairs
		squares += share * share / pairs
	}
	r.Losses, r.Draws, r.Wins = tally[0], tally[1], tally[2]
	r.Error = 1.96 * math.Sqrt(max(squares-r.Score*r.Score, 0)/max(pairs-1, 1))
	for i, p := range players {
		r.Time[i] = p.spent / time.Duration(max(p.moves, 1))
	}
	return r, ctx.Err()
}

// playGame returns the first player's points. Each has a game of its own.
func playGame(players [2]*player, opening []games.Move, s *Settings) float64 {
	var boards [2]games.Game
	for i, p := range players {
		p.newGame()
		boards[i] = p.start()
	}
	for ply := 0; ; ply++ {
		turn := games.TurnOf(boards[0], ply)
		if outcome := boards[0].Outcome(); outcome != games.Ongoing {
			return pointsOf(outcome, turn, games.First)
		}
		var m games.Move
		if ply < len(opening) {
			m = opening[ply]
		} else {
			m = players[turn].move(boards[turn], ply, s)
		}
		boards[0].Play(m)
		boards[1].Play(m)
	}
}
