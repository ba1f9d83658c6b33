package sliding

import "strings"

// maxGroups and maxGroupSize bound the groups of a layout.
const (
	maxGroups    = 6
	maxGroupSize = 8
)

// layout divides the goal's tiles into the groups of an additive pattern
// database. It holds a letter for each cell, from 'a', and noGroup for the
// blank. Tiles are known by their home cells, so that one layout serves every
// goal with the blank in that cell, or in a mirror image of it.
type layout struct {
	shape
	groups string
}

const noGroup = '.'

// drawnLayouts are for the blank in a corner: those built in memory at once,
// and those that are stored.
func drawnLayouts(s shape) (small, large string) {
	switch s {
	case shape{4, 4}:
		return ".abb aabb aabb accc", ".aaa aaaa bbbb bbbb"
	case shape{5, 5}:
		return ".aabb aaabb ccdbe ccdee cddee", ".aabb aaabb cabbd cccdd ccddd"
	}
	return "", ""
}

// smallLayout returns the layout whose tables take a moment to build.
func smallLayout(s shape, blank int) layout {
	if small, _ := drawnLayouts(s); small != "" {
		return drawnLayout(s, small, blank)
	}
	// Groups are runs of a path that winds through strips two cells wide.
	size := 4
	if s.cells() > 10 {
		size = 5
	}
	if s.cells() == 12 || s.cells() == 13 {
		size = 6
	}
	groups, placed := []byte(strings.Repeat(string(noGroup), s.cells())), 0
	long, short, along, across := int(s.width), int(s.height), 1, int(s.width)
	if long < short {
		long, short, along, across = short, long, across, along
	}
	for strip := 0; strip < long; strip += 2 {
		for i := range 2 * short {
			x, y := strip+i%2, i/2
			if strip%4 != 0 {
				y = short - 1 - y
			}
			if cell := x*along + y*across; x < long && cell != blank {
				groups[cell] = byte('a' + placed/size)
				placed++
			}
		}
	}
	return layout{s, string(groups)}
}

// largeLayout returns the layout whose tables are stored, if s has one.
func largeLayout(s shape, blank int) (layout, bool) {
	_, large := drawnLayouts(s)
	if large == "" {
		return layout{}, false
	}
	return drawnLayout(s, large, blank), true
}

// drawnLayout gives the corner the group of the cell that the blank takes.
func drawnLayout(s shape, drawing string, blank int) layout {
	groups := []byte(strings.ReplaceAll(drawing, " ", ""))
	groups[0], groups[blank] = groups[blank], groups[0]
	return layout{s, string(groups)}
}

func (l layout) blank() int { return strings.IndexByte(l.groups, noGroup) }

// homes returns the cells of each group, in order.
func (l layout) homes() (homes [][]int) {
	for cell, letter := range []byte(l.groups) {
		if letter == noGroup {
			continue
		}
		for int(letter-'a') >= len(homes) {
			homes = append(homes, nil)
		}
		homes[letter-'a'] = append(homes[letter-'a'], cell)
	}
	return homes
}

// valid reports whether l, which a file gave, can be used.
func (l layout) valid() bool {
	if len(l.groups) != l.cells() || strings.Count(l.groups, string(noGroup)) != 1 {
		return false
	}
	for _, letter := range []byte(l.groups) {
		if letter != noGroup && letter-'a' >= maxGroups {
			return false
		}
	}
	for _, cells := range l.homes() {
		if len(cells) == 0 || len(cells) > maxGroupSize {
			return false
		}
	}
	return true
}

// symmetry maps each cell of a board to its image under flips and a transposition.
type symmetry [MaxCells]uint8

// symmetries returns the least cell that a symmetry of s takes blank to, and
// the symmetries that do.
func (s shape) symmetries(blank uint8) (least int, all []symmetry) {
	least = MaxCells
	for kind := range 8 {
		if kind&4 != 0 && s.width != s.height {
			break
		}
		var image symmetry
		for cell := range uint8(s.cells()) {
			x, y := cell%s.width, cell/s.width
			if kind&1 != 0 {
				x = s.width - 1 - x
			}
			if kind&2 != 0 {
				y = s.height - 1 - y
			}
			if kind&4 != 0 {
				x, y = y, x
			}
			image[cell] = y*s.width + x
		}
		if int(image[blank]) < least {
			least, all = int(image[blank]), nil
		}
		if int(image[blank]) == least {
			all = append(all, image)
		}
	}
	return least, all
}
