package main

import (
	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/internal/builtin"
	"github.com/boyi-engine/boyi/puzzles"
)

func gameNames() (names []string) {
	for _, spec := range builtin.Games() {
		names = append(names, spec.Name)
	}
	return names
}

func puzzleNames() (names []string) {
	for _, spec := range builtin.Puzzles() {
		names = append(names, spec.Name)
	}
	return names
}

// findGame returns the game that --game names.
func findGame(name string) (games.Spec, error) {
	spec, err := builtin.Games().Find(name)
	if err == nil {
		return spec, nil
	}
	if puzzle, unknown := builtin.Puzzles().Find(name); unknown == nil {
		return spec, usagef("--game: %s is a puzzle: try 'engine solve %[1]s'", puzzle.Name)
	}
	return spec, usagef("--game: %w", err)
}

func findPuzzle(name string) (puzzles.Spec, error) {
	spec, err := builtin.Puzzles().Find(name)
	if err == nil {
		return spec, nil
	}
	if game, unknown := builtin.Games().Find(name); unknown == nil && name != "" {
		return spec, usagef("%s is a game: try 'engine analyze --game %[1]s --solve --position startpos'", game.Name)
	}
	return spec, usageError{err}
}
