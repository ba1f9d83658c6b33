package minimax

import (
	"context"

	"github.com/boyi-engine/boyi/games"
)

type search struct {
	Options
	ctx       context.Context
	stop      context.CancelFunc
	game      games.Game
	evaluator games.Evaluator
	maxPlayer games.Player
	prune     bool

	pending []games.Move   // The moves of every node on the current line.
	lines   [][]games.Move // The best line from the current node at each ply.
	result  Result
	err     error
}

// branch is a move and the symmetric moves that it stands for.
type branch struct {
	move   games.Move
	merged []games.Move
}

// visit returns the value to MAX of the position, which from has just led to.
func (s *search) visit(ply int, from branch, alpha, beta games.Score) games.Score {
	s.result.Nodes++
	if ply == len(s.lines) {
		s.lines = append(s.lines, nil)
	}
	s.lines[ply] = s.lines[ply][:0]

	node := Event{Ply: ply, Max: games.TurnOf(s.game, ply) == s.maxPlayer, Move: from.move, Alpha: alpha, Beta: beta}
	node.Value = Infinity
	if node.Max {
		node.Value = -Infinity
	}
	s.emit(Enter, &node, from.merged)

	if outcome := s.game.Outcome(); outcome != games.Ongoing || ply == s.Depth && ply > 0 {
		s.result.Leaves++
		node.Value = s.staticValue(outcome, ply, node.Max)
		s.emit(Leaf, &node, nil)
	} else {
		s.expand(&node)
	}

	node.Move = Result{Line: s.lines[ply]}.Best()
	s.emit(Leave, &node, nil)
	return node.Value
}

func (s *search) staticValue(outcome games.Outcome, ply int, isMax bool) games.Score {
	var value games.Score
	switch {
	case outcome == games.Win:
		value = games.WinIn(ply)
	case outcome == games.Loss:
		value = games.LossIn(ply)
	case outcome == games.Ongoing && s.evaluator != nil:
		value = s.evaluator.Evaluate()
	}
	if isMax {
		return value
	}
	return -value
}

// expand searches the node's children, and leaves the best value in node.
func (s *search) expand(node *Event) {
	base := len(s.pending)
	s.pending = s.game.Moves(s.pending)
	defer func() { s.pending = s.pending[:base] }()
	if node.Ply >= MaxPlies || len(s.pending) > MaxPendingMoves {
		s.err = ErrTooLarge
		return
	}
	moves := s.pending[base:]
	var merged map[games.Move][]games.Move
	if s.MergeSymmetric {
		moves, merged = s.mergeSymmetric(moves)
	}

	for i, m := range moves {
		if s.err = s.ctx.Err(); s.err != nil {
			return
		}
		s.game.Play(m)
		node.Move, node.Child = m, s.visit(node.Ply+1, branch{m, merged[m]}, node.Alpha, node.Beta)
		s.game.Undo(m)
		if s.err != nil {
			return
		}
		s.backUp(node)
		if rest := moves[i+1:]; node.Alpha >= node.Beta && len(rest) > 0 {
			s.cut(node, rest)
			return
		}
	}
}

func (s *search) backUp(node *Event) {
	if node.Max && node.Child > node.Value || !node.Max && node.Child < node.Value {
		node.Value = node.Child
		s.lines[node.Ply] = append(append(s.lines[node.Ply][:0], node.Move), s.lines[node.Ply+1]...)
	}
	switch {
	case s.prune && node.Max:
		node.Alpha = max(node.Alpha, node.Value)
	case s.prune:
		node.Beta = min(node.Beta, node.Value)
	}
	s.emit(BackUp, node, nil)
}

func (s *search) cut(node *Event, skipped []games.Move) {
	s.result.Cuts++
	if node.Max {
		s.emit(BetaCut, node, skipped)
	} else {
		s.emit(AlphaCut, node, skipped)
	}
}

// mergeSymmetric keeps the first of the moves that lead to the same position,
// and maps it to the others.
func (s *search) mergeSymmetric(moves []games.Move) ([]games.Move, map[games.Move][]games.Move) {
	// A key speaks for whoever moves, so it is not enough after extra turns.
	type position struct {
		key  uint64
		turn games.Player
	}
	firsts := map[position]games.Move{}
	merged := map[games.Move][]games.Move{}
	kept := moves[:0]
	for _, m := range moves {
		if s.ctx.Err() != nil {
			return moves, nil // The caller stops before its first move.
		}
		s.game.Play(m)
		reached := position{s.game.Key(), games.TurnOf(s.game, 0)}
		s.game.Undo(m)
		if first, seen := firsts[reached]; seen {
			merged[first] = append(merged[first], m)
		} else {
			firsts[reached] = m
			kept = append(kept, m)
		}
	}
	return kept, merged
}

func (s *search) emit(kind EventKind, node *Event, moves []games.Move) {
	if s.Listen != nil {
		event := *node
		event.Kind, event.Moves = kind, moves
		if !s.Listen(event) {
			s.stop()
			s.Listen = nil
		}
	}
}
