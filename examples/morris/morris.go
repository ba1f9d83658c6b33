package main

import (
	"math/bits"
	"slices"

	"github.com/boyi-engine/boyi/games"
)

const (
	// points lie on three rings of eight, each clockwise from its top left corner.
	points = 24
	// nowhere is where a placed man comes from, and what a move without a mill takes.
	nowhere = 31
	all     = 1<<points - 1
	corners = 0x555555
	// patience is the number of plies without a mill or a placement that draws.
	patience = 50
)

// position has a bit for each point. Undo restores a copy.
type position struct {
	men  [2]uint32
	hand [2]uint8
	turn games.Player
	// idle counts the plies since the last move that cannot be reversed.
	idle uint8
}

type morris struct {
	position
	past []position
}

func start() games.Game { return &morris{position: position{hand: [2]uint8{9, 9}}} }

func move(from, to, taken int) games.Move      { return games.Move(to | from<<5 | taken<<10) }
func parts(m games.Move) (from, to, taken int) { return int(m >> 5 & 31), int(m & 31), int(m >> 10) }

// ahead and behind turn each ring by one point.
func ahead(set uint32) uint32  { return set<<1&0xfefefe | set>>7&0x010101 }
func behind(set uint32) uint32 { return set>>1&0x7f7f7f | set<<7&0x808080 }

// beside returns the points that a line joins to any of set.
func beside(set uint32) uint32 { return ahead(set) | behind(set) | (set<<8|set>>8)&all&^corners }

// milled returns those of men that stand in a mill.
func milled(men uint32) uint32 {
	middles := men & ahead(men) & behind(men) &^ corners
	spokes := men & (men >> 8) & (men >> 16) &^ corners
	return middles | ahead(middles) | behind(middles) | spokes*0x010101
}

func (p *position) empty() uint32 { return all &^ (p.men[0] | p.men[1]) }
func (p *position) force() int    { return bits.OnesCount32(p.men[p.turn]) + int(p.hand[p.turn]) }

func (p *position) lost() bool {
	return p.force() < 3 || p.force() > 3 && p.hand[p.turn] == 0 && beside(p.men[p.turn])&p.empty() == 0
}

func (p *position) Moves(buf []games.Move) []games.Move {
	if p.force() < 3 {
		return buf
	}
	if p.hand[p.turn] > 0 {
		return p.arrivals(buf, nowhere, p.empty())
	}
	for rest := p.men[p.turn]; rest != 0; rest &= rest - 1 {
		targets := p.empty()
		if p.force() > 3 {
			targets &= beside(rest & -rest)
		}
		buf = p.arrivals(buf, bits.TrailingZeros32(rest), targets)
	}
	return buf
}

// arrivals appends the moves of one man, with each choice of a man to take.
func (p *position) arrivals(buf []games.Move, from int, targets uint32) []games.Move {
	own, other := p.men[p.turn]&^(1<<from), p.men[p.turn.Other()]
	for ; targets != 0; targets &= targets - 1 {
		to := bits.TrailingZeros32(targets)
		if milled(own|1<<to)>>to&1 == 0 {
			buf = append(buf, move(from, to, nowhere))
			continue
		}
		prey := other &^ milled(other)
		if prey == 0 {
			prey = other
		}
		for ; prey != 0; prey &= prey - 1 {
			buf = append(buf, move(from, to, bits.TrailingZeros32(prey)))
		}
	}
	return buf
}

func (g *morris) Play(m games.Move) {
	g.past = append(g.past, g.position)
	from, to, taken := parts(m)
	if g.idle++; from == nowhere || taken != nowhere {
		g.idle = 0
	}
	if from == nowhere {
		g.hand[g.turn]--
	}
	g.men[g.turn] = g.men[g.turn]&^(1<<from) | 1<<to
	g.turn = g.turn.Other()
	g.men[g.turn] &^= 1 << taken
}

func (g *morris) Undo(games.Move) { g.position, g.past = g.past[len(g.past)-1], g.past[:len(g.past)-1] }

func (g *morris) Outcome() games.Outcome {
	switch {
	case g.lost():
		return games.Loss
	case g.Drawn(0):
		return games.Draw
	default:
		return games.Ongoing
	}
}

// Drawn is all that a search needs to handle repetitions.
func (g *morris) Drawn(plies int) bool {
	seen := false
	for back := 4; back <= int(g.idle); back += 2 {
		if g.past[len(g.past)-back].men == g.men {
			if seen || back <= plies {
				return true
			}
			seen = true
		}
	}
	return g.idle >= patience && !g.lost()
}

// Key is exact. It counts idle plies only when they are about to end the game,
// so that a search knows a position when it meets it again.
func (p *position) Key() uint64 {
	late := uint64(min(max(p.idle, patience-20), patience) - (patience - 20))
	own, other := p.turn, p.turn.Other()
	return uint64(p.men[own]) | uint64(p.men[other])<<24 | uint64(p.hand[own])<<48 | uint64(p.hand[other])<<52 | late<<56
}

func (g *morris) Clone() games.Game { return &morris{g.position, slices.Clone(g.past)} }
