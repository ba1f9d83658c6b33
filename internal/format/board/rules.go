package board

import (
	"errors"
	"fmt"
	"slices"
)

// Rules is what makes a board possible.
type Rules struct {
	// Line is the number of stones in a row that wins.
	Line int
	// Exact means that a longer row does not win.
	Exact bool
	// Gravity means that stones fall to the bottom of their column.
	Gravity bool
}

// Check names what makes b impossible: a floating stone, two winners, or play
// that went on after a win. If it returns nil, any line on b belongs to the
// side that moved last.
func (b Board) Check(rules Rules) error {
	for cell, stone := range b.Cells {
		s := b.square(cell)
		if rules.Gravity && stone != Empty && s.Row > 0 && b.At(Square{s.Col, s.Row - 1}) == Empty {
			return fmt.Errorf("floating stone on %v: the cell below is empty", s)
		}
	}
	mover, last := StoneOf(b.Turn()), StoneOf(b.Turn().Other())
	moverWon, lastWon := b.HasLine(mover, rules), b.HasLine(last, rules)
	switch {
	case moverWon && lastWon:
		return errors.New("two winners: both x and o have a line")
	case moverWon:
		return fmt.Errorf("%v has a line, but %v moved after the game was over", mover, last)
	case lastWon && !b.wonByOneStone(last, rules):
		return fmt.Errorf("%v had a line before its last move, when the game was already over", last)
	}
	return nil
}

// wonByOneStone reports whether some stone can have been the winning move.
func (b Board) wonByOneStone(winner Stone, rules Rules) bool {
	b.Cells = slices.Clone(b.Cells)
	for cell, stone := range b.Cells {
		s := b.square(cell)
		if stone != winner || rules.Gravity && b.At(Square{s.Col, s.Row + 1}) != Empty {
			continue
		}
		b.Cells[cell] = Empty
		if !b.HasLine(winner, rules) {
			return true
		}
		b.Cells[cell] = stone
	}
	return false
}
