package gametest

import (
	"fmt"
	"slices"

	"github.com/boyi-engine/boyi/games"
)

// snapshot is what can be seen of a position.
type snapshot struct {
	key       uint64
	outcome   games.Outcome
	turn      games.Player
	moves     []games.Move
	text      string
	score     games.Score
	cells     []games.Cell
	structure [games.StructureKeys]uint64
}

func snap(g games.Game) snapshot {
	s := snapshot{key: g.Key(), outcome: g.Outcome(), turn: games.TurnOf(g, 0), moves: g.Moves(nil)}
	s.text = games.FormatPosition(g, games.Plain)
	if e, ok := g.(games.Evaluator); ok && s.outcome == games.Ongoing {
		s.score = e.Evaluate()
	}
	if b, ok := g.(games.Boarder); ok {
		s.cells = slices.Clone(b.Cells(nil))
	}
	if parts, ok := g.(games.Structured); ok {
		s.structure[0], s.structure[1], s.structure[2] = parts.Structure()
	}
	return s
}

// difference names the first way in which other is not s, or returns "".
func (s snapshot) difference(other snapshot) string {
	switch {
	case s.text != other.text:
		return fmt.Sprintf("PositionText is %q, not %q", other.text, s.text)
	case s.outcome != other.outcome:
		return fmt.Sprintf("Outcome is %v, not %v", other.outcome, s.outcome)
	case s.turn != other.turn:
		return "Turn differs"
	case !slices.Equal(s.moves, other.moves):
		return "Moves differ"
	case s.key != other.key:
		return fmt.Sprintf("Key is %#x, not %#x", other.key, s.key)
	case !slices.Equal(s.cells, other.cells):
		return "Cells differ"
	case s.structure != other.structure:
		return "Structure differs"
	case s.score != other.score:
		return fmt.Sprintf("Evaluate is %d, not %d", other.score, s.score)
	}
	return ""
}
