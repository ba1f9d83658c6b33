package graph

import (
	"errors"
	"slices"
	"strings"
)

var errNoEdge = errors.New(`expected an edge such as "S A 3", "S->A:3" or "New York, Boston, 3"`)

// typedEdge is an edge as it was written.
type typedEdge struct {
	from, to string
	// cost is empty if there is none.
	cost string
	way  way
}

// parseEdge reads two names and perhaps a cost.
func parseEdge(words []word) (typedEdge, error) {
	last := len(words) - 1
	if _, isArrow := arrows[words[last].mark]; last > 0 && isNumber(words[last].text) && !isArrow {
		if e, err := parseEnds(words[:last]); err == nil {
			if e.cost = words[last].text; words[last].mark == "," && last > 1 && isNumber(words[last-1].text) && words[last-1].mark == "" {
				return e, errors.New("a cost has a comma in it: write 1.5 or 1200")
			}
			return e, nil
		}
	}
	return parseEnds(words)
}

// parseEnds reads two names, which an arrow, a separator, a space or a hyphen divides.
func parseEnds(words []word) (e typedEdge, err error) {
	groups := splitBefore(words, "->", "<-", "<->", "-", ",", ";", "\t", "|")
	if len(groups) == 1 {
		groups = splitBefore(words, "")
	}
	if len(words) == 1 && !words[0].quoted {
		if names := strings.Split(words[0].text, "-"); len(names) == 2 && !slices.Contains(names, "") {
			return typedEdge{from: names[0], to: names[1], way: dashed}, nil
		}
	}
	if len(groups) != 2 {
		return e, errNoEdge
	}
	if e.from, err = nameOf(groups[0]); err != nil {
		return e, err
	}
	e.to, err = nameOf(groups[1])
	if e.way = arrows[groups[1][0].mark]; groups[1][0].mark == "<-" {
		e.from, e.to = e.to, e.from
	}
	return e, err
}
