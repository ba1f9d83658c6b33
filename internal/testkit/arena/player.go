package arena

import (
	"context"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
	"time"

	"github.com/boyi-engine/boyi/alphabeta"
	"github.com/boyi-engine/boyi/eval/nnue"
	"github.com/boyi-engine/boyi/games"
)

// chooser is a search that picks moves.
type chooser interface {
	newGame()
	// choose returns a move, and the positions that it visited.
	choose(g games.Game, limits alphabeta.Limits) (games.Move, int64)
}

// boyi is [alphabeta.Engine.Search].
type boyi struct {
	ctx     context.Context
	engine  *alphabeta.Engine
	request alphabeta.Request
}

func (b *boyi) newGame() {
	b.engine.Clear()
	b.request.Skill.Seed++
}

func (b *boyi) choose(g games.Game, limits alphabeta.Limits) (games.Move, int64) {
	b.request.Limits = limits
	result := b.engine.Search(b.ctx, g, b.request)
	return result.Best(), result.Nodes
}

// firstRate is a guess at the positions visited in a second, until one is measured.
const firstRate = 5e6

// player is one side of a match.
type player struct {
	chooser
	start func() games.Game
	// factor scales the limits.
	factor float64
	// rates holds the positions visited in a second of processor time, by ply.
	rates []float64
	spent time.Duration
	moves int
}

// newPlayer reads words such as "uct,times=10", each of which is a flag.
func newPlayer(ctx context.Context, text string, spec games.Spec, views Views, seed uint64) (*player, error) {
	p, skill := &player{start: spec.Start, rates: []float64{firstRate}}, &alphabeta.Skill{Seed: seed << 32}
	words := flag.NewFlagSet("a player", flag.ContinueOnError)
	words.Bool("boyi", true, "Boyi's Search")
	plain := words.Bool("uct", false, "plain UCT")
	exploration := words.Float64("c", math.Sqrt2, "UCT's exploration constant")
	words.Float64Var(&p.factor, "times", 1, "a factor on the time or nodes")
	words.IntVar(&skill.Level, "level", alphabeta.MaxSkill, "the skill level")
	words.IntVar(&skill.Elo, "elo", 0, "the skill, as a rating")
	threads := words.Int("threads", 1, "threads, which need -wall")
	var network *nnue.Network
	words.Func("net", "a network's file", func(path string) (err error) {
		network, err = nnue.Load(path, spec)
		return err
	})
	words.BoolFunc("bare", "the game's rules alone", func(string) error {
		p.start = func() games.Game { return Bare(spec.Start()) }
		return nil
	})
	parameters := map[string]int{}
	for _, parameter := range alphabeta.Parameters(spec.Start()) {
		words.Func(parameter.Name, "a search parameter", func(value string) (err error) {
			parameters[parameter.Name], err = strconv.Atoi(value)
			return err
		})
	}
	for name, start := range views {
		words.BoolFunc(name, "another form of the game", func(string) error { p.start = start; return nil })
	}
	if err := words.Parse(strings.Fields("-" + strings.ReplaceAll(text, ",", " -"))); err != nil {
		return nil, fmt.Errorf("player %q: %w", text, err)
	}
	if *plain {
		p.chooser = &uct{exploration: *exploration, random: rand.New(rand.NewPCG(seed, 1))}
		return p, nil
	}
	engine, err := alphabeta.New(alphabeta.Options{HashMB: 16, Threads: *threads})
	if err != nil {
		return nil, err
	}
	engine.Warm(ctx)
	p.chooser = &boyi{ctx, engine, alphabeta.Request{Skill: skill, Network: network, Parameters: parameters, FirstMoveOnly: true}}
	return p, nil
}

// move returns the player's choice at a ply of the game.
//
// On a busy machine a short move can lose all its wall time to other programs.
// So processor time is turned into nodes, at the rate last seen at this ply.
func (p *player) move(g games.Game, ply int, s *Settings) games.Move {
	for len(p.rates) <= ply {
		p.rates = append(p.rates, p.rates[max(len(p.rates)-2, 0)])
	}
	limits := alphabeta.Limits{Depth: s.Depth}
	switch allowed := time.Duration(p.factor * float64(s.Time)); {
	case s.Depth > 0:
	case s.Nodes > 0:
		limits.Nodes = int64(p.factor * float64(s.Nodes))
	case s.Wall:
		limits.MoveTime = allowed
	default:
		limits.Nodes = 1 + int64(p.rates[ply]*allowed.Seconds())
	}
	before := ThreadTime()
	m, nodes := p.choose(g, limits)
	spent := ThreadTime() - before
	if 2*nodes > limits.Nodes && spent > 0 {
		p.rates[ply] = 2 / (1/p.rates[ply] + spent.Seconds()/float64(nodes))
	}
	p.spent += spent
	p.moves++
	return m
}

// Bare hides all of g but its rules: the six methods, whose turn it is, and draws by rule.
func Bare(g games.Game) games.Game {
	turner, turns := g.(games.Turner)
	rules, draws := g.(games.DrawRules)
	switch {
	case turns && draws:
		return struct {
			bare
			games.Turner
			games.DrawRules
		}{bare{g}, turner, rules}
	case turns:
		return struct {
			bare
			games.Turner
		}{bare{g}, turner}
	case draws:
		return struct {
			bare
			games.DrawRules
		}{bare{g}, rules}
	default:
		return bare{g}
	}
}

type bare struct{ games.Game }

func (b bare) Clone() games.Game { return Bare(b.Game.Clone()) }
