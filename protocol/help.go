package protocol

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

const commandHelp = `info string uci | ugi: list the options
info string setoption name Game value G: choose one of %s
info string position startpos|fen TEXT [moves M ...]: set the position
info string go [depth N] [nodes N] [movetime MS] [wtime MS btime MS ...] [mate N] [infinite] [ponder] [searchmoves M ...]: search
info string go solve: prove the result; go perft N: count move sequences
info string d: draw the position; eval: its static value; query p1turn|gameover|result
info string state: the position and its moves as JSON; shuffle: a random puzzle; notation plain|algebraic; debug on|off
info string stop, ponderhit, isready, ucinewgame, quit
`

// help answers "help".
func (c Config) help() string {
	var names []string
	for _, spec := range c.Games {
		if spec.Variants == "" {
			names = append(names, spec.Name)
		} else {
			names = append(names, spec.Name+"[:"+spec.Variants+"]")
		}
	}
	text := fmt.Sprintf(commandHelp, strings.Join(append(names, puzzleNames(c.Puzzles)...), ", "))
	if len(c.Commands) > 0 {
		text += "info string " + strings.Join(slices.Sorted(maps.Keys(c.Commands)), ", ") + "\n"
	}
	return text
}
