package alphabeta

import (
	"math"

	"github.com/boyi-engine/boyi/eval/nnue"
	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/mcts"
)

const (
	// maxPly is the longest line that a search follows.
	maxPly = 512
	// framesBelowRoot lets a node look two plies back without a test.
	framesBelowRoot = 2
	// maxBuffered caps the moves held along one line, and so a worker's
	// memory, in games where a position can have a million.
	maxBuffered = 1 << 19
	// unlimited is a budget of work that never runs out.
	unlimited = math.MaxInt64
)

// frame is a worker's state at one ply of the current line.
type frame struct {
	moveBuffers
	// played is the move being searched from here, or NoMove for a null move.
	played games.Move
	// side flips whenever the turn changes.
	side uint8

	// The depth-limited search's part.
	line []games.Move
	// noisy says that played is.
	noisy bool
	// butterfly is played's row of butterfly history, if it is quiet.
	butterfly int
	// reduced is by how many plies played's search is shortened.
	reduced int
	// cutoffs counts those among this node and its elder siblings.
	cutoffs     int
	correctedBy [correctionTables]uint16
	eval        games.Score
	killer      games.Move
	excluded    games.Move
	extensions  int
	tried       [maxTried]games.Move

	// The solver's part.
	question
}

// worker is one thread's search of its own copy of the game.
type worker struct {
	position
	id       int
	job      *job
	table    *table
	params   *parameters
	attached bool

	frames []frame
	ply    int
	// maxHeight is the longest line that frames has room for.
	maxHeight int
	buffered  int

	// network evaluates in place of the game if usesNetwork is set.
	network     nnue.Evaluator
	usesNetwork bool
	// networkOrders is set if the network also ranks the moves of selective search.
	networkOrders bool
	// evaluatesEarly is set if the network should run while a node's table entry
	// loads, because the game cannot name keys in time to prefetch them.
	evaluatesEarly bool
	tablebase      games.Tablebase
	// selective allows pruning and reductions.
	selective bool
	history   history
	// tree is nil unless a game without an evaluation is being played.
	tree *mcts.Tree
	// learns and learnsProofs are set where history orders the moves of each
	// routine better than the game alone.
	learns, learnsProofs bool
	corrections          *corrections
	// endings and evaluations count the two kinds of leaf.
	endings, evaluations int64

	rootDepth int
	selDepth  int
	// lastBookPly is the last ply at which the book may have the position.
	lastBookPly int
	// drawsByRule counts draws that depend on the path taken.
	drawsByRule uint64
	// salt keeps apart proofs that hold only after one history of the game.
	salt, estimateSalt uint64
	// These are arguments to the game, which would escape from the stack.
	nextMove     [1]games.Move
	nextKey      [1]uint64
	nextExposure [1]uint8

	meter
	smallProofs
	teamwork
}

// attach points w at a new position, ready to count from zero.
func (w *worker) attach(p position) {
	j := w.job
	w.position, w.attached = p, true
	w.table, w.params, w.tablebase = &j.engine.table, &j.params, j.tablebase
	// Null moves can double a line.
	w.maxHeight = min(min(max(p.pliesLeft(), 0), maxPly)<<count(p.nullMover != nil)+8, maxPly)
	if size := framesBelowRoot + w.maxHeight + 2; len(w.frames) < size {
		w.frames, w.buffered = make([]frame, size), 0
	}
	w.ply, w.selDepth = framesBelowRoot, framesBelowRoot
	for i := range framesBelowRoot + 1 {
		f := &w.frames[i]
		f.played, f.eval, f.killer, f.excluded = games.NoMove, noEval, games.NoMove, games.NoMove
	}
	w.usesNetwork = j.engine.network != nil && w.network.Attach(j.engine.network, p.game)
	// Without quiescence, a depth limit asks for minimax's value at that depth.
	w.selective = p.tactical != nil || w.hasEvaluation() && !j.depthGiven
	w.networkOrders = w.selective && w.usesNetwork && w.network.Orders()
	w.evaluatesEarly = w.selective && w.usesNetwork && p.forecaster == nil && p.tactical == nil
	w.estimateSalt = ^uint64(count(w.selective)) << 32
	w.learnsProofs = p.ranker == nil || p.tactical != nil
	w.learns = w.learnsProofs || w.selective
	if !w.selective {
		w.structured = nil
	}
	if w.structured != nil && w.corrections == nil {
		w.corrections = new(corrections)
	}
	w.small.age, w.lastPly = w.table.age, w.ply+p.pliesLeft()
	w.small.expectSearch()
	if w.lastBookPly = 0; j.book != nil && (p.finite != nil || p.drawRules == nil) {
		w.lastBookPly = w.lastPly - j.book.LeastPliesLeft()
	}
	w.salt = 0
	if p.drawRules != nil {
		w.salt = hashOf(hashOf(j.engine.searches) >> 1)
	}
	w.meter = meter{interval: firstInterval}
}

// detach lets go of the game, and of buffers that an unusual one blew up.
func (w *worker) detach() {
	w.position, w.tablebase, w.attached = position{}, nil, false
	w.network.Detach()
	if w.buffered > maxBuffered/4 {
		w.frames, w.buffered = nil, 0
	}
}

func (w *worker) forget() {
	w.history.clear()
	if w.tree != nil {
		w.tree.Clear()
	}
	w.corrections.clear()
	w.forgetSmallProofs()
}

// height is the distance from the root.
func (w *worker) height() int { return w.ply - framesBelowRoot }

func (w *worker) hasEvaluation() bool { return w.usesNetwork || w.evaluator != nil }

func (w *worker) evaluate() games.Score {
	w.evaluations++
	var score games.Score
	if w.usesNetwork {
		score = w.network.Evaluate()
	} else if w.evaluator != nil {
		score = w.evaluator.Evaluate()
	}
	return clamp(score, -games.MaxEval, games.MaxEval)
}

// keyAfter returns the key of the position after the legal move m.
func (w *worker) keyAfter(m games.Move) uint64 {
	if w.forecaster == nil {
		w.game.Play(m)
		defer w.game.Undo(m)
		return w.game.Key()
	}
	w.nextMove[0] = m
	w.forecaster.KeysAfter(w.nextMove[:], w.nextKey[:])
	return w.nextKey[0]
}

// prefetch starts loading the estimate of the position after m.
func (w *worker) prefetch(m games.Move) {
	if w.forecaster != nil {
		w.table.prefetchOne(w.estimateHash(w.keyAfter(m)))
	}
}

// prefetchAll is prefetch for each of moves, with hashes as working memory.
func (w *worker) prefetchAll(moves []games.Move, hashes []uint64) {
	if w.forecaster == nil {
		return
	}
	w.forecaster.KeysAfter(moves, hashes)
	for i, key := range hashes {
		hashes[i] = w.estimateHash(key)
	}
	w.table.prefetch(hashes)
}

// descend is play on a line whose positions are evaluated.
func (w *worker) descend(m games.Move, noisy bool) (again bool) {
	f := &w.frames[w.ply]
	if f.noisy = noisy; !noisy {
		f.butterfly = w.butterflyRow(m)
	}
	w.network.Push(m)
	return w.play(m)
}

// ascend takes back descend.
func (w *worker) ascend(m games.Move) {
	w.undo(m)
	w.network.Pop()
}

// play makes m and reports whether the same side moves again.
func (w *worker) play(m games.Move) (again bool) {
	f := &w.frames[w.ply]
	f.played = m
	w.ply++
	side := f.side
	if w.turner == nil {
		w.game.Play(m)
	} else {
		mover := w.turner.Turn()
		w.game.Play(m)
		again = w.turner.Turn() == mover
	}
	if !again {
		side ^= 1
	}
	w.frames[w.ply].side = side
	return again
}

func (w *worker) undo(m games.Move) {
	w.ply--
	w.game.Undo(m)
}
