package explain

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/boyi-engine/boyi/andor"
	"github.com/boyi-engine/boyi/explain/internal/picture"
	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/minimax"
	"github.com/boyi-engine/boyi/puzzles"
	"github.com/boyi-engine/boyi/statespace"
)

// The algorithms for games.
const (
	alphaBeta    = "alphabeta"
	plainMinimax = "minimax"
	strategy     = "strategy"
	aoStar       = "aostar"
)

const exampleTree = "[[3,12,8],[2,4,6],[14,5,2]]"

// checkGameRequest refuses what a search of a game would silently ignore.
func checkGameRequest(r Request, algorithms ...string) error {
	switch {
	case r.Algorithm != "" && !slices.Contains(algorithms, r.Algorithm):
		return refusef("unknown algorithm %.40q: %s has %s", r.Algorithm, r.Subject, list(algorithms))
	case r.Heuristic != "" || r.Weight != 0 || r.Capacity != 0:
		return refusef("a heuristic, a weight and a capacity are for puzzles, not for %s", r.Subject)
	case !(puzzles.Conventions{TieBreak: r.Conventions.TieBreak, GoalTest: r.Conventions.GoalTest}).IsDefault():
		return refusef("a tie-break and a goal test are for puzzles, not for %s", r.Subject)
	case r.Conventions.Order != "" && r.Subject != Tree:
		return refusef("an order is for puzzles and trees, not for %s", r.Subject)
	case r.MinRoot && (r.Algorithm == strategy || r.Algorithm == aoStar):
		return refusef("a MIN root is for alphabeta and minimax, not for %s", r.Algorithm)
	case r.Depth > minimax.MaxPlies:
		return refusef("the depth is at most %d", minimax.MaxPlies)
	default:
		return nil
	}
}

func game(ctx context.Context, spec games.Spec, r Request) (*Explanation, error) {
	r.Algorithm = statespace.ShortName(r.Algorithm)
	if err := checkGameRequest(r, alphaBeta, plainMinimax, strategy, aoStar); err != nil {
		return nil, err
	}
	setup, err := spec.Setup(r.Instance)
	if err != nil {
		return nil, err
	}
	g := setup.Game
	if p, ok := g.(games.Preparer); ok {
		if err := p.Prepare(ctx); err != nil {
			return nil, err
		}
	}
	root, subject := positionNode(g, "", true), spec.Name
	if root.Board == nil && root.Label != "" {
		subject += " " + abridged(root.Label)
	}
	if r.Algorithm == "" && r.Depth == 0 && !r.MinRoot && root.Board == nil && fitsWhole(ctx, g, min(r.Size, smallGraph)) {
		r.Algorithm = strategy
	}
	switch r.Algorithm {
	case strategy:
		return drawnInFull(drawStrategy(ctx, g, subject, r))
	case aoStar:
		return drawGameReduction(ctx, g, subject, r)
	default:
		t := newGameTree(g, r)
		// Merging plays every move, which is wasted where no picture could hold them.
		t.options.Depth, t.options.MergeSymmetric = cmp.Or(r.Depth, DefaultDepth), !r.Unmerged && len(g.Moves(nil)) <= MaxSize
		return drawnInFull(t.draw(ctx, fmt.Sprintf("%s on %s, to depth %d", t.method(), subject, t.options.Depth)))
	}
}

func (x Explainer) tree(ctx context.Context, r Request) (*picture.Picture, error) {
	r.Algorithm = statespace.ShortName(r.Algorithm)
	if err := checkGameRequest(r, alphaBeta, plainMinimax); err != nil {
		return nil, err
	}
	user, err := x.readTree(cmp.Or(strings.TrimSpace(r.Instance), exampleTree), r.MinRoot)
	if err != nil {
		return nil, err
	}
	if err := user.arrange(r.Conventions.Order); err != nil {
		return nil, err
	}
	if r.Depth != 0 && r.Depth < user.depth {
		return nil, refusef("only the leaves of a tree have values, so its depth cannot be less than %d", user.depth)
	}
	t := newGameTree(user, r)
	t.user, t.options.Depth, t.options.MinRoot = user, user.depth, user.minRoot
	// Idle moves below shallow leaves must not use the budget up.
	t.budget = min(t.budget, MaxTreeNodes) * int64(user.depth)
	return t.draw(ctx, t.method()+" on a game tree")
}

// readTree reads text as a tree, or else the file that it names.
func (x Explainer) readTree(text string, minRoot bool) (*userTree, error) {
	parse := func(text string) (*userTree, error) { return parseTree(text, minRoot) }
	tree, err := parse(text)
	if err == nil {
		return tree, nil
	}
	missing := x.find(text)
	switch {
	case missing == nil:
		return puzzles.ParseNamed(text, x.Env, parse)
	case strings.ContainsAny(text, "[({（"):
		return nil, fmt.Errorf("tree: %w", err)
	}
	return nil, fmt.Errorf("%s, or is in a file: %w", treeFormat, missing)
}

func newGameTree(g games.Game, r Request) gameTree {
	return gameTree{game: g, prune: r.Algorithm != plainMinimax, budget: r.Nodes, size: r.Size, options: minimax.Options{MinRoot: r.MinRoot}}
}

func (t gameTree) method() string {
	if t.prune {
		return "α-β"
	}
	return "Minimax"
}

// gameView draws the positions of a game that is searched as an AND/OR graph.
type gameView struct {
	*andor.Game
	// maxWins says whether the side that is to win moves at the root.
	maxWins bool
}

func newGameView(g games.Game, maxWins bool) gameView {
	return gameView{andor.NewGame(g, maxWins), maxWins}
}

func (v gameView) node(p andor.Position) picture.Node {
	return positionNode(v.At(p), fmt.Sprint("position ", p), v.WinnerMoves(p) == v.maxWins)
}

func (v gameView) move(from, to andor.Position) string {
	branches := v.Branches(from)
	at := slices.IndexFunc(branches, func(b andor.Branch) bool { return b.To == to })
	return games.FormatMove(v.At(from), branches[at].Move, games.Plain)
}

func drawGameReduction(ctx context.Context, g games.Game, subject string, r Request) (*Explanation, error) {
	v := newGameView(g, true)
	search := func(ctx context.Context, listen func(andor.Event[andor.Position]) bool) (statespace.Summary, error) {
		o := v.Options()
		o.Limits, o.Listen = r.limits(), listen
		result, err := andor.Search(ctx, v, andor.Start, o)
		return result.Summary, err
	}
	reduction := reductionSearch[andor.Position, statespace.Summary]{run: search, reductionLook: reductionLook[andor.Position]{r.Size, v.node, v.move}}
	w, summary, steps, err := reduction.draw(ctx)
	if err != nil {
		return nil, err
	}
	w.conclude(summary)
	w.p.Title = fmt.Sprintf("AO* on %s: can MAX force a win?", subject)
	w.p.Summary = append(w.p.Summary, "A cost is the number of plies to MAX's win against the best defence.")
	return newExplanation(w.p).replayedBy(reduction.replayer(steps), steps), nil
}
