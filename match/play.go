package match

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/internal/playkit/adjudicate"
	"github.com/boyi-engine/boyi/protocol/client"
)

// signalDelay is how long a crash waits to be recorded. A job scheduler signals
// all processes together, and the engine may be the first to go.
const signalDelay = 100 * time.Millisecond

// fault is the error that loses a side its game. Any other ends the match.
type fault struct {
	side   games.Player
	reason Reason
	cause  error
}

func (f *fault) Error() string { return f.cause.Error() }

// blame turns the failure of side's engine into its fault.
func blame(side games.Player, err error) error {
	switch {
	case errors.Is(err, client.ErrExited):
		return &fault{side, ByCrash, err}
	case errors.Is(err, client.ErrTimeout):
		return &fault{side, ByHang, err}
	case errors.Is(err, client.ErrFlood):
		return &fault{side, ByFlood, err}
	}
	return err
}

// play plays a game to a result. Its error ends the match.
func (t *table) play(a assignment) (*Record, error) {
	for {
		g, err := t.newGame(a)
		if err != nil {
			return nil, err
		}
		began := time.Now()
		g.record.Ending, err = g.play()
		g.record.Moves = strings.Join(g.moves, " ")
		for side, player := range a.players {
			if g.stopPondering(games.Player(side)) != nil || t.Players[player].Restart {
				t.dismiss(player)
			}
		}
		if t.Tablebase != nil && t.Tablebase.Err() != nil {
			return nil, t.Tablebase.Err()
		}
		f, faulted := errors.AsType[*fault](err)
		if !faulted {
			return g.record, err
		}
		loser := a.players[f.side]
		t.dismiss(loser)
		if f.reason == ByCrash {
			time.Sleep(signalDelay)
		}
		if err := t.ctx.Err(); err != nil {
			return nil, err
		}
		if (f.reason == ByTime || f.reason == ByHang) && t.stalls.since(began) {
			t.Log.Warn().Msgf("game %d starts again: the match was suspended while a clock ran", g.record.Number)
			continue
		}
		g.record.Ending = Ending{winFor(f.side.Other()), f.reason, t.Players[loser].Name + " " + f.Error()}
		if f.reason == ByTime && g.rules != nil && cannotWin(g.rules.game, f.side, f.side.Other()) {
			g.record.Result, g.record.Flagged = Drawn, t.Players[loser].Name
			g.record.Detail += ", but its opponent cannot win"
		}
		t.Log.Warn().Str("fault", string(f.reason)).Msgf("game %d: %s", g.record.Number, g.record.Detail)
		return g.record, nil
	}
}

// game is a game in progress. Arrays are by side.
type game struct {
	runner  *runner
	seats   [2]*seat
	clocks  [2]clock
	options [2][]client.Setting
	guesses [2]guess
	referee referee
	// rules is the referee, or nil if engines judge.
	rules  *rulesReferee
	judge  adjudicate.Judge
	moves  []string
	record *Record
}

func (t *table) newGame(a assignment) (g *game, err error) {
	opening, err := a.opening()
	if err != nil {
		return nil, err
	}
	g = &game{runner: t.runner, options: a.options, judge: adjudicate.Judge{Rules: t.Adjudication}}
	for side, player := range a.players {
		if g.seats[side], err = t.seat(player, a.players[1-side]); err != nil {
			return nil, err
		}
		g.clocks[side] = newClock(t.limitsOf(t.Players[player]))
	}
	g.record = &Record{Started: time.Now().UTC().Truncate(time.Second), Outcome: Outcome{
		Number: a.slot + 1, First: t.Players[a.players[0]].Name, Second: t.Players[a.players[1]].Name, Opening: opening,
	}}
	switch {
	case t.knowsRules():
		g.rules = &rulesReferee{spec: t.Spec, styles: [2]games.Style{g.seats[0].style, g.seats[1].style}, tables: t.Tablebase}
		g.referee = g.rules
	case t.Referee != nil:
		neutral, err := t.seat(len(t.Players), len(t.Players))
		g.referee = &queryReferee{neutral: neutral}
		return g, err
	default:
		g.referee = &queryReferee{seats: g.seats}
	}
	return g, nil
}

func (g *game) play() (Ending, error) {
	for side, s := range g.seats {
		if len(g.options[side]) > 0 {
			if err := s.Set(g.options[side]...); err != nil {
				return Ending{}, blame(games.Player(side), err)
			}
		}
		if err := s.NewGame(); err != nil && !errors.Is(err, client.ErrRefused) {
			return Ending{}, blame(games.Player(side), err)
		}
	}
	state, err := g.referee.begin(g.record.Opening)
	for err == nil && state.ending.Result == "" {
		if ending, over := g.adjudicate(); over {
			return ending, nil
		}
		state, err = g.move(state.turn)
	}
	return state.ending, err
}

func (g *game) move(side games.Player) (ruling, error) {
	answer, err := g.think(side)
	if err != nil {
		return ruling{}, err
	}
	move, state, err := g.referee.play(side, answer.Move)
	if f, faulted := errors.AsType[*fault](err); faulted && f.side == side && answer.Refusal != nil {
		f.cause = fmt.Errorf("%w, having %w", f.cause, answer.Refusal)
	}
	if move != "" {
		g.moves = append(g.moves, move)
		g.record.note(answer)
		if answer.Score.Known {
			g.judge.Note(side, answer.Score.Centipawns())
		} else {
			g.judge.NoteUnscored(side)
		}
	}
	if err == nil && g.seats[side].ponders && state.ending.Result == "" && state.turn != side {
		err = g.ponder(side, answer)
	}
	return state, err
}

func (g *game) limits(side games.Player) client.Limits {
	limits := g.clocks[side].request(side, &g.clocks[side.Other()], &g.runner.Settings)
	limits.Lines = g.seats[side].ponders
	return limits
}

func (g *game) think(side games.Player) (client.Answer, error) {
	c, settings := &g.clocks[side], &g.runner.Settings
	allowance, timed := c.allowance()
	answer, err := g.search(side, g.limits(side))
	switch {
	case timed && errors.Is(err, client.ErrTimeout):
		return answer, &fault{side, ByTime, fmt.Errorf("ran out of time: it %w", err)}
	case err != nil:
		return answer, blame(side, err)
	case timed && answer.Elapsed > allowance+settings.Margin:
		return answer, &fault{side, ByTime, fmt.Errorf("overran its time by %v", (answer.Elapsed - allowance).Round(100*time.Microsecond))}
	case answer.Stopped:
		g.runner.warn("engine %q searches far past its node limit, and has to be stopped", []string{g.record.First, g.record.Second}[side])
	}
	c.charge(answer.Elapsed)
	return answer, nil
}
