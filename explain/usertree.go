package explain

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/boyi-engine/boyi/games"
)

// The limits of a user's tree.
const (
	MaxTreeNodes = 30_000
	MaxTreeDepth = 100
)

// userTree is a game whose positions are the nodes of a tree that a user wrote.
//
// Minimax takes static values only at its horizon, so a leaf above the lowest
// level has one idle move, which stays where it is.
type userTree struct {
	nodes  []treeNode
	values []float64 // of the leaves, sorted, each once
	depth  int
	path   []int // the node after each move
}

type treeNode struct {
	name     string
	children []int
	value    float64
}

// parseTree reads nested lists of numbers: [[3,12,8],[2,4,6]], or ((3 12 8) (2 4 6)).
func parseTree(text string) (*userTree, error) {
	t := &userTree{path: []int{0}}
	var open []int // the lists not yet closed
	var closers []rune
	for rest := text; ; {
		if rest = strings.TrimLeftFunc(rest, isSeparator); rest == "" {
			break
		}
		token := nextToken(rest)
		var err error
		switch {
		case len(t.nodes) > 0 && len(open) == 0:
			err = fmt.Errorf("%.20q follows the end of the tree", token)
		case token == "]" || token == ")":
			if err = t.checkClosing(open, closers, token); err == nil {
				open, closers = open[:len(open)-1], closers[:len(closers)-1]
			}
		default:
			err = t.add(token, open)
			if closer, ok := map[string]rune{"[": ']', "(": ')'}[token]; ok {
				open, closers = append(open, len(t.nodes)-1), append(closers, closer)
			}
		}
		if err != nil {
			before := text[:len(text)-len(rest)]
			column := len([]rune(before[strings.LastIndexByte(before, '\n')+1:])) + 1
			return nil, fmt.Errorf("line %d, column %d: %w", strings.Count(before, "\n")+1, column, err)
		}
		rest = rest[len(token):]
	}
	if len(open) > 0 {
		return nil, fmt.Errorf("the tree ends with %s not closed", count(len(open), "list", "lists"))
	}
	if len(t.nodes) < 2 {
		return nil, errors.New("a tree is nested lists of numbers, such as [[3,12,8],[2,4,6],[14,5,2]]")
	}
	slices.Sort(t.values)
	t.values = slices.Compact(t.values)
	t.nameLists()
	return t, nil
}

func isSeparator(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(",;，", r) }

// nextToken returns the bracket or the word that text starts with.
func nextToken(text string) string {
	end := strings.IndexFunc(text, func(r rune) bool { return isSeparator(r) || strings.ContainsRune("[]()", r) })
	if end < 0 {
		return text
	}
	return text[:max(end, 1)]
}

func (t *userTree) checkClosing(open []int, closers []rune, token string) error {
	switch {
	case len(open) == 0 || string(closers[len(closers)-1]) != token:
		return fmt.Errorf("%q closes no list of its kind", token)
	case len(t.nodes[open[len(open)-1]].children) == 0:
		return errors.New("an empty list has no value")
	default:
		return nil
	}
}

// add appends the list that token opens, or the leaf that it is, to the
// innermost open list.
func (t *userTree) add(token string, open []int) error {
	if len(t.nodes) == MaxTreeNodes || len(open) > MaxTreeDepth {
		return fmt.Errorf("a tree has at most %d nodes and %d levels", MaxTreeNodes, MaxTreeDepth)
	}
	var node treeNode
	if token != "[" && token != "(" {
		value, err := strconv.ParseFloat(strings.NewReplacer("−", "-", "∞", "inf").Replace(token), 64)
		if err != nil || math.IsNaN(value) {
			return fmt.Errorf("%.20q is not a number", token)
		}
		node = treeNode{name: leafText(value), value: value}
		t.values = append(t.values, value)
	}
	if len(open) > 0 {
		parent := &t.nodes[open[len(open)-1]]
		parent.children = append(parent.children, len(t.nodes))
	}
	t.nodes, t.depth = append(t.nodes, node), max(t.depth, len(open))
	return nil
}

// leafText writes a leaf's value in full.
func leafText(value float64) string {
	format := byte('f')
	if size := math.Abs(value); size >= 1e21 || size < 1e-6 {
		format = 'g'
	}
	return strings.NewReplacer("-", "−", "Inf", "∞").Replace(strconv.FormatFloat(value+0, format, -1, 64))
}

// nameLists names the inner nodes level by level: A to Z, then AA, AB and on.
func (t *userTree) nameLists() {
	named := 0
	for queue := []int{0}; len(queue) > 0; queue = queue[1:] {
		if node := &t.nodes[queue[0]]; node.children != nil {
			named++
			for n := named; n > 0; n = (n - 1) / 26 {
				node.name = string(rune('A'+(n-1)%26)) + node.name
			}
			queue = append(queue, node.children...)
		}
	}
}

func (t *userTree) here() treeNode { return t.nodes[t.path[len(t.path)-1]] }

// Moves are the indexes of the nodes that they lead to.
func (t *userTree) Moves(buf []games.Move) []games.Move {
	if t.here().children == nil {
		return append(buf, games.Move(t.path[len(t.path)-1]))
	}
	for _, child := range t.here().children {
		buf = append(buf, games.Move(child))
	}
	return buf
}

func (t *userTree) Play(m games.Move)      { t.path = append(t.path, int(m)) }
func (t *userTree) Undo(games.Move)        { t.path = t.path[:len(t.path)-1] }
func (t *userTree) Outcome() games.Outcome { return games.Ongoing }
func (t *userTree) Key() uint64            { return uint64(t.path[len(t.path)-1]) }

func (t *userTree) Clone() games.Game {
	clone := *t
	clone.path = slices.Clone(t.path)
	return &clone
}

func (t *userTree) MoveText(m games.Move) string { return t.nodes[m].name }

// Evaluate returns the leaf's rank among all values. Minimax only compares, so
// ranks let a tree hold numbers of any size and precision.
func (t *userTree) Evaluate() games.Score {
	rank, _ := slices.BinarySearch(t.values, t.here().value)
	score := games.Score(rank) - games.MaxEval
	if len(t.path)%2 == 0 {
		return -score
	}
	return score
}

// valueOf returns the leaf value that MAX's score stands for.
func (t *userTree) valueOf(score games.Score) float64 { return t.values[score+games.MaxEval] }
