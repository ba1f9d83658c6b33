package tictactoe

import (
	"math/bits"
	"slices"

	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/internal/format/board"
)

// nearOffsets lead from a stone to the cells within two of it, and three along a line.
func nearOffsets() (offsets []board.Square) {
	for row := -3; row <= 3; row++ {
		for col := -3; col <= 3; col++ {
			if relationOf(col, row) <= knightAway {
				offsets = append(offsets, board.Square{Col: col, Row: row})
			}
		}
	}
	return offsets
}

// How a cell lies to another. Below knightAway is the distance along a line, less one.
const (
	knightAway = iota + 3
	fourAlong
	threeAway
	fiveAway
	farAway
	relationCount
)

func relationOf(cols, rows int) uint8 {
	cols, rows = max(cols, -cols), max(rows, -rows)
	distance, inLine := max(cols, rows), cols == 0 || rows == 0 || cols == rows
	switch {
	case inLine && distance <= 3:
		return uint8(max(distance-1, 0))
	case distance == 2:
		return knightAway
	case inLine && distance == 4:
		return fourAlong
	case distance == 3:
		return threeAway
	case distance <= 5:
		return fiveAway
	}
	return farAway
}

// Bearings number the cells so that a difference tells how two lie to each other.
const (
	bearingsPerRow = 2*MaxSide - 1
	// sameBearing is the index in relations of no difference between bearings.
	sameBearing = bearingsPerRow * bearingsPerRow / 2
)

func (t *shapeTables) fillRelations() {
	for i := range t.relations {
		t.relations[i] = relationOf(i%bearingsPerRow-(MaxSide-1), i/bearingsPerRow-(MaxSide-1))
	}
}

// openingStones is the number up to which every near cell is worth a look.
const openingStones = 8

// Shortlist implements [games.Shortlister]: the cells near a stone on which,
// after the opening, more than a single two is made or stopped.
func (g *gomoku) Shortlist(buf []games.Move) []games.Move {
	p := g.currentPatterns()
	if len(p.layers) == 0 || g.Outcome() != games.Ongoing || g.noisy() != games.NoMove {
		return g.QuietMoves(buf)
	}
	near, end, least := &p.layers[len(p.layers)-1].near, len(buf), int32(leastPromise)
	if len(p.layers) <= openingStones {
		least = 0
	}
	buf = slices.Grow(buf, g.left)[:end+g.left]
	for i, word := range near {
		for word &= g.free[i]; word != 0; word &= word - 1 {
			c := cell(i*64 + bits.TrailingZeros64(word))
			both := p.patternsAt(c)
			buf[end] = c
			end += 1 + int((int32(p.promise[both[0]]+p.promise[both[1]])-least)>>31)
		}
	}
	return buf[:end]
}

// leastPromise is what both players' shapes on a cell must add up to.
const leastPromise = 3

func (t *shapeTables) fillPromise() {
	for p, parts := range t.parts {
		for _, part := range parts {
			switch {
			case part >= closedThree:
				t.promise[p] += leastPromise
			case part >= openTwo:
				t.promise[p] += 2
			case part == closedTwo:
				t.promise[p]++
			}
		}
	}
}

// A move has four features: each player's pattern on its cell, and how it lies to
// each one's last stone, with that player's strongest shape. Answers to a
// threat have a set of their own.
const (
	featuresPerMove = 4
	relationsWidth  = relationCount * uint32(shapeCount)
	moveFeatureSet  = 2*patternCount + 2*relationsWidth
)

// MoveFeatureCount implements [games.MoveFeaturer].
func (g *gomoku) MoveFeatureCount() int { return int(2 * moveFeatureSet) }

// MoveFeatures implements [games.MoveFeaturer].
func (g *gomoku) MoveFeatures(moves []games.Move, buf []uint32) []uint32 {
	p, first := g.currentPatterns(), len(buf)
	var set uint32
	if g.InCheck() {
		set = moveFeatureSet
	}
	// With no last stone, the middle of the board stands in.
	middle := p.bearings[g.cellAt(board.Square{Col: g.width / 2, Row: g.height / 2})]
	last := [2]int16{middle, middle}
	for _, s := range g.stones[max(len(g.stones)-2, g.given):] {
		last[s.owner&1] = p.bearings[s.cell]
	}
	mover, other := g.turn&1, ^g.turn&1
	toOwn, toOther := sameBearing-last[mover], sameBearing-last[other]
	buf = slices.Grow(buf, featuresPerMove*len(moves))[:first+featuresPerMove*len(moves)]
	for i, m := range moves {
		both := p.patternsAt(m)
		attack, defence, bearing := both[mover], both[other], p.bearings[m]
		features := (*[featuresPerMove]uint32)(buf[first+featuresPerMove*i:])
		features[0], features[1] = set+uint32(attack), set+patternCount+uint32(defence)
		features[2] = set + 2*patternCount + uint32(p.parts[attack][0])*relationCount + uint32(p.relations[bearing+toOwn])
		features[3] = set + 2*patternCount + relationsWidth + uint32(p.parts[defence][0])*relationCount + uint32(p.relations[bearing+toOther])
	}
	return buf
}

// About what it costs to use up a four: one that does nothing else, and any other.
const idleFourLoss, fourLoss = 150, 1

// Gains implements [games.Exchanger]. A four and its block are the exchange.
func (g *gomoku) Gains(m games.Move, threshold games.Score) bool {
	if threshold <= -idleFourLoss || g.Noisy(m) {
		return true
	}
	p := g.currentPatterns()
	both := p.patternsAt(m)
	switch parts := &p.parts[both[g.turn&1]]; {
	case parts[0] != four || p.parts[both[^g.turn&1]][0] >= openFour:
		return threshold <= 0
	case parts[1] < openTwo:
		return false
	}
	return threshold <= -fourLoss
}
