package train

import (
	"cmp"
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"sync"
	"time"

	"github.com/boyi-engine/boyi/alphabeta"
	"github.com/boyi-engine/boyi/eval/nnue"
	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/internal/playkit/adjudicate"
	"github.com/boyi-engine/boyi/internal/store/journal"
)

const (
	// DefaultNodes is cheap, since more games teach more than better ones.
	DefaultNodes = 300
	// One game in otherStarts begins at one of the Spec's Starts, and one in
	// playedOut is not resigned, so that won endings are met too.
	otherStarts = 8
	playedOut   = 8
	// A random move is tried only at a score within evenEnough.
	evenEnough = 400
	// Games are written in blocks of blockGames, or after blockTime.
	blockGames = 128
	blockTime  = 10 * time.Second
)

// SelfPlay describes games in which each move is searched.
type SelfPlay struct {
	Spec games.Spec
	// Network evaluates for both sides. Nil means the game's own evaluation.
	Network *nnue.Network
	// Nodes is the effort after which a move's search starts no new iteration.
	// 0 means DefaultNodes.
	Nodes int64
	// Exploration is the share of moves that are random, so that the network also
	// learns what follows the mistakes which a search must see through.
	Exploration float64
	// Games is the number that the file should hold in the end. 0 means no limit.
	Games int
	// Threads is the number of games played at once. 0 means all cores.
	Threads int
	// Seed picks the openings. 0 picks fresh ones, so that shards never repeat each other.
	Seed uint64
	// Progress, unless nil, is told how many games the file holds. Calls do not overlap.
	Progress func(games int)
}

// Play adds games to the file at path, which it creates or resumes, until there
// are enough or ctx ends. Neither is an error. It returns how many the file holds.
func Play(ctx context.Context, path string, job SelfPlay) (held int, err error) {
	if job.Nodes < 0 || job.Games < 0 || job.Threads < 0 || !(job.Exploration >= 0 && job.Exploration <= 1) {
		return 0, errors.New("self-play takes no negative numbers, and an exploration from 0 to 1")
	}
	if job.Spec.Start().Outcome() != games.Ongoing {
		return 0, games.ErrGameOver
	}
	f := &gameSink{SelfPlay: job}
	f.file, err = journal.Open(path, gamesFormat(), gamesHeader{job.Spec.Name}, func(b block) error {
		f.held += b.Games
		return nil
	})
	if err != nil {
		return 0, err
	}
	f.begun, f.written = f.held, time.Now()
	if job.Seed != 0 {
		job.Seed += uint64(f.held) << 32 // A resumed file gets new games.
	}
	err = together(ctx, job.Threads, newRandom(job.Seed), func(ctx context.Context, _ int, random *rand.Rand) error {
		return f.work(ctx, random)
	})
	err = errors.Join(err, f.flush(), f.file.Close())
	return f.held, err
}

// gameSink gathers the threads' games into blocks.
type gameSink struct {
	SelfPlay

	mu          sync.Mutex
	file        *journal.Writer
	waiting     []record
	begun, held int
	written     time.Time
}

func (f *gameSink) work(ctx context.Context, random *rand.Rand) error {
	engine, err := alphabeta.New(alphabeta.Options{HashMB: 16})
	if err != nil {
		return err
	}
	defer engine.Close()
	var starts []string
	if f.Spec.Starts != nil {
		starts = f.Spec.Starts()
	}
	self := player{engine, selfPlayRequest(cmp.Or(f.Nodes, DefaultNodes))}
	self.request.Network = f.Network
	for f.claim() {
		var r record
		if len(starts) > 0 && random.IntN(otherStarts) == 0 {
			r.Start = starts[random.IntN(len(starts))]
		}
		g, err := startOf(f.Spec, r.Start)
		if err != nil {
			return err
		}
		opening := randomLine(g, random)
		r.Opening = games.FormatLine(games.Setup{Game: g, Moves: opening}.Origin(), opening, games.Plain)
		rules := selfPlayRules()
		if random.IntN(playedOut) == 0 {
			rules.ResignMoves = 0
		}
		r.Points = playOut(ctx, g, len(opening), [2]player{self, self}, rules, func(m games.Move, score games.Score) games.Move {
			if random.Float64() < f.Exploration && max(score, -score) < evenEnough {
				moves := rankedMoves(g, nil)
				m, r.Strays = moves[random.IntN(len(moves))], append(r.Strays, len(r.Moves))
			}
			r.Moves, r.Scores = append(r.Moves, games.FormatMove(g, m, games.Plain)), append(r.Scores, score)
			return m
		})
		if ctx.Err() != nil {
			break
		}
		if err := f.keep(r); err != nil {
			return err
		}
	}
	return nil
}

// randomLine plays an opening that no other game is likely to have. It is the
// shorter, the more moves there are to choose from.
func randomLine(g games.Game, random *rand.Rand) (line []games.Move) {
	const leastVariety, moreVariety = 24, 20
	bits, plies := leastVariety+moreVariety*random.Float64(), randomOpening+random.IntN(2)
	for bits > 0 && len(line) < plies {
		moves := games.LikelyMoves(g, nil)
		m := moves[random.IntN(len(moves))]
		if g.Play(m); g.Outcome() != games.Ongoing {
			g.Undo(m)
			break
		}
		line, bits = append(line, m), bits-math.Log2(float64(len(moves)))
	}
	return line
}

// selfPlayRequest ends on a whole iteration, unless that takes far more than nodes.
func selfPlayRequest(nodes int64) alphabeta.Request {
	return alphabeta.Request{Limits: alphabeta.Limits{Nodes: 4 * nodes}, EnoughNodes: nodes}
}

// selfPlayRules cut short games whose result is plain, since the rest would teach little.
func selfPlayRules() adjudicate.Rules {
	return adjudicate.Rules{ResignScore: 700, ResignMoves: 2, DrawScore: 8, DrawMoves: 6, DrawAfter: 35, MaxMoves: longestGame / 2}
}

// claim reports whether another game is wanted.
func (f *gameSink) claim() bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.begun++
	return f.Games == 0 || f.begun <= f.Games
}

func (f *gameSink) keep(r record) error {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.waiting = append(f.waiting, r); len(f.waiting) < blockGames && time.Since(f.written) < blockTime {
		return nil
	}
	return f.flush()
}

func (f *gameSink) flush() error {
	if len(f.waiting) > 0 {
		if err := f.file.Append(pack(f.waiting)); err != nil {
			return err
		}
	}
	f.held += len(f.waiting)
	if f.waiting, f.written = f.waiting[:0], time.Now(); f.Progress != nil {
		f.Progress(f.held)
	}
	return nil
}

// player is one side of a game.
type player struct {
	engine  *alphabeta.Engine
	request alphabeta.Request
}

func (p player) move(ctx context.Context, g games.Game) (games.Move, games.Score) {
	p.request.FirstMoveOnly, p.request.NoBook = true, true
	result := p.engine.Search(ctx, g, p.request)
	return result.Best(), result.Lines[0].Score
}

// playOut plays g to its end, from plies moves after its start, and returns the
// first player's points. It passes visit each move before it is made, with its
// score for the first player, and plays what that returns. The result means nothing if ctx has ended.
func playOut(ctx context.Context, g games.Game, plies int, players [2]player, rules adjudicate.Rules, visit func(games.Move, games.Score) games.Move) float64 {
	judge := adjudicate.Judge{Rules: rules}
	if _, recurs := g.(games.DrawRules); !recurs {
		judge.DrawMoves = 0 // Here an even score need not mean a draw.
	}
	for _, p := range players {
		p.engine.Clear()
	}
	for ; ctx.Err() == nil; plies++ {
		turn := games.TurnOf(g, plies)
		forFirst := games.Score(1 - 2*int(turn))
		if outcome := g.Outcome(); outcome != games.Ongoing {
			return points(outcome.Score() * forFirst)
		}
		if verdict, _ := judge.Verdict(); verdict != games.Ongoing {
			return points(verdict.Score())
		}
		m, score := players[turn].move(ctx, g)
		judge.Note(turn, int(score))
		g.Play(visit(m, score*forFirst))
	}
	return 0
}

// points returns 0, 0.5 or 1 by the sign of score.
func points(score games.Score) float64 { return float64(min(max(score, -1), 1)+1) / 2 }
