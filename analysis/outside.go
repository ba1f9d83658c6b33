package analysis

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/rs/zerolog"

	"github.com/boyi-engine/boyi/alphabeta"
	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/internal/format/positions"
	"github.com/boyi-engine/boyi/match"
	"github.com/boyi-engine/boyi/protocol/client"
)

const (
	// maxSilence is how long past its move time an engine may print nothing.
	maxSilence = 10 * time.Minute
	// maxSearchTime only stands in for no limit.
	maxSearchTime = 2 * maxMoveTimeMS * time.Millisecond
)

// Engine is another program that does the searching. Each job runs its own copy.
// What it reports never counts as proved.
type Engine struct {
	// Player says how to start it. Its limits serve if the Request has none.
	match.Player
	// Self is the program that the command "self" stands for.
	Self string
	// Log receives its conversation at debug level.
	Log zerolog.Logger
}

func (e *Engine) name() string {
	return cmp.Or(e.Name, strings.TrimSuffix(filepath.Base(e.Command), ".exe"))
}

// adoptEngine makes o.Engine a copy that has o's threads and hash.
func (o *Options) adoptEngine() error {
	e := *o.Engine
	switch o.Engine = &e; {
	case e.Command == "":
		return errors.New("the engine has no cmd")
	case o.Solve || o.NoBook || o.BookFile+o.EvalFile+o.Tables != "":
		return errors.New("solving, books, networks and tables are for the built-in search: give another engine its own, as option.NAME=VALUE")
	case e.Limits.Clock != match.TimeControl{}:
		return errors.New("an analysis has no clock: give the engine depth, nodes or movetime")
	case !o.limited():
		o.Depth, o.Nodes, o.MoveTime = e.Limits.Depth, e.Limits.Nodes, e.Limits.MoveTime
	}
	// The player's own options come later, and so prevail.
	if o.Threads > 1 {
		e.Options = slices.Concat([]client.Setting{{Name: "Threads", Value: strconv.Itoa(o.Threads)}}, e.Options)
	}
	if o.HashMB > 0 {
		e.Options = slices.Concat([]client.Setting{{Name: "Hash", Value: strconv.Itoa(o.HashMB)}}, e.Options)
	}
	return nil
}

// startError ends a run, since every entry would fail alike.
type startError struct{ error }

func (e startError) Unwrap() error { return e.error }

// outside drives an [Engine]. It starts the program anew after a fault, and
// where the game changes.
type outside struct {
	options *Options
	// running is nil, or plays game as style writes it.
	running  *client.Engine
	game     string
	chess960 bool
	style    games.Style
}

func (o *outside) close() {
	if o.running != nil {
		o.running.Close()
		o.running = nil
	}
}

func (o *outside) start(ctx context.Context, at place) (err error) {
	chess960 := games.NeededStyle(at.Origin()) == games.Chess960
	if o.running != nil && o.game == at.rules.Name && o.chess960 == chess960 {
		return nil
	}
	o.close()
	e := o.options.Engine
	player := e.Player
	if player.Name, o.game, o.chess960 = e.name(), at.rules.Name, chess960; chess960 {
		player.Options = append(slices.Clip(player.Options), client.Setting{Name: "UCI_Chess960", Value: "true"})
	}
	o.running, o.style, err = match.Launch(ctx, player, match.Config{Spec: at.rules.Spec, Self: e.Self, Log: e.Log})
	if err != nil || o.options.MultiPV == 1 {
		return err
	}
	offer, offered := o.running.Option("MultiPV")
	if !offered {
		return fmt.Errorf("engine %q offers no option MultiPV", player.Name)
	}
	most, _ := strconv.Atoi(offer.Max)
	return o.running.Set(client.Setting{Name: offer.Name, Value: strconv.Itoa(min(o.options.MultiPV, cmp.Or(most, maxListedMoves)))})
}

func (o *outside) best(ctx context.Context, at place, request alphabeta.Request) (alphabeta.Result, error) {
	if len(at.Game.Moves(nil)) == 0 {
		return finished(at.Game.Outcome()), nil
	}
	if err := o.start(ctx, at); err != nil {
		return alphabeta.Result{}, startError{err}
	}
	if err := o.running.NewGame(); err != nil {
		return alphabeta.Result{}, o.fault(err)
	}
	return o.search(at, request)
}

// value searches the position after the move, since not every engine can be held to one.
func (o *outside) value(_ context.Context, at place, request alphabeta.Request, m games.Move) (found alphabeta.Result, err error) {
	mover := at.Turn()
	at.Game.Play(m)
	defer at.Game.Undo(m)
	at.Moves = append(slices.Clip(at.Moves), m)
	if request.Depth > 1 {
		request.Depth--
	}
	if outcome := at.Game.Outcome(); outcome != games.Ongoing {
		found = finished(outcome)
	} else if found, err = o.search(at, request); err != nil {
		return found, err
	}
	line := Line{Line: found.Lines[0]}
	if at.Turn() != mover {
		line = line.negated()
	}
	line.Moves = slices.Concat([]games.Move{m}, line.Moves)
	line.Score, line.AtLeast, line.AtMost = line.Score.Earlier(), -games.Won, games.Won
	if line.Exact {
		line.AtLeast, line.AtMost = line.Score, line.Score
	}
	if line.HasMate && line.Score > 0 {
		line.Mate++
	} else if line.HasMate {
		line.Mate = min(line.Mate, -1)
	}
	found.Lines = []alphabeta.Line{line.Line}
	return found, nil
}

func finished(outcome games.Outcome) alphabeta.Result {
	score := outcome.Score()
	return alphabeta.Result{Lines: []alphabeta.Line{{Score: score, AtLeast: score, AtMost: score, Proved: outcome, Exact: true, HasMate: outcome != games.Draw}}}
}

func (o *outside) fault(err error) error {
	o.close()
	return fmt.Errorf("engine %q: %w", o.options.Engine.name(), err)
}

func (o *outside) search(at place, request alphabeta.Request) (alphabeta.Result, error) {
	answer, err := o.running.Search(o.positionText(at), client.Limits{
		Depth: request.Depth, Nodes: request.Nodes, MoveTime: request.MoveTime, Lines: true,
		Timeout: maxSearchTime, Silence: request.MoveTime + maxSilence,
	})
	if err = cmp.Or(err, answer.Refusal); err != nil {
		return alphabeta.Result{}, o.fault(err)
	}
	best, err := games.ParseMove(at.Game, answer.Move)
	if err != nil {
		return alphabeta.Result{}, o.fault(err)
	} else if !answer.Score.Known {
		return alphabeta.Result{}, o.fault(errors.New("it gave no score"))
	}
	var lines []alphabeta.Line
	for _, reported := range answer.Lines {
		line := lineOf(reported.Score, legalStart(at.Game, reported.Moves))
		if len(line.Moves) > 0 && reported.Score.Known && indexOfMove(lines, line.Moves[0]) < 0 {
			lines = append(lines, line)
		}
	}
	// An engine that is stopped may play a move which no finished line starts with.
	first := lineOf(answer.Score, []games.Move{best})
	if i := indexOfMove(lines, best); i >= 0 {
		first = lines[i]
		lines = slices.Delete(lines, i, i+1)
	}
	lines = slices.Insert(lines, 0, first)
	return alphabeta.Result{Lines: lines[:min(len(lines), request.MultiPV)], Depth: answer.Depth, Nodes: answer.Nodes, Elapsed: answer.Elapsed}, nil
}

// positionText includes the moves, from which an engine knows of repetitions.
func (o *outside) positionText(at place) string {
	origin, start := at.Origin(), "startpos"
	if text := at.rules.OriginText(at.Setup, at.text); text != "" {
		start = "fen " + cmp.Or(games.FormatPosition(origin, o.style), text)
	}
	return positions.WithMoves(start, strings.Join(games.FormatLine(origin, at.Moves, o.style), " "))
}

func indexOfMove(lines []alphabeta.Line, m games.Move) int {
	return slices.IndexFunc(lines, func(l alphabeta.Line) bool { return l.Moves[0] == m })
}

// legalStart returns the moves of a line up to the first that cannot be played.
func legalStart(g games.Game, names []string) (moves []games.Move) {
	for _, name := range names {
		m, err := games.ParseMove(g, name)
		if err != nil {
			break
		}
		g.Play(m)
		moves = append(moves, m)
	}
	games.TakeBack(g, moves)
	return moves
}

func lineOf(score client.Score, moves []games.Move) alphabeta.Line {
	line := alphabeta.Line{Moves: moves, AtLeast: -games.Won, AtMost: games.Won, HasMate: score.Mate}
	switch n := int(score.Value); {
	case !score.Mate:
		line.Score = games.Score(min(max(n, -int(games.Winning)), int(games.Winning)))
	case n > 0:
		line.Mate, line.Score = n, games.WinIn(2*min(n, int(games.Won))-1)
	default:
		line.Mate = min(n, -1)
		line.Score = games.LossIn(2 * min(-line.Mate, int(games.Won)))
	}
	return line
}
