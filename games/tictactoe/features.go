package tictactoe

import (
	"slices"

	"github.com/boyi-engine/boyi/games"
)

// A feature is one player's pattern on a free cell or on a stone of its own. The
// viewer's come first, and then the opponent's. Sites hold the first player's view.
// There, 0 stands for none.
const featuresPerPlayer = 1 + 2*patternCount

// role is what a cell is to a player who has a pattern there.
type role uint16

const (
	freeCell role = iota
	ownStone
)

// featureSlots has room for each player's roles, after a run of slots that hold none.
const featureSlots = 1 << 13

// rolesOf returns where a player's patterns in a role start in the table of features.
func rolesOf(p games.Player, r role) uint16 { return (1 + 2*uint16(p) + uint16(r)) * patternCount }

func (t *shapeTables) fillFeatures() {
	for player := range games.Player(2) {
		first := 1 + featuresPerPlayer*uint16(player)
		for p := range uint16(patternCount) {
			// A cell that no stone bears on is left out, or a larger board would look different.
			if t.parts[p][0] > openOne {
				t.features[rolesOf(player, freeCell)+p] = first + p
			}
			t.features[rolesOf(player, ownStone)+p] = first + patternCount + p
		}
	}
}

// FeatureCount implements [games.Featurer].
func (g *gomoku) FeatureCount() int { return 2 * featuresPerPlayer }

// Features implements [games.Featurer].
func (g *gomoku) Features(buf []uint32) []uint32 { return g.FeaturesFor(g.turn, buf) }

// FeaturesFor implements [games.FeatureUpdater].
func (g *gomoku) FeaturesFor(player games.Player, buf []uint32) []uint32 {
	p, first, end := g.currentPatterns(), len(buf), len(buf)
	buf = slices.Grow(buf, 2*g.cells)[:end+2*g.cells]
	for _, place := range p.places {
		both := p.sites[place&(placeCount-1)].features
		buf[end] = both & 0xffff
		end += nonzero(both & 0xffff)
		buf[end] = both >> 16
		end += nonzero(both >> 16)
	}
	if player == games.Second {
		for i, feature := range buf[first:end] {
			buf[first+i] = fromOtherSide(feature)
		}
	}
	return buf[:end]
}

// nonzero returns 0 or 1. Lists are written with it, since a branch could not be predicted.
func nonzero(n uint32) int { return int(-uint64(n) >> 63) }

func fromOtherSide(feature uint32) uint32 {
	return min(feature+featuresPerPlayer, feature-featuresPerPlayer)
}

// FeatureChanges implements [games.FeatureUpdater].
func (g *gomoku) FeatureChanges(m games.Move, changes *[2]games.FeatureChange) {
	p := g.currentPatterns()
	top, place := p.add(stone{m, g.turn}), p.places[m]
	list, count := &g.changes, 0
	note := func(now, before uint32) {
		list[count&(maxChanges-1)] = now&0xffff | before<<16
		count += nonzero((now ^ before) & 0xffff)
		list[count&(maxChanges-1)] = now>>16 | before&^0xffff
		count += nonzero((now ^ before) >> 16)
	}
	for i := range around {
		note(p.sites[(place+around[i].step)&(placeCount-1)].features, top.before[i].features)
	}
	note(p.siteOf(m).features, top.before[neighbours].features)
	changes[0].Added, changes[1].Added = bothViews(list[:count], 0, changes[0].Added, changes[1].Added)
	changes[0].Removed, changes[1].Removed = bothViews(list[:count], 16, changes[0].Removed, changes[1].Removed)
}

// maxChanges is a power of two above the features that one stone can change.
const maxChanges = 128

// bothViews fills a list for each player from one half of each of pairs.
func bothViews(pairs []uint32, half uint, first, second []uint32) (_, _ []uint32) {
	a, b := (*[maxChanges]uint32)(slices.Grow(first, maxChanges)[:maxChanges]), (*[maxChanges]uint32)(slices.Grow(second, maxChanges)[:maxChanges])
	end := 0
	for _, pair := range pairs {
		feature := pair >> (half & 16) & 0xffff
		a[end&(maxChanges-1)], b[end&(maxChanges-1)] = feature, fromOtherSide(feature)
		end += nonzero(feature)
	}
	return a[:end], b[:end]
}
