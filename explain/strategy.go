package explain

import (
	"context"
	"fmt"

	"github.com/boyi-engine/boyi/andor"
	"github.com/boyi-engine/boyi/explain/internal/picture"
	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/statespace"
)

// fitsWhole reports whether all of g's positions make at most size nodes.
func fitsWhole(ctx context.Context, g games.Game, size int) bool {
	if len(g.Moves(nil)) >= size {
		return false
	}
	game := andor.NewGame(g, true)
	o := game.Options()
	o.Limits.Nodes = int64(size)
	r, err := andor.Exhaustive(ctx, game, andor.Start, o)
	return err == nil && r.Status != statespace.Limited && r.Graph.Len() <= size
}

// drawStrategy finds out by AO* which side can force a win, and draws how:
// among all positions if they fit, and otherwise alone.
func drawStrategy(ctx context.Context, g games.Game, subject string, r Request) (*picture.Picture, error) {
	d := strategyDrawing{size: r.Size, whole: fitsWhole(ctx, g, r.Size), index: map[andor.Position]int{}}
	var result andor.Result[andor.Position]
	for _, maxWins := range []bool{true, false} {
		d.gameView = newGameView(g, maxWins)
		o := d.Options()
		o.Limits = r.limits()
		var err error
		if result, err = andor.Search(ctx, d.gameView, andor.Start, o); err != nil {
			return nil, err
		}
		if result.Status != statespace.Unsolvable {
			break
		}
	}
	winner, loser := "MAX", "MIN"
	if !d.maxWins {
		winner, loser = loser, winner
	}
	d.p = picture.New("A winning strategy for " + subject)
	d.plan = map[andor.Position]andor.Node[andor.Position]{}
	switch result.Status {
	case statespace.Solved:
		for _, n := range result.Solution {
			d.plan[n.Problem] = n
		}
		d.p.Summary = []string{
			fmt.Sprintf("MAX moves first. %s can force a win, in %s against the best defence.", winner, count(int(result.Cost), "ply", "plies")),
			fmt.Sprintf("The strategy holds one move for %s, and all of %s's, which an arc joins.", winner, loser),
		}
	case statespace.Unsolvable:
		d.p.Title, d.p.Summary = "No winning strategy for "+subject, []string{"Neither side can force a win: with best play the game is drawn."}
	default:
		d.p.Title, d.p.Summary = "No strategy found for "+subject, []string{limitNote(result.Summary)}
	}
	d.p.Legend = []picture.Meaning{
		{Tone: picture.Chosen, Text: winner + "'s strategy"}, {Tone: picture.Solved, Text: winner + " has won"}, {Tone: picture.Current, Text: "this step"},
	}
	d.addPositions()
	d.p.Step(d.p.Summary[0])
	d.markStrategy(winner, loser)
	return d.p, nil
}

type strategyDrawing struct {
	gameView
	p     *picture.Picture
	size  int
	whole bool
	plan  map[andor.Position]andor.Node[andor.Position]

	positions []andor.Position // by node
	index     map[andor.Position]int
}

// planned reports whether the strategy goes from one position to another.
func (d *strategyDrawing) planned(from, to andor.Position) bool {
	n, ok := d.plan[from]
	return ok && (!d.WinnerMoves(from) || n.Parts()[0] == to)
}

// addPositions draws the positions breadth first, so that a cut keeps the top.
func (d *strategyDrawing) addPositions() {
	d.positions = []andor.Position{andor.Start}
	d.index[andor.Start] = d.p.AddNode(d.node(andor.Start))
	for from := 0; from < len(d.positions); from++ {
		position := d.positions[from]
		d.p.Nodes[from].Notes = d.ending(position, d.p.Nodes[from].Role)
		branches := d.Branches(position)
		for _, b := range branches {
			if !d.whole && !d.planned(position, b.To) {
				continue
			}
			if _, drawn := d.index[b.To]; !drawn {
				if len(d.positions) == d.size {
					d.p.Cut = cutNote(d.size, "it shows the strategy's first moves")
					continue
				}
				d.positions, d.index[b.To] = append(d.positions, b.To), d.p.AddNode(d.node(b.To))
			}
			edge := picture.Edge{From: from, To: d.index[b.To], Label: games.FormatMove(d.At(position), b.Move, games.Plain)}
			if len(d.plan) > 0 && !d.WinnerMoves(position) && len(branches) > 1 {
				edge.Connector = from + 1
			}
			d.p.AddEdge(edge)
		}
	}
	switch covered := count(len(d.plan), "position", "positions"); {
	case d.whole && len(d.plan) > 0:
		d.p.Summary = append(d.p.Summary, fmt.Sprintf("It covers %s of the game's %d.", covered, len(d.positions)))
	case len(d.plan) > 0:
		d.p.Summary = append(d.p.Summary, fmt.Sprintf("It covers %s. The rest of the game is too large to draw.", covered))
	}
}

// ending says how the game has ended at p, where side would move.
func (d *strategyDrawing) ending(p andor.Position, side string) []string {
	switch d.At(p).Outcome() {
	case games.Win:
		return []string{side + " wins"}
	case games.Loss:
		return []string{side + " loses"}
	case games.Draw:
		return []string{"draw"}
	default:
		return nil
	}
}

// markStrategy takes a step for each position of the strategy.
func (d *strategyDrawing) markStrategy(winner, loser string) {
	for from, position := range d.positions {
		n, ok := d.plan[position]
		if !ok {
			continue
		}
		node := &d.p.Nodes[from]
		if d.IsTerminal(position) {
			node.Tone = picture.Solved
			d.p.Step(fmt.Sprintf("At %s, %s has won.", node.Label, winner))
			continue
		}
		var moves []string
		for _, b := range d.Branches(position) {
			if d.planned(position, b.To) {
				moves = append(moves, games.FormatMove(d.At(position), b.Move, games.Plain))
			}
		}
		for i, e := range d.p.Edges {
			if e.From == from && d.planned(position, d.positions[e.To]) {
				d.p.Edges[i].Tone = picture.Chosen
			}
		}
		caption := fmt.Sprintf("At %s, %s plays %s, and wins within %s.", node.Label, winner, list(moves), count(int(n.Cost), "ply", "plies"))
		if !d.WinnerMoves(position) {
			caption = fmt.Sprintf("At %s, %s has %s; whatever it plays, it loses.", node.Label, loser, list(moves))
		}
		node.Tone = picture.Current
		d.p.Step(caption)
		node.Tone = picture.Chosen
	}
}
