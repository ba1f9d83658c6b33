package graph

import (
	"fmt"
	"slices"
	"strings"

	"github.com/boyi-engine/boyi/internal/format/jsonread"
	"github.com/boyi-engine/boyi/internal/format/textio"
)

// lister reads a draft from an edge on each line.
type lister struct {
	*draft
	line int
	// columns is the header on the line numbered header, if there is one.
	columns *columns
	header  int
	// estimating is set under a line "h:", where "S 7" is an estimate.
	estimating bool
	// costed says that some edge has a cost, and uncosted that some has none.
	costed, uncosted bool
	// doubts can be settled only when the whole graph is known.
	doubts []doubt
}

// doubt is a fault of a line, if holds says so.
type doubt struct {
	line  int
	holds func() bool
	err   error
}

func (l *lister) doubt(holds func() bool, format string, args ...any) {
	l.doubts = append(l.doubts, doubt{l.line, holds, fmt.Errorf(format, args...)})
}

func (d *draft) readLines(text string) error {
	if err := textio.CheckUTF8(text); err != nil {
		return err
	}
	l := &lister{draft: d}
	d.typed = true
	text = straightQuotes.Replace(jsonread.NarrowPunctuation(text))
	var titles int
	if l.columns, titles = findColumns(text); l.columns == nil {
		titles = countTitles(text)
	} else {
		// Only titles are skipped above the header.
		l.header, titles = titles, min(countTitles(text), titles)
	}
	for line := range strings.Lines(text) {
		if l.line++; l.line <= titles || l.line == l.header {
			continue
		}
		if err := l.readLine(strings.Trim(line, " \r\n")); err != nil {
			return fmt.Errorf("line %d: %w", l.line, err)
		}
	}
	for _, doubt := range l.doubts {
		if doubt.holds() {
			return fmt.Errorf("line %d: %w", doubt.line, doubt.err)
		}
	}
	if len(d.names) == 0 {
		return errNoEdge
	}
	return nil
}

// keywordOf returns the field of a graph that a word names, or "".
func keywordOf(w word) string {
	fields := []string{startField, goalField, edgesField, estimateField, nodesField, "directed", "undirected"}
	if at := jsonread.FieldIndex(fields, strings.ToLower(w.text)); at >= 0 && !w.quoted {
		name, _, _ := strings.Cut(fields[at], " ")
		return name
	}
	return ""
}

func (l *lister) readLine(line string) error {
	if l.columns != nil && l.line > l.header && !l.estimating {
		if e, isRow, err := l.columns.edge(line); isRow && (err != nil || e.from == "") {
			return err
		} else if isRow {
			return l.add(e)
		}
	}
	words, err := splitWords(line)
	if err != nil || len(words) == 0 {
		return err
	}
	if len(words) == 4 && strings.EqualFold(words[0].text, "from") && strings.EqualFold(words[2].text, "to") {
		l.start, l.ends.goals = words[1].text, []string{words[3].text}
		return nil
	}
	isCall := strings.Contains(strings.ToLower(line), "h(")
	for _, statement := range splitStatements(words, ";") {
		statement[0].mark = ""
		done, err := l.readKeyword(statement, isCall)
		if !done {
			err = l.readStatement(statement)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// splitStatements divides words at mark if each part could be a statement. Otherwise the mark divides cells.
func splitStatements(words []word, mark string) [][]word {
	groups := splitBefore(words, mark)
	if slices.ContainsFunc(groups, func(g []word) bool {
		return len(g) == 1 && !strings.Contains(strings.TrimLeft(g[0].text, "-"), "-") && !strings.HasSuffix(keywordOf(g[0]), "directed")
	}) {
		return [][]word{words}
	}
	return groups
}

// readKeyword reads a statement such as "start: S" or "h(S) = 7", and reports whether it was one.
func (l *lister) readKeyword(words []word, isCall bool) (bool, error) {
	keyword, rest := keywordOf(words[0]), words[1:]
	labelled := len(rest) == 0 || rest[0].mark == ":" || rest[0].mark == "="
	switch {
	case keyword == "directed" && len(rest) == 0:
		l.way = oneWay
	case keyword == "undirected" && len(rest) == 0:
		l.way = bothWays
	case keyword == "edges" && labelled:
		if l.estimating = false; len(rest) > 0 {
			return true, l.readStatement(rest)
		}
	case keyword == "h" && (labelled || isCall || len(rest) > 2 || len(rest) == 2 && rest[1].mark == "="):
		l.estimating = len(rest) == 0 || l.estimating
		return true, l.readEstimates(slices.DeleteFunc(rest, func(w word) bool { return isCall && w.text == words[0].text }))
	case keyword == "start" && labelled && len(rest) > 0:
		var err error
		l.start, err = nameOf(rest)
		return true, err
	case (keyword == "goals" || keyword == "nodes") && labelled && len(rest) > 0:
		return true, l.readNames(keyword, rest)
	default:
		if name := words[0].text; keyword != "" && keyword != "edges" {
			l.doubtKeyword(keyword, name, len(rest))
		}
		return false, nil
	}
	return true, nil
}

// doubtKeyword doubts "h S 7" and "goal G", which are edges if their first word is a node.
func (l *lister) doubtKeyword(keyword, name string, more int) {
	if (keyword == "h" && more == 2 || keyword != "h" && more == 1) && !l.has(name) {
		l.doubt(func() bool {
			return name != l.start && !slices.ContainsFunc(l.pending, func(e edge) bool { return l.names[e.to] == name }) && (keyword != "start" || l.costed)
		}, `this is either an edge from the node %[1]q, which then needs quotes, or the graph's %[2]s, which needs a colon: "%[1]s:"`, name, keyword)
	}
}

func (l *lister) readNames(keyword string, words []word) error {
	groups := splitBefore(words, ",", ";", "\t")
	if len(groups) == 1 && keyword == "nodes" {
		groups = splitBefore(words, "")
	}
	for _, group := range groups {
		switch name, err := nameOf(group); {
		case err != nil:
			return err
		case name == "":
			return jsonread.ErrEmptyName
		case keyword == "nodes":
			l.list(name)
		default:
			l.ends.goals = append(l.ends.goals, name)
		}
	}
	return nil
}

// eachPair visits the names in a list such as "S=7 A=5" or "A 3, B 4", each with its number or "".
func eachPair(words []word, visit func(name, number string) error) error {
	for len(words) > 0 {
		end := 1
		for end < len(words) && words[end].mark == "" && !isNumber(words[end].text) {
			end++
		}
		name, err := nameOf(words[:end])
		number := ""
		if end < len(words) && isNumber(words[end].text) {
			number, end = words[end].text, end+1
		}
		if err == nil {
			err = visit(name, number)
		}
		if words = words[end:]; err != nil {
			return err
		}
	}
	return nil
}

func (l *lister) readEstimates(words []word) error {
	return eachPair(words, func(name, number string) error {
		h, err := jsonread.ParseCost(number, fmt.Sprintf("h of %.40q", name))
		l.estimates = append(l.estimates, estimate{name, h})
		return err
	})
}

// readStatement reads estimates, a node's neighbours, or edges.
func (l *lister) readStatement(words []word) error {
	switch hyphen := strings.Contains(words[0].text, "-") && !words[0].quoted; {
	case l.estimating:
		return l.readEstimates(words)
	case len(words) < 2 || hyphen:
	case words[1].mark == "=" && isNumber(words[1].text):
		return l.readEstimates(words)
	case words[1].mark == ":" && isNumber(words[1].text):
		return fmt.Errorf(`this is either h of %.40q, which needs the line "h:" above it, or edges, which need a line each`, words[0].text)
	case words[1].mark == ":":
		return eachPair(words[1:], func(to, cost string) error {
			return l.add(typedEdge{from: words[0].text, to: to, cost: cost})
		})
	}
	if e, err := parseEdge(words); err == nil {
		return l.add(e)
	}
	for _, group := range splitAfterCosts(words) {
		e, err := parseEdge(group)
		if err == nil {
			err = l.add(e)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (l *lister) add(e typedEdge) (err error) {
	cost := 1.0
	if e.cost != "" {
		l.costed = true
		if cost, err = jsonread.ParseCost(e.cost, "an edge's cost"); err != nil {
			return err
		}
	} else if !l.uncosted {
		l.uncosted = true
		fault := "this edge has no cost, though others do"
		if isNumber(e.to) {
			fault = fmt.Sprintf(`this is either an edge that lacks its cost, or h of %.40q, which needs the line "h:" above it`, e.from)
		}
		l.doubt(func() bool { return l.costed }, "%s", fault)
	}
	for _, name := range []string{e.from, e.to} {
		if strings.Contains(name, " ") && !l.has(name) {
			l.doubt(func() bool {
				return !slices.ContainsFunc(strings.Fields(name), func(part string) bool { return !l.has(part) })
			},
				"%.40q is either one node, or several that need an edge each", name)
		}
	}
	return l.addEdge(e.from, e.to, cost, e.way)
}
