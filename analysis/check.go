package analysis

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/boyi-engine/boyi/alphabeta"
	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/internal/format/positions"
)

// Check is the verdict on a result. It is zero if nothing was checked.
type Check struct {
	// Expected is the suite's answer, such as "bm Qg6" or "score -1".
	Expected string
	// Passed reports that the result agrees with all of it.
	Passed bool
}

func (c Check) verdict() string {
	switch {
	case c.Expected == "":
		return ""
	case c.Passed:
		return "pass"
	}
	return "fail"
}

// answers are a suite's, read for one position. They are never shown to the search.
type answers struct {
	text              string
	best, avoid       []games.Move
	mate, score       int
	hasMate, hasScore bool
	anyMateInOne      bool
	pliesLeft         int
}

func readAnswers(e positions.Expected, g games.Game, packed bool) (a answers, err error) {
	mateName := "dm"
	a.anyMateInOne = e.AnyMateInOne
	if strings.HasPrefix(e.Mate, "#") {
		mateName = "bm"
	}
	if a.best, err = a.readMoves("bm", e.Best, g); err != nil {
		return a, err
	}
	if a.avoid, err = a.readMoves("am", e.Avoid, g); err != nil {
		return a, err
	}
	if a.hasMate = e.Mate != ""; a.hasMate {
		if a.mate, err = a.readNumber(mateName, e.Mate); err != nil {
			return a, err
		}
	}
	if finite, ok := g.(games.Finite); ok && packed && e.Score != "" {
		a.hasScore, a.pliesLeft = true, finite.PliesLeft()
		a.score, err = a.readNumber("score", e.Score)
	}
	return a, err
}

func (a *answers) note(name, value string) {
	if a.text != "" {
		a.text += "; "
	}
	a.text += name + " " + value
}

func (a *answers) readMoves(name, list string, g games.Game) (moves []games.Move, err error) {
	if list == "" {
		return nil, nil
	}
	a.note(name, list)
	for word := range strings.FieldsSeq(list) {
		m, err := games.ParseMove(g, strings.TrimRight(word, "!?,"))
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		moves = append(moves, m)
	}
	return moves, nil
}

func (a *answers) readNumber(name, text string) (int, error) {
	a.note(name, text)
	// Data frames write a column of whole numbers with gaps as "18.0".
	digits := strings.TrimSuffix(strings.TrimPrefix(text, "#"), ".0")
	n, err := strconv.Atoi(strings.Replace(digits, "−", "-", 1))
	if err != nil {
		return 0, fmt.Errorf("%s: %.40q is not a whole number", name, text)
	}
	return n, nil
}

func (a *answers) judge(found alphabeta.Result) Check {
	best, line := found.Best(), found.Lines[0]
	mates := a.anyMateInOne && line.HasMate && line.Mate == 1
	passed := (a.best == nil || slices.Contains(a.best, best) || mates) && !slices.Contains(a.avoid, best)
	if a.hasMate {
		// A suite gives the fastest mate known, so a faster one passes too.
		passed = passed && line.HasMate && (line.Mate > 0) == (a.mate > 0) && max(line.Mate, -line.Mate) <= max(a.mate, -a.mate)
	}
	if a.hasScore {
		passed = passed && line.Exact && ponsScore(line.Score, a.pliesLeft) == a.score
	}
	return Check{Expected: a.text, Passed: passed && a.text != ""}
}

// ponsScore is one more than the number of stones that the winner has left,
// negative for a loss, and 0 for a draw.
func ponsScore(exact games.Score, emptyCells int) int {
	plies, decisive := exact.Plies()
	if !decisive {
		return 0
	}
	spare := (emptyCells-plies)/2 + 1
	if exact < 0 {
		return -spare
	}
	return spare
}
