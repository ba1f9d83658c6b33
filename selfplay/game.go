package selfplay

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/boyi-engine/boyi/alphabeta"
	"github.com/boyi-engine/boyi/games"
)

// Games whose result is plain are cut short, since the rest would teach little.
const (
	winningScore = 900
	winningPlies = 4
	drawnScore   = 6
	drawnPlies   = 10
	earliestDraw = 60
	longestGame  = 400
	// openingTries bounds the search for random moves that leave a game going.
	openingTries = 1000
)

// playGame plays the game with the given number, which with settings decides
// its course.
func playGame(ctx context.Context, engine *alphabeta.Engine, spec games.Spec, settings Settings, number int) (record, error) {
	random := rand.New(rand.NewPCG(settings.Seed, uint64(number)))
	g, opening, err := open(spec, settings.RandomPlies+number%2, random)
	if err != nil {
		return record{}, err
	}
	engine.Clear()
	game := record{Number: number, Opening: opening}
	for {
		turn := games.TurnOf(g, len(opening)+len(game.Moves))
		if outcome := g.Outcome(); outcome != games.Ongoing {
			game.Points = points(seenBy(turn, outcome.Score()))
			return game, nil
		}
		if verdict, over := adjudicate(game.Scores); over {
			game.Points = points(verdict)
			return game, nil
		}
		result := engine.Search(ctx, g, alphabeta.Request{Limits: alphabeta.Limits{Nodes: settings.Nodes}, FirstMoveOnly: true})
		if err := ctx.Err(); err != nil {
			return record{}, err
		}
		game.Moves = append(game.Moves, games.FormatMove(g, result.Best(), games.Plain))
		game.Scores = append(game.Scores, seenBy(turn, result.Lines[0].Score))
		g.Play(result.Best())
	}
}

// open returns an unfinished game after so many random moves, and their names.
func open(spec games.Spec, plies int, random *rand.Rand) (games.Game, []string, error) {
	var moves []games.Move
	for range openingTries {
		g, names := spec.Start(), []string{}
		for g.Outcome() == games.Ongoing {
			if len(names) == plies {
				return g, names, nil
			}
			moves = g.Moves(moves[:0])
			m := moves[random.IntN(len(moves))]
			names = append(names, games.FormatMove(g, m, games.Plain))
			g.Play(m)
		}
	}
	return nil, nil, fmt.Errorf("%s does not last %d random moves", spec.Name, plies)
}

// adjudicate returns a score whose sign is the result, if the scores so far
// leave no doubt about it.
func adjudicate(scores []games.Score) (verdict games.Score, over bool) {
	lastAllWithin := func(plies int, lo, hi games.Score) bool {
		last := scores[max(len(scores)-plies, 0):]
		return len(last) == plies && slices.Min(last) >= lo && slices.Max(last) <= hi
	}
	if lastAllWithin(winningPlies, winningScore, games.Won) || lastAllWithin(winningPlies, -games.Won, -winningScore) {
		return scores[len(scores)-1], true
	}
	return 0, len(scores) >= longestGame || len(scores) >= earliestDraw && lastAllWithin(drawnPlies, -drawnScore, drawnScore)
}

// seenBy converts between a score for the first player and one for player.
func seenBy(player games.Player, score games.Score) games.Score {
	if player == games.Second {
		return -score
	}
	return score
}

// points returns 0, 0.5 or 1 by the sign of verdict.
func points(verdict games.Score) float64 { return float64(min(max(verdict, -1), 1)+1) / 2 }
