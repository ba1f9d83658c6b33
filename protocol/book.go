package protocol

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/boyi-engine/boyi/alphabeta"
	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/games/bookfile"
)

// bookMoveDepth gives a book move the score and reply that clients expect, at once.
const bookMoveDepth = 4

// openingBook is what BookFile holds: exact values, or moves to play.
type openingBook struct {
	values     games.Book
	repertoire games.Repertoire
}

func openBook(path string, spec games.Spec) (openingBook, error) {
	values, err := bookfile.Open(path, spec.Name)
	if err == nil {
		return openingBook{values: values}, nil
	}
	if spec.OpenRepertoire == nil {
		return openingBook{}, err
	}
	repertoire, neither := spec.OpenRepertoire(path)
	if neither != nil {
		return openingBook{}, errors.Join(neither, err)
	}
	return openingBook{repertoire: repertoire}, nil
}

func hasBook(spec games.Spec) bool {
	_, ok := spec.Start().(games.Booked)
	return ok
}

// followRepertoire narrows request to one of the moves suggested, drawn by
// weight, and returns the line that says so.
func followRepertoire(request *alphabeta.Request, repertoire games.Repertoire, game games.Game, seed uint64) string {
	suggestions, err := repertoire.Suggest(game)
	if err != nil {
		return errorLine(fmt.Errorf("option BookFile: %w", err))
	}
	random := rand.New(rand.NewPCG(seed, game.Key()))
	choice, total := games.NoMove, 0
	for _, s := range suggestions {
		if s.Weight < 1 || request.Moves != nil && !slices.Contains(request.Moves, s.Move) {
			continue
		}
		if total += s.Weight; random.IntN(total) < s.Weight {
			choice = s.Move
		}
	}
	if choice == games.NoMove {
		return ""
	}
	request.Moves, request.Skill = []games.Move{choice}, nil
	if request.Depth == 0 || request.Depth > bookMoveDepth {
		request.Depth = bookMoveDepth
	}
	return "info string book move\n"
}
