package puzzles

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/boyi-engine/boyi/statespace"
)

// Conventions are the choices on which courses differ. They change the steps of
// a search of the states. The zero value is the puzzle's own order of
// operators, with the defaults of package statespace.
type Conventions struct {
	// Order is [ByName], [Reverse], or the operators to try first, with commas
	// or spaces between them. Single letters may run together, as in "LURD".
	Order    string
	TieBreak statespace.TieBreak
	GoalTest statespace.GoalTest
}

// The orders that need no list of operators.
const (
	// ByName tries the moves in the order of [statespace.CompareNames].
	ByName = "name"
	// Reverse turns the puzzle's own order round.
	Reverse = "reverse"
)

// IsDefault reports whether c changes nothing.
func (c Conventions) IsDefault() bool {
	return strings.TrimSpace(c.Order) == "" && c.TieBreak.IsDefault() && cmp.Or(c.GoalTest, statespace.AtExpansion) == statespace.AtExpansion
}

// For returns those of c that an algorithm of m can follow.
func (c Conventions) For(m Methods, algorithm string) Conventions {
	switch a, searches := m.Search(algorithm); {
	case !searches:
		return Conventions{}
	case a == statespace.SMAStar:
		return Conventions{Order: c.Order}
	case !a.KeepsClosed():
		c.TieBreak = ""
	}
	return c
}

func (c Conventions) describe(a statespace.Algorithm, order string) string {
	ties := ""
	switch {
	case a == statespace.HillClimbing, a == statespace.Backtracking:
		ties = "; ties to the cheaper step, then the earlier"
	case !a.KeepsClosed() && a != statespace.SMAStar:
	case c.TieBreak == statespace.Newer:
		ties = "; ties to the newer node"
	case c.TieBreak == statespace.ByName:
		ties = "; ties to the first state by name"
	case c.TieBreak == statespace.LesserH && a.Informed():
		ties = "; ties to the lesser h, then the older node"
	case c.TieBreak.IsDefault() && a != statespace.BreadthFirst && a != statespace.DepthFirst:
		ties = "; ties to the deeper node, then the older"
	default:
		ties = "; ties to the older node"
	}
	return fmt.Sprintf("Conventions: operators %s%s; goal test at %s.", order, ties, cmp.Or(c.GoalTest, statespace.AtExpansion))
}
