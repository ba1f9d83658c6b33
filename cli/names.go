package cli

import (
	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/puzzles"
)

func (a *app) gameNames() (names []string) {
	for _, spec := range a.config.Games {
		names = append(names, spec.Name)
	}
	return names
}

func (a *app) startsNames() (names []string) {
	for _, spec := range a.config.Games {
		if spec.Starts != nil {
			names = append(names, spec.StartsName)
		}
	}
	return names
}

func (a *app) puzzleNames() (names []string) {
	for _, spec := range a.config.Puzzles {
		names = append(names, spec.Name)
	}
	return names
}

// findGame returns the game that --game names.
func (a *app) findGame(name string) (games.Spec, error) {
	spec, err := a.config.Games.Find(name)
	if err == nil {
		return spec, nil
	}
	if puzzle, unknown := a.config.Puzzles.Find(name); unknown == nil {
		return spec, usagef("--game: %s is a puzzle: try 'engine solve %[1]s'", puzzle.Name)
	}
	return spec, usagef("--game: %w", err)
}

func (a *app) findPuzzle(name string) (puzzles.Spec, error) {
	spec, err := a.config.Puzzles.Find(name)
	if err == nil {
		return spec, nil
	}
	if game, unknown := a.config.Games.Find(name); unknown == nil && name != "" {
		return spec, usagef("%s is a game: try 'engine analyze --game %[1]s --solve --position startpos'", game.Name)
	}
	return spec, usageError{err}
}
