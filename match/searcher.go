package match

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/boyi-engine/boyi/alphabeta"
	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/protocol/client"
)

// handOver is what a Searcher is asked to keep back from its time.
const handOver = 10 * time.Millisecond

// Searcher is a player in this process, such as an [alphabeta.Engine] or a [Bot].
// One goroutine uses it at a time. These methods are called too, if it has them:
//
//	Clear()                        before each game
//	Set(name, value string) error  for each of Player.Options
//	Close()                        when it is no longer needed
//
// Its faults are a program's: a panic is a crash, and a search that outlasts its
// time is left behind.
type Searcher interface {
	// Search returns the move to play in g, which it may change. It must
	// return soon after ctx ends.
	Search(ctx context.Context, g games.Game, request alphabeta.Request) alphabeta.Result
}

// Bot is a [Searcher] that only picks a move, and heeds no limit.
type Bot func(ctx context.Context, g games.Game) games.Move

// Search returns b's move, without a score.
func (b Bot) Search(ctx context.Context, g games.Game, _ alphabeta.Request) alphabeta.Result {
	return alphabeta.Result{Lines: []alphabeta.Line{{Moves: []games.Move{b(ctx, g)}}}}
}

// guest runs a Searcher as a contestant.
type guest struct {
	ctx      context.Context
	searcher Searcher
	timeout  time.Duration
	// running, unless nil, is closed when a call that was given up has returned.
	running chan struct{}
}

// call runs work on another goroutine, which is the only way to give it up.
func (g *guest) call(limit time.Duration, work func(ctx context.Context)) error {
	ctx, cancel := context.WithTimeout(g.ctx, limit)
	defer cancel()
	var panicked any
	done := make(chan struct{})
	go func() {
		defer close(done)
		defer func() { panicked = recover() }()
		work(ctx)
	}()
	select {
	case <-done:
	case <-ctx.Done():
	}
	switch {
	case ctx.Err() != nil:
		g.running = done
		return cmp.Or(g.ctx.Err(), fmt.Errorf("%w in %v", client.ErrTimeout, limit))
	case panicked != nil:
		return fmt.Errorf("%w with the panic %.200q", client.ErrExited, fmt.Sprint(panicked))
	}
	return nil
}

func (g *guest) NewGame() error {
	if s, ok := g.searcher.(interface{ Clear() }); ok {
		return g.call(g.timeout, func(context.Context) { s.Clear() })
	}
	return nil
}

func (g *guest) Set(settings ...client.Setting) error {
	for _, setting := range settings {
		s, ok := g.searcher.(interface {
			Set(name, value string) error
		})
		if !ok {
			return errors.New("it has options, and no Set method")
		}
		if err := s.Set(setting.Name, setting.Value); err != nil {
			return fmt.Errorf("option %s: %w", setting.Name, err)
		}
	}
	return nil
}

func (*guest) Option(string) (client.Option, bool) { return client.Option{}, false }

func (g *guest) Close() {
	s, ok := g.searcher.(interface{ Close() })
	switch {
	case ok && g.running == nil:
		s.Close()
	case ok:
		go func() {
			<-g.running
			s.Close()
		}()
	}
}

func (g *guest) search(game games.Game, side games.Player, limits client.Limits) (client.Answer, error) {
	request := alphabeta.Request{
		Limits:   alphabeta.Limits{Depth: limits.Depth, Nodes: limits.Nodes, MoveTime: limits.MoveTime},
		Overhead: handOver, FirstMoveOnly: true,
	}
	if clock := limits.Clocks[side]; clock.Left > 0 {
		request.Clock = &alphabeta.Clock{Left: clock.Left, Increment: clock.Increment, MovesToGo: limits.MovesToGo}
	}
	var result alphabeta.Result
	own, began := game.Clone(), time.Now()
	if err := g.call(limits.Timeout, func(ctx context.Context) { result = g.searcher.Search(ctx, own, request) }); err != nil {
		return client.Answer{}, err
	}
	answer := client.Answer{Elapsed: time.Since(began), Depth: result.Depth, Nodes: result.Nodes}
	if !slices.Contains(game.Moves(nil), result.Best()) {
		answer.Move = fmt.Sprintf("Move(%d)", result.Best())
		return answer, nil
	}
	answer.Move = games.FormatMove(game, result.Best(), games.Plain)
	// A score that no search stands behind must not adjudicate.
	if line := result.Lines[0]; line.HasMate {
		answer.Score = client.Score{Known: true, Mate: true, Value: int32(line.Mate)}
	} else if result.Depth > 0 || result.Nodes > 0 || line.Proved != games.Ongoing {
		answer.Score = client.Score{Known: true, Value: int32(line.Centi())}
	}
	return answer, nil
}
