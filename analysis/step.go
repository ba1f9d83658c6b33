package analysis

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/boyi-engine/boyi/alphabeta"
	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/internal/format/pgn"
	"github.com/boyi-engine/boyi/internal/format/positions"
)

// Where no limit is given, a move that loses doubtfulLoss but is no mistake is
// searched again with secondLook times the nodes: a search often sees that a move
// is worse before it sees by how much. So is one that drops doubtfulDrop in a
// position too lopsided for that to be a loss, since it may allow a forced mate.
const (
	doubtfulLoss = 2.5
	doubtfulDrop = 150
	secondLook   = 4
)

func (s *Step) doubtful() bool {
	if s.Played == nil || s.Judgement() >= Mistake {
		return false
	}
	best := s.Lines[0].Score
	return s.Loss() >= doubtfulLoss || best-s.Played.Score >= doubtfulDrop && best >= -hopeless && s.Played.Score <= hopeless
}

// positionText describes a position of a record, by its moves if the game cannot
// write positions.
func positionText(record *pgn.Game, setup games.Setup) string {
	if text := games.FormatPosition(setup.Game, games.Plain); text != "" {
		return text
	}
	moves := games.FormatLine(setup.Origin(), setup.Moves, games.Plain)
	return positions.WithMoves(cmp.Or(record.Tag("FEN"), "startpos"), strings.Join(moves, " "))
}

// step analyses the position before a record's move number ply. The record has
// been played through once, so none of its moves can fail.
func (w *worker) step(ctx context.Context, t *task, ply int) (Step, error) {
	record := t.entry.Record
	if w.record != record {
		w.record, w.ply = record, 0
		w.setup, _ = t.rules.Setup(record.Tag("FEN"))
	}
	for ; w.ply < ply; w.ply++ {
		w.setup, _ = record.Moves[w.ply].Play(t.rules.Spec, w.setup)
	}
	first, err := w.weigh(ctx, t, ply, w.request)
	if err != nil || w.options.limited() || !first.doubtful() {
		return first, err
	}
	request := w.request
	request.Nodes *= secondLook
	second, err := w.weigh(ctx, t, ply, request)
	second.Nodes, second.Elapsed = second.Nodes+first.Nodes, second.Elapsed+first.Elapsed
	return second, err
}

// weigh values the best move and the move played, where the worker stands.
func (w *worker) weigh(ctx context.Context, t *task, ply int, request alphabeta.Request) (Step, error) {
	record := t.entry.Record
	g, at := w.setup.Game, place{t.rules, w.setup, record.Tag("FEN")}
	s := Step{Ply: record.FirstPly + ply, Mover: w.setup.Turn()}
	found, err := w.best(ctx, at, request)
	if s.Result = newResult(positionText(record, w.setup), g, found, w.format.style); err != nil || ply == len(record.Moves) {
		return s, err
	}
	s.Move = record.Moves[ply].Text
	played, notAMove := record.Moves[ply].Parse(g)
	if notAMove != nil {
		return s, nil //nolint:nilerr // A null move has no value.
	}
	if i := slices.IndexFunc(s.Lines, func(l Line) bool { return len(l.Moves) > 0 && l.Moves[0] == played }); i >= 0 {
		s.setPlayed(s.Lines[i])
		return s, nil
	}
	// Valuing the move no deeper than the best keeps the two horizons alike.
	if !w.options.Solve && s.Lines[0].Proved == games.Ongoing {
		request.Depth = min(max(s.Depth, 1), alphabeta.MaxDepth)
	}
	if found, err = w.value(ctx, at, request, played); err != nil {
		return s, err
	}
	s.Nodes, s.Elapsed = s.Nodes+found.Nodes, s.Elapsed+found.Elapsed
	s.setPlayed(newResult("", g, found, w.format.style).Lines[0])
	return s, nil
}
