package match

import (
	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/protocol/client"
)

const ponderOption = "Ponder"

// guess is the reply on which an engine ponders, and its place among the moves.
type guess struct {
	move string
	at   int
}

// ponder sets side thinking on the reply that it expects, if there is one after
// which it would be to move.
func (g *game) ponder(side games.Player, answer client.Answer) error {
	s, reply := g.seats[side], answer.Ponder
	// UGI's bestmove names no reply.
	if s.program.Protocol() == client.UGI && len(answer.Lines) > 0 {
		if pv := answer.Lines[0].Moves; len(pv) > 1 && pv[0] == answer.Move {
			reply = pv[1]
		}
	}
	position, move, ok := g.rules.suppose(side, reply)
	if !ok {
		return nil
	}
	g.guesses[side] = guess{move, len(g.moves)}
	return s.program.Ponder(position, g.limits(side))
}

// search asks side for its move, which a right guess has begun to find.
func (g *game) search(side games.Player, limits client.Limits) (client.Answer, error) {
	s, expected := g.seats[side], g.guesses[side]
	switch {
	case s.guest != nil:
		return s.guest.search(g.rules.game, side, limits)
	case expected.move != "" && expected.at == len(g.moves)-1 && g.moves[expected.at] == expected.move:
		g.guesses[side] = guess{}
		return s.program.PonderHit(limits)
	}
	if err := g.stopPondering(side); err != nil {
		return client.Answer{}, blame(side, err)
	}
	return s.program.Search(g.referee.position(side), limits)
}

func (g *game) stopPondering(side games.Player) error {
	if g.guesses[side].move == "" {
		return nil
	}
	g.guesses[side] = guess{}
	return g.seats[side].program.StopPondering()
}
