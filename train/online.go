package train

import (
	"context"
	"math/rand/v2"
	"time"

	"github.com/boyi-engine/boyi/alphabeta"
	"github.com/boyi-engine/boyi/eval"
	"github.com/boyi-engine/boyi/eval/nnue"
	"github.com/boyi-engine/boyi/games"
)

// Online learning is TD(λ) from games in which each move is the best at depth 1.
// They cost so little that they are learned from at once, and never stored.
const (
	onlineRate  = 0.002
	onlineBatch = 1024
	// lambda is how much of a position's target comes from the next one's.
	lambda = 0.8
	// Each position is learned about reuse times, while it is among the last replaySize.
	reuse      = 3
	replaySize = 50_000
	// A game opens with up to randomOpening random moves, and later one in
	// exploration is random, so that the network meets what it would avoid.
	randomOpening = 8
	exploration   = 30
	// haste shrinks a lead with each ply where positions can recur, or the
	// leader would see no reason to get on.
	haste = 0.995
	// teacherShare is the part of a first run that is played by the game's own
	// evaluation, if it has one.
	teacherShare = 0.02
	// After deepenAfter samples, more games of depth 1 teach little, and would undo
	// what better ones have taught. Each move then gets a search of about deepNodes,
	// and the rate is at most deepPace of the first.
	deepenAfter = 100_000_000
	deepNodes   = 60
	deepPace    = 0.35
)

// schedule places a stretch of learning within its run.
type schedule struct {
	// began is when the run would have begun, had it never been interrupted.
	began  time.Time
	length time.Duration
}

// share returns how much of the run has passed.
func (s schedule) share() float64 { return min(float64(time.Since(s.began))/float64(s.length), 1) }

// actor is one thread's self-play and learning.
type actor struct {
	*learner
	backprop  *backprop
	random    *rand.Rand
	game      games.Game
	reader    *reader
	evaluator nnue.Evaluator
	// These capabilities of game are nil if it lacks them. teacher is also nil
	// once the network plays.
	bounder  games.Bounder
	selector games.Selector
	turner   games.Turner
	teacher  games.Evaluator
	recurs   bool
	// deeper, once it has an engine, chooses moves in place of the look one ply ahead.
	deeper player

	// replay is a ring of the latest positions, of which there have been played.
	replay []sample
	played int
	// The game under way.
	moves, line []games.Move
	plies       []tdPly
}

// tdPly is what TD(λ) needs of one position.
type tdPly struct {
	mover games.Player
	// best is the value of the best move, and greedy says that it was played.
	best   float32
	greedy bool
}

func newActor(l *learner, random *rand.Rand, taught bool) *actor {
	g := l.spec.Start()
	a := &actor{learner: l, backprop: l.newBackprop(false), random: random, game: g, reader: l.newReader(g), replay: make([]sample, replaySize)}
	a.bounder, _ = g.(games.Bounder)
	a.selector, _ = g.(games.Selector)
	a.turner, _ = g.(games.Turner)
	_, a.recurs = g.(games.DrawRules)
	if taught {
		a.teacher, _ = g.(games.Evaluator)
	}
	return a
}

// deepen has the actor search each move from now on.
func (a *actor) deepen() (err error) {
	if a.deeper.engine == nil {
		// No move may go unseen, however many there are.
		a.deeper.request = selfPlayRequest(deepNodes)
		a.deeper.request.Nodes += 2 * int64(len(a.game.Moves(nil)))
		a.deeper.engine, err = alphabeta.New(alphabeta.Options{HashMB: 1})
	}
	return err
}

// run plays and learns in turn until ctx ends.
func (a *actor) run(ctx context.Context, plan schedule) {
	for ctx.Err() == nil {
		if plan.share() > teacherShare {
			a.teacher = nil
		}
		pace := 1 - plan.share()
		if a.deeper.engine != nil {
			pace = min(pace, deepPace)
		}
		a.round(ctx, pace)
	}
}

// round plays enough for a few batches, so that quantising its network costs
// little, and learns them at this part of the full rate.
func (a *actor) round(ctx context.Context, pace float64) {
	const batches = 12
	a.pull(a.backprop)
	a.deeper.request.Network = nnue.Quantise(a.inputs, a.shape.Hidden, a.backprop.weights)
	a.evaluator.Attach(a.deeper.request.Network, a.game)
	for enough := a.played + batches*onlineBatch/reuse; a.played < enough && ctx.Err() == nil; {
		a.playGame()
	}
	a.pull(a.backprop)
	for i := 0; i < batches && ctx.Err() == nil; i++ {
		a.learnBatch(onlineRate * pace)
	}
}

func (a *actor) learnBatch(rate float64) {
	held := min(a.played, replaySize)
	for range onlineBatch {
		pick := a.random.Uint64()
		a.backprop.beginRun(a.symmetries[uint64(uint32(pick))*uint64(len(a.symmetries))>>32])
		a.backprop.learn(&a.replay[pick>>32*uint64(held)>>32])
	}
	a.step(a.backprop, rate)
}

func (a *actor) mover() games.Player {
	if a.turner != nil {
		return a.turner.Turn()
	}
	return games.Player(len(a.line) & 1)
}

func (a *actor) play(m games.Move) {
	a.evaluator.Push(m)
	a.game.Play(m)
	a.line = append(a.line, m)
}

func (a *actor) undo() {
	last := len(a.line) - 1
	a.game.Undo(a.line[last])
	a.evaluator.Pop()
	a.line = a.line[:last]
}

// playGame adds one game's positions to replay.
func (a *actor) playGame() {
	opening := a.random.IntN(randomOpening + 1)
	for a.plies = a.plies[:0]; len(a.line) < longestGame && a.game.Outcome() == games.Ongoing; {
		mover := a.mover()
		a.replay[(a.played+len(a.plies))%replaySize].read(a.reader, mover, nil)
		m, score := a.bestMove(mover)
		ply := tdPly{mover, float32(eval.Expectation(score)), true}
		if len(a.line) < opening || a.random.IntN(exploration) == 0 {
			a.moves = a.game.Moves(a.moves[:0])
			m, ply.greedy = a.moves[a.random.IntN(len(a.moves))], false
		}
		a.plies = append(a.plies, ply)
		a.play(m)
	}
	for len(a.line) > 0 {
		a.undo()
	}
	// What follows a random move says nothing of the position before it.
	var next tdPly
	for i := len(a.plies) - 1; i >= 0; i-- {
		ply := a.plies[i]
		if ply.greedy && i+1 < len(a.plies) {
			if next.mover != ply.mover {
				next.best = 1 - next.best
			}
			ply.best += lambda * (next.best - ply.best)
		}
		if a.recurs {
			ply.best = 0.5 + haste*(ply.best-0.5)
		}
		a.replay[(a.played+i)%replaySize].target, next = ply.best, ply
	}
	a.played += len(a.plies)
}

// bestMove returns the best move and its score, at depth 1 or by a short search.
func (a *actor) bestMove(mover games.Player) (games.Move, games.Score) {
	if a.deeper.engine != nil {
		return a.deeper.move(context.Background(), a.game)
	}
	if a.selector != nil {
		a.moves = a.selector.Candidates(a.moves[:0])
	} else {
		a.moves = a.game.Moves(a.moves[:0])
	}
	bestMove, best := games.NoMove, -games.Won-1
	for _, m := range a.moves {
		a.play(m)
		score := a.score()
		if a.mover() != mover {
			score = -score
		}
		if a.undo(); score > best {
			bestMove, best = m, score
		}
	}
	return bestMove, best
}

// score returns the worth of the position to the side to move.
func (a *actor) score() games.Score {
	if outcome := a.game.Outcome(); outcome != games.Ongoing {
		return outcome.Score()
	}
	lo, hi := -games.Won, games.Won
	if a.bounder != nil {
		lo, hi = a.bounder.Bounds()
	}
	if a.teacher != nil {
		return min(max(a.teacher.Evaluate(), lo), hi)
	}
	return min(max(a.evaluator.Evaluate(), lo), hi)
}
