// Package explain shows a search step by step: minimax and α-β on a game or on
// a tree of numbers, the state-space methods on a puzzle, and AO* on an AND/OR
// graph. It only watches the real algorithms, through their events.
package explain

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/boyi-engine/boyi/explain/internal/picture"
	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/puzzles"
	"github.com/boyi-engine/boyi/statespace"
)

// Sizes and limits.
const (
	// DefaultSize is the most nodes in a picture, unless a request says otherwise.
	DefaultSize = 100
	// MaxSize is the most that a request may ask for.
	MaxSize = 2000
	// DefaultDepth is the horizon of a game's search, in plies.
	DefaultDepth = 2
	// DefaultNodes is the most nodes that one search visits or expands.
	DefaultNodes = 1_000_000
	// memoryLimit is the most bytes that one search holds.
	memoryLimit = 256 << 20
	// stepsPerNode bounds the steps of a search that keeps returning to its nodes.
	stepsPerNode = 5
	// edgesPerNode bounds the edges of a picture likewise.
	edgesPerNode = 4
	// smallGraph is the most edges of a graph that is drawn whole unasked.
	smallGraph = 32
)

// Tree is the subject whose instance is nested lists of leaf values, such as
// [[3,12],[2,4]] or with names A(B(3,12),C(2,4)), or the name of a file that holds them.
const Tree = "tree"

func refusef(format string, args ...any) error {
	return puzzles.RequestError{Err: fmt.Errorf(format, args...)}
}

// Explainer explains searches of the games and puzzles that it is given.
type Explainer struct {
	Games   games.Catalog
	Puzzles puzzles.Catalog
	// Env opens the files that instances name. The zero value opens none.
	Env puzzles.Env
}

// Request says what to explain. Only Subject is required.
type Request struct {
	// Subject is a game, a puzzle or [Tree].
	Subject string
	// Instance is a position or an instance. Empty means the start, or an example.
	Instance string
	// Algorithm is alphabeta or minimax for a tree; those, strategy or aostar
	// for a game; and for a puzzle, one of its own or states, which draws the
	// state graph.
	Algorithm string
	// Heuristic, Weight and Capacity are for puzzles, as in [puzzles.Request].
	Heuristic string
	Weight    float64
	Capacity  int
	// Depth is the horizon of a game's search, or a puzzle's depth limit.
	Depth int
	// Nodes replaces [DefaultNodes], and Size replaces [DefaultSize].
	Nodes int64
	Size  int
	// Unmerged makes minimax and α-β search each of several symmetric moves.
	Unmerged bool
	// Conventions are for puzzles. A [Tree] takes an Order that is no list.
	Conventions puzzles.Conventions
	// MinRoot has MIN move at the root of minimax or α-β.
	MinRoot bool
}

// Explain runs the search that r asks for, and returns its picture. A search
// that meets a limit is explained as far as it went. If ctx ends first, the
// error is ctx's. A fault in r's names or numbers, as opposed to its instance, is
// a [puzzles.RequestError].
func (x Explainer) Explain(ctx context.Context, r Request) (*Explanation, error) {
	if r.Depth < 0 || r.Nodes < 0 {
		return nil, refusef("the depth and the node limit must not be negative")
	}
	if r.Size = cmp.Or(r.Size, DefaultSize); r.Size < 2 || r.Size > MaxSize {
		return nil, refusef("a picture holds 2 to %d nodes, not %d", MaxSize, r.Size)
	}
	r.Nodes = cmp.Or(r.Nodes, DefaultNodes)
	r.Subject, r.Algorithm = strings.ToLower(strings.TrimSpace(r.Subject)), strings.ToLower(strings.TrimSpace(r.Algorithm))
	e, err := x.dispatch(ctx, r)
	if err = cmp.Or(ctx.Err(), err); err != nil {
		return nil, err
	}
	return e, nil
}

// drawnInFull explains a picture that holds every step of its search.
func drawnInFull(p *picture.Picture, err error) (*Explanation, error) {
	if err != nil {
		return nil, err
	}
	return newExplanation(p), nil
}

func (x Explainer) dispatch(ctx context.Context, r Request) (*Explanation, error) {
	if spec, err := x.Puzzles.Find(r.Subject); err == nil {
		return x.puzzle(ctx, spec, r)
	}
	if x.Env.Goal != "" {
		return nil, refusef("a separate goal is for puzzles, not for %.40q", r.Subject)
	}
	if r.Subject == Tree {
		return drawnInFull(x.tree(ctx, r))
	}
	spec, err := x.Games.Find(r.Subject)
	base, _, _ := strings.Cut(r.Subject, ":")
	switch names := x.subjects(); {
	case err == nil && r.Subject != "":
		return game(ctx, spec, r)
	case slices.ContainsFunc(x.Games, func(s games.Spec) bool { return s.Name == base }):
		return nil, puzzles.RequestError{Err: err}
	default:
		return nil, refusef("cannot explain %.40q: choose among %s", r.Subject, strings.Join(names, ", "))
	}
}

// find returns why no file has a name, or nil if one does.
func (x Explainer) find(name string) error {
	if x.Env.Open == nil {
		return puzzles.ErrNoFiles
	}
	file, err := x.Env.Open(name)
	if err != nil {
		return err
	}
	return file.Close()
}

// subjects returns the names of all that can be explained.
func (x Explainer) subjects() (names []string) {
	for _, s := range x.Games {
		names = append(names, s.Name)
	}
	for _, s := range x.Puzzles {
		names = append(names, s.Name)
	}
	return append(names, Tree)
}

func (r Request) limits() statespace.Limits {
	return statespace.Limits{Nodes: r.Nodes, Depth: r.Depth, Memory: memoryLimit}
}

func cutNote(size int, shown string) string {
	return fmt.Sprintf("The picture is cut at %d nodes: %s.", size, shown)
}

// limitNote says that a search gave no answer, and why.
func limitNote(s statespace.Summary) string {
	return fmt.Sprintf("The search stopped at its limit on %s, after %s.", s.Limit, count(s.Expanded, "expansion", "expansions"))
}
