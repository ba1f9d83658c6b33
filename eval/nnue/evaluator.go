package nnue

import "github.com/boyi-engine/boyi/games"

// Evaluator scores the positions that one game passes through in a search. The
// zero value is ready for Attach. It is not safe for concurrent use.
type Evaluator struct {
	Reader
	network  *Network
	turner   games.Turner
	adjuster games.ScoreAdjuster
	// firstMover was to move at Attach, ply moves ago.
	firstMover games.Player
	ply        int

	// stack has an entry for each ply in a game that updates its features, and
	// otherwise only the first.
	stack  []accumulators
	boards [2]boardView
	// These are working memory.
	listed []uint32
	change games.FeatureChange
}

// accumulators are both players' sums at one ply. They are brought up to date
// only when a position there or beyond is evaluated.
type accumulators struct {
	sums    [2]*int16
	current [2]bool
	// changes lead here from the ply before.
	changes [2]games.FeatureChange
}

// Attach has e evaluate g with n, and reports whether n fits g's features. Until
// the next Attach, each move in g must be announced by Push, and each undo by Pop.
func (e *Evaluator) Attach(n *Network, g games.Game) bool {
	if !e.feeds(n, g) {
		e.Detach()
		return false
	}
	if e.network != n {
		if e.network == nil || e.network.shape != n.shape {
			e.stack = e.stack[:0]
		}
		e.network = n
		e.boards[0].cells, e.boards[1].cells = e.boards[0].cells[:0], e.boards[1].cells[:0]
	}
	if len(e.stack) == 0 {
		e.grow()
		e.boards[0].sums, e.boards[1].sums = e.stack[0].sums[0], e.stack[0].sums[1]
	}
	e.turner, _ = g.(games.Turner)
	e.adjuster, _ = g.(games.ScoreAdjuster)
	if e.turner == nil && e.boarder != nil {
		e.firstMover = MoverOf(g)
	}
	e.ply = 0
	e.stack[0].current = [2]bool{}
	return true
}

// Detach lets go of the game.
func (e *Evaluator) Detach() {
	e.Reader, e.turner, e.adjuster = Reader{cells: e.cells}, nil, nil
}

func (e *Evaluator) grow() {
	hidden := e.network.shape.Hidden
	sums := aligned(2 * hidden)
	e.stack = append(e.stack, accumulators{sums: [2]*int16{&sums[0], &sums[hidden]}})
}

// Push announces that m is about to be played. [games.NoMove] is a null move.
func (e *Evaluator) Push(m games.Move) {
	if e.ply++; e.updater != nil {
		e.record(m)
	}
}

func (e *Evaluator) record(m games.Move) {
	if e.ply == len(e.stack) {
		e.grow()
	}
	top := &e.stack[e.ply]
	top.current = [2]bool{}
	top.changes[0].Reset()
	top.changes[1].Reset()
	if m != games.NoMove {
		e.updater.FeatureChanges(m, &top.changes)
	}
}

// Pop announces that the last move pushed is taken back.
func (e *Evaluator) Pop() { e.ply-- }

// Evaluate returns the worth of the unfinished position to the side to move.
func (e *Evaluator) Evaluate() games.Score {
	turn := e.firstMover ^ games.Player(e.ply&1)
	if e.turner != nil {
		turn = e.turner.Turn() & 1
	}
	n, phase := e.network, e.Phase()
	output := n.layers.Output[phase*n.shape.Views*n.hidden:]
	var sum int64
	switch {
	case e.updater != nil:
		sum = int64(e.update(turn, &output[0])) + int64(e.update(turn.Other(), &output[n.hidden]))
	case e.boarder != nil:
		sum = int64(e.evaluateBoard(turn, &output[0]))
	default:
		sum = int64(e.refresh(turn, e.stack[0].sums[0], &output[0]))
	}
	score := n.score(phase, sum)
	if e.adjuster != nil {
		return e.adjuster.AdjustScore(score)
	}
	return score
}

// Orders reports whether the network has learned an order of the game's moves.
func (e *Evaluator) Orders() bool { return e.orderer != nil && e.network.ordered }

// Rank sets ranks[i] to the logit that the legal moves[i] is best, times
// [OrderScale]. It needs [Evaluator.Orders], and at least one move.
func (e *Evaluator) Rank(moves []games.Move, ranks []int32) {
	e.listed = e.orderer.MoveFeatures(moves, e.listed[:0])
	features, weights, width := e.listed, e.network.layers.Order, len(e.listed)/len(moves)
	for i := range ranks[:len(moves)] {
		var logit int32
		for _, feature := range features[:width] {
			if int(feature) < len(weights) {
				logit += int32(weights[feature])
			}
		}
		ranks[i], features = logit, features[width:]
	}
}

// refresh adds up p's sums from all features, and returns their activation by output.
func (e *Evaluator) refresh(p games.Player, sums, output *int16) int32 {
	e.change.Reset()
	e.change.Added = e.Features(p, e.change.Added)
	return e.network.advance(sums, &e.network.bias[0], &e.change, output)
}

// update is refresh from the nearest ply whose sums are current.
func (e *Evaluator) update(p games.Player, output *int16) int32 {
	p &= 1
	stack := e.stack[:e.ply+1]
	from, top := e.ply, &stack[e.ply]
	if top.current[p] {
		return e.network.advance(top.sums[p], top.sums[p], &games.FeatureChange{}, output)
	}
	for ; !stack[from].current[p]; from-- {
		if from == 0 || stack[from].changes[p].Refresh {
			top.current[p] = true
			return e.refresh(p, top.sums[p], output)
		}
	}
	base := stack[from].sums[p]
	for from++; from < len(stack)-1; from++ {
		next := &stack[from]
		e.network.advance(next.sums[p], base, &next.changes[p], nil)
		base, next.current[p] = next.sums[p], true
	}
	top.current[p] = true
	return e.network.advance(top.sums[p], base, &top.changes[p], output)
}
