package match

import (
	"errors"
	"fmt"
	"strings"

	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/protocol/client"
)

var errNonsense = errors.New("gave a wrong kind of answer")

// queryReferee judges a game whose rules only engines know. Without a neutral
// engine it asks the opponent about each move, and both about the result.
type queryReferee struct {
	seats   [2]*seat
	neutral *seat
	line    line
}

func (r *queryReferee) begin(opening string) (ruling, error) {
	r.line.WriteString(opening)
	r.line.hasMoves = strings.Contains(opening, movesWord)
	state, err := r.consult(games.First)
	if errors.Is(err, client.ErrRefused) {
		err = fmt.Errorf("opening %q was %w", opening, err)
	}
	return state, err
}

func (r *queryReferee) position(games.Player) string { return r.line.String() }

func (r *queryReferee) play(side games.Player, move string) (string, ruling, error) {
	const longestMove = 256
	if move == "" || len(move) > longestMove {
		return "", ruling{}, &fault{side, ByIllegalMove, fmt.Errorf("played %.40q, which is no move", move)}
	}
	r.line.add(move)
	state, err := r.consult(side.Other())
	if errors.Is(err, client.ErrRefused) {
		return "", state, &fault{side, ByIllegalMove, fmt.Errorf("played %.40q, which was %w", move, err)}
	}
	return move, state, err
}

func (r *queryReferee) consult(side games.Player) (ruling, error) {
	if r.neutral != nil {
		state, err := query(r.neutral, r.line.String())
		if err != nil && !errors.Is(err, client.ErrRefused) {
			err = fmt.Errorf("the referee %w", err)
		}
		return state, err
	}
	state, err := r.ask(side)
	if err != nil || state.ending.Result == "" {
		return state, err
	}
	second, err := r.ask(side.Other())
	if err == nil && second.ending.Result != state.ending.Result {
		state.ending = Ending{Drawn, ByDispute, fmt.Sprintf("one engine says %s, and the other does not", state.ending.Result)}
	}
	return state, err
}

func (r *queryReferee) ask(side games.Player) (ruling, error) {
	state, err := query(r.seats[side], r.line.String())
	if errors.Is(err, errNonsense) {
		return state, &fault{side, ByIllegalMove, err}
	}
	return state, blame(side, err)
}

func query(s *seat, position string) (ruling, error) {
	answers, err := s.program.Query(position, "gameover", "p1turn")
	if err != nil {
		return ruling{}, err
	}
	switch over, first := answers[0], answers[1]; {
	case over == "false" && first == "true":
		return ruling{turn: games.First}, nil
	case over == "false" && first == "false":
		return ruling{turn: games.Second}, nil
	case over != "true":
		return ruling{}, fmt.Errorf("%w to gameover and p1turn: %.20q", errNonsense, answers)
	}
	if answers, err = s.program.Query(position, "result"); err != nil {
		return ruling{}, err
	}
	result, ok := map[string]Result{"p1win": FirstWins, "p2win": SecondWins, "draw": Drawn}[answers[0]]
	if !ok {
		return ruling{}, fmt.Errorf("%w about a finished game: result %.20q", errNonsense, answers[0])
	}
	return ruling{ending: Ending{Result: result, Reason: ByRules}}, nil
}
