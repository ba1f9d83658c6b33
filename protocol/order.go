package protocol

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/boyi-engine/boyi/alphabeta"
	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/internal/measure/perft"
)

// order is a parsed "go".
type order struct {
	// limits has no Clock, which depends on the side to move.
	limits alphabeta.Limits
	// clocks are by player; timed tells whose time was given.
	clocks     [2]alphabeta.Clock
	timed      [2]bool
	movesToGo  int
	mate       int
	perftDepth int
	// zeros are the limits that were given as 0.
	zeros []string
	// moves are the words after "searchmoves".
	moves []string

	infinite, ponder, solve, perft bool
	// problem is the first thing wrong with the command. The rest still holds.
	problem error
}

// quickest is what a faulty "go" without a usable limit gets: it is owed a
// bestmove, and its sender is not going to send "stop".
var quickest = alphabeta.Limits{Depth: 1, MoveTime: time.Second}

var (
	flagWords   = []string{"infinite", "ponder", "solve", "searchmoves"}
	numberWords = []string{
		"wtime", "btime", "winc", "binc", "p1time", "p2time", "p1inc", "p2inc",
		"movestogo", "movetime", "depth", "nodes", "mate", "perft",
	}
)

func isKeyword(word string) bool {
	word = strings.ToLower(word)
	return slices.Contains(flagWords, word) || slices.Contains(numberWords, word)
}

func parseOrder(text string) order {
	var o order
	words := strings.Fields(text)
	for len(words) > 0 {
		key, count := strings.ToLower(words[0]), slices.IndexFunc(words[1:], isKeyword)
		if count < 0 {
			count = len(words) - 1
		}
		o.problem = cmp.Or(o.problem, o.set(key, words[1:1+count]))
		words = words[1+count:]
	}
	if o.perft {
		return order{perft: true, perftDepth: o.perftDepth, problem: o.problem}
	}
	// Clients send 0 for a limit that they do not use, so it counts only alone.
	if !o.limitedBesideClocks() && o.clocks[games.First].Left == 0 && o.clocks[games.Second].Left == 0 {
		for _, key := range o.zeros {
			o.setLeast(key)
		}
	}
	if o.problem != nil && !o.limited() && !o.infinite && !o.ponder {
		o.limits = quickest
	}
	return o
}

// set takes in a keyword and the words up to the next one.
func (o *order) set(key string, values []string) error {
	switch key {
	case "searchmoves":
		o.moves = append(o.moves, values...)
		return nil
	case "infinite":
		o.infinite = true
	case "ponder":
		o.ponder = true
	case "solve":
		o.solve = true
	default:
		if !isKeyword(key) {
			return fmt.Errorf("go: unknown word %.40q", key)
		}
		o.perft = o.perft || key == "perft"
		if len(values) == 0 {
			return fmt.Errorf("go %s: a number must follow", key)
		}
		if err := o.setNumber(key, values[0]); err != nil {
			return fmt.Errorf("go %s: %w", key, err)
		}
		values = values[1:]
	}
	if len(values) > 0 {
		return fmt.Errorf("go: unknown word %.40q", values[0])
	}
	return nil
}

func (o *order) setNumber(key, text string) error {
	// Some clients write times with a fraction or an exponent.
	n, err := strconv.ParseFloat(text, 64)
	if err != nil || math.IsNaN(n) {
		return fmt.Errorf("%.40q is not a number", text)
	}
	// Thirty years: far from overflow, whatever a time manager multiplies it by.
	const longest = 1e12
	span := time.Duration(min(max(n, -longest), longest) * float64(time.Millisecond))
	count := int(min(max(n, 0), math.MaxInt32))
	if n == 0 && slices.Contains([]string{"movetime", "depth", "nodes", "mate"}, key) {
		o.zeros = append(o.zeros, key)
		return nil
	}
	switch key {
	case "wtime", "p1time":
		o.clocks[games.First].Left, o.timed[games.First] = span, true
	case "btime", "p2time":
		o.clocks[games.Second].Left, o.timed[games.Second] = span, true
	case "winc", "p1inc":
		o.clocks[games.First].Increment = max(span, 0)
	case "binc", "p2inc":
		o.clocks[games.Second].Increment = max(span, 0)
	case "movetime":
		o.limits.MoveTime = cmp.Or(span, -1)
	case "movestogo":
		o.movesToGo = count
	default:
		if n < 0 {
			return fmt.Errorf("%.40s is negative", text)
		}
		return o.setCount(key, n, count)
	}
	return nil
}

// setLeast makes a limit as tight as it can be.
func (o *order) setLeast(key string) {
	if key == "movetime" {
		o.limits.MoveTime = -1
	} else {
		_ = o.setCount(key, 1, 1) // Only perft can fail.
	}
}

func (o *order) setCount(key string, n float64, count int) error {
	switch key {
	case "depth":
		o.limits.Depth = max(count, 1)
	case "nodes":
		o.limits.Nodes = int64(min(max(n, 1), 1<<62))
	case "mate":
		o.mate = max(count, 1)
	case "perft":
		o.perftDepth = count
		return perft.CheckDepth(count)
	}
	return nil
}

// clock returns the mover's clock, or nil in a game without clocks. If only
// the opponent's time is given, it stands in for the mover's. A clock at
// zero gives way to any other limit.
func (o order) clock(mover games.Player) *alphabeta.Clock {
	clock := o.clocks[mover]
	clock.MovesToGo = o.movesToGo
	switch other := mover.Other(); {
	case o.timed[mover]:
	case o.timed[other]:
		clock.Left = o.clocks[other].Left
	case o.clocks == [2]alphabeta.Clock{}:
		return nil
	}
	if clock.Left == 0 && o.limitedBesideClocks() {
		return nil
	}
	return &clock
}

func (o order) limitedBesideClocks() bool {
	return o.limits != alphabeta.Limits{} || o.mate > 0 || o.infinite
}

// limited reports whether the order sets any limit.
func (o order) limited() bool {
	return o.limits != alphabeta.Limits{} || o.mate > 0 || o.clock(games.First) != nil
}
