package explain

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/width"
)

const treeFormat = "a tree is written like " + exampleTree + " or A(B(3,12),C(2,4))"

// treeParser reads nested lists of numbers, with or without names:
// [[3,12],[2,4]], A(B(3,12),C(D=2,E:4)) or (A (B 3 12) (C 2 4)).
type treeParser struct {
	tree *userTree
	// rest is the text from the token at hand on.
	rest string
	open []openList
	// name waits for the list or the number that it names.
	name string
	// sided is set once it is settled which side moves at the root.
	sided bool
}

type openList struct {
	node   int
	closer string
	named  bool
}

// parseTree reads a tree. The names MAX and MIN say who moves at a node.
func parseTree(text string, minRoot bool) (*userTree, error) {
	text = width.Fold.String(text)
	t := &userTree{path: []int{0}, minRoot: minRoot}
	p := treeParser{tree: t, sided: minRoot}
	for p.rest = strings.TrimLeftFunc(text, isSeparator); p.rest != ""; p.rest = strings.TrimLeftFunc(p.rest, isSeparator) {
		token := nextToken(p.rest)
		if err := p.take(token, p.rest[len(token):]); err != nil {
			before := text[:len(text)-len(p.rest)]
			column := len([]rune(before[strings.LastIndexByte(before, '\n')+1:])) + 1
			return nil, fmt.Errorf("line %d, column %d: %w", strings.Count(before, "\n")+1, column, err)
		}
		p.rest = p.rest[len(token):]
	}
	if len(p.open) > 0 {
		return nil, fmt.Errorf("the tree ends with %s not closed", count(len(p.open), "list", "lists"))
	}
	if len(t.nodes) < 2 {
		return nil, errors.New(treeFormat)
	}
	slices.Sort(t.values)
	t.values = slices.Compact(t.values)
	t.nameLists()
	return t, nil
}

func isSeparator(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(",;、", r) }

// nextToken returns the mark or the word that text starts with.
func nextToken(text string) string {
	end := strings.IndexFunc(text, func(r rune) bool { return isSeparator(r) || strings.ContainsRune("[](){}:=", r) })
	if end < 0 {
		return text
	}
	return text[:max(end, 1)]
}

// take reads one token, which the text after follows.
func (p *treeParser) take(token, after string) error {
	word := strings.Trim(token, `"'`)
	value, notNumber := strconv.ParseFloat(strings.NewReplacer("−", "-", "∞", "inf").Replace(word), 64)
	next := strings.TrimLeftFunc(after, unicode.IsSpace)
	switch {
	case len(p.tree.nodes) > 0 && len(p.open) == 0:
		return fmt.Errorf("%.20q follows the end of the tree", token)
	case (token == ":" || token == "=") && p.name != "":
		return nil
	case startsWithAny(token, "{}:="):
		return fmt.Errorf("%q does not belong here: %s", token, treeFormat)
	case token == "[" || token == "(":
		named := p.name != ""
		err := p.add(treeNode{})
		p.open = append(p.open, openList{len(p.tree.nodes) - 1, map[string]string{"[": "]", "(": ")"}[token], named})
		return err
	case p.name != "" && (notNumber != nil || startsWithAny(next, ":=")):
		return fmt.Errorf("%.20q has no value and no children", p.name)
	case token == "]" || token == ")":
		return p.closeList(token)
	case startsWithAny(next, ":=") && word != "":
		p.name = word
		return nil
	case notNumber == nil && !math.IsNaN(value):
		p.tree.values = append(p.tree.values, value)
		return p.add(treeNode{value: value})
	case errors.Is(notNumber, strconv.ErrSyntax) && strings.IndexFunc(word, unicode.IsLetter) == 0:
		return p.takeName(word, after, next)
	}
	return fmt.Errorf("%.20q is not a number", token)
}

func startsWithAny(text, marks string) bool { return text != "" && strings.Contains(marks, text[:1]) }

// takeName gives a name to the list that follows it, or that it heads.
func (p *treeParser) takeName(name, after, next string) error {
	// In [x,3], x is likelier a slip than a name, unless it is quoted.
	if last := len(p.open) - 1; last >= 0 && !startsWithAny(after, "[(") && (!startsWithAny(next, ",;") || startsWithAny(p.rest, `"'`)) {
		if list := &p.open[last]; !list.named && p.tree.nodes[list.node].children == nil && !startsWithAny(next, "])") {
			list.named = true
			return p.setName(list.node, last, name)
		}
	}
	if !startsWithAny(next, "[(") {
		return fmt.Errorf("%.20q is not a number: a leaf with a name is written like D=3", name)
	}
	p.name = name
	return nil
}

// setName names the node at a depth.
func (p *treeParser) setName(node, depth int, name string) error {
	isMin := strings.EqualFold(name, "min")
	if !isMin && !strings.EqualFold(name, "max") {
		p.tree.nodes[node].name = name
		return nil
	}
	minRoot := isMin == (depth%2 == 0)
	if p.sided && minRoot != p.tree.minRoot {
		return fmt.Errorf("%s cannot move here: the sides take turns from the root", name)
	}
	p.tree.minRoot, p.sided = minRoot, true
	return nil
}

func (p *treeParser) closeList(token string) error {
	last := len(p.open) - 1
	switch {
	case last < 0 || p.open[last].closer != token:
		return fmt.Errorf("%q closes no list of its kind", token)
	case p.tree.nodes[p.open[last].node].children == nil:
		return errors.New("an empty list has no value")
	}
	p.open = p.open[:last]
	return nil
}

// add appends a node to the innermost open list, with the name that waits.
func (p *treeParser) add(node treeNode) error {
	t, name := p.tree, p.name
	if len(t.nodes) == MaxTreeNodes || len(p.open) > MaxTreeDepth {
		return fmt.Errorf("a tree has at most %d nodes and %d levels", MaxTreeNodes, MaxTreeDepth)
	}
	if len(p.open) > 0 {
		parent := &t.nodes[p.open[len(p.open)-1].node]
		node.place, parent.children = len(parent.children), append(parent.children, len(t.nodes))
	}
	t.nodes, t.depth, p.name = append(t.nodes, node), max(t.depth, len(p.open)), ""
	return p.setName(len(t.nodes)-1, len(p.open), name)
}
