package explain

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/puzzles"
	"github.com/boyi-engine/boyi/statespace"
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
	nodes   []treeNode
	values  []float64 // of the leaves, sorted, each once
	depth   int
	path    []int // the node after each move
	minRoot bool
	// order says in what order children are searched.
	order string
}

type treeNode struct {
	// name is empty for a leaf that was given none.
	name string
	// place is its index among its siblings, as they were written.
	place    int
	children []int
	value    float64
}

// leafText writes a leaf's value in full.
func leafText(value float64) string {
	format := byte('f')
	if size := math.Abs(value); size >= 1e21 || size < 1e-6 {
		format = 'g'
	}
	return strings.NewReplacer("-", "−", "Inf", "∞").Replace(strconv.FormatFloat(value+0, format, -1, 64))
}

// nameLists names the inner nodes that have no name, level by level: A to Z,
// then AA, AB and on.
func (t *userTree) nameLists() {
	taken := map[string]bool{}
	for _, node := range t.nodes {
		taken[strings.ToUpper(node.name)] = true
	}
	named := 0
	for queue := []int{0}; len(queue) > 0; queue = queue[1:] {
		node := &t.nodes[queue[0]]
		for node.name == "" && node.children != nil {
			named++
			name := ""
			for n := named; n > 0; n = (n - 1) / 26 {
				name = string(rune('A'+(n-1)%26)) + name
			}
			if !taken[name] {
				node.name = name
			}
		}
		queue = append(queue, node.children...)
	}
}

// arrange puts each node's children in the order in which they are searched.
func (t *userTree) arrange(order string) error {
	arrange := func([]int) {}
	switch strings.ToLower(strings.TrimSpace(order)) {
	case "":
		t.order = "from left to right"
	case puzzles.Reverse:
		t.order, arrange = "from right to left (so the picture is mirrored)", slices.Reverse[[]int]
	case puzzles.ByName:
		t.order, arrange = "in alphabetical order", func(children []int) {
			slices.SortStableFunc(children, func(a, b int) int { return statespace.CompareNames(t.nodes[a].name, t.nodes[b].name) })
		}
	default:
		return refusef("the order of a tree is %s or %s, not %.40q", puzzles.Reverse, puzzles.ByName, order)
	}
	for _, node := range t.nodes {
		arrange(node.children)
	}
	return nil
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

func (t *userTree) MoveText(m games.Move) string {
	switch node := t.nodes[m]; {
	case node.children != nil:
		return node.name
	case node.name == "":
		return leafText(node.value)
	default:
		return node.name + "=" + leafText(node.value)
	}
}

// Evaluate returns the leaf's rank among all values. Minimax only compares, so
// ranks let a tree hold numbers of any size and precision.
func (t *userTree) Evaluate() games.Score {
	rank, _ := slices.BinarySearch(t.values, t.here().value)
	score := games.Score(rank) - games.MaxEval
	if (len(t.path)%2 == 0) != t.minRoot {
		return -score
	}
	return score
}

// valueOf returns the leaf value that MAX's score stands for.
func (t *userTree) valueOf(score games.Score) float64 { return t.values[score+games.MaxEval] }
