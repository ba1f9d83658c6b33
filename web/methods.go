package web

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/boyi-engine/boyi/puzzles"
	"github.com/boyi-engine/boyi/statespace"
)

// method is what the fields of a page say about how to search.
type method struct {
	Algorithm string              `json:"algorithm"`
	Heuristic string              `json:"heuristic"`
	Depth     int                 `json:"depth"`
	Weight    float64             `json:"weight"`
	Order     string              `json:"order"`
	TieBreak  statespace.TieBreak `json:"tieBreak"`
	GoalTest  statespace.GoalTest `json:"goalTest"`
	// Root is "min" for a MIN root.
	Root string `json:"root"`
}

func (m method) conventions() puzzles.Conventions {
	return puzzles.Conventions{Order: m.Order, TieBreak: m.TieBreak, GoalTest: m.GoalTest}
}

// choices are the methods that run on one instance.
type choices struct {
	// Algorithms and Heuristics each start with the default.
	Algorithms []algorithm `json:"algorithms"`
	Heuristics []string    `json:"heuristics"`
}

// algorithm is a way to search, and the fields of a method that it heeds.
type algorithm struct {
	Name  string   `json:"name"`
	Takes []string `json:"takes"`
}

func choicesOf(instance puzzles.Instance) choices {
	methods := instance.Methods()
	_, playable := instance.(puzzles.Playable)
	c := choices{Heuristics: append([]string{}, methods.Heuristics...)}
	for _, name := range methods.Algorithms {
		if slices.Contains(methods.Inapplicable, name) {
			continue
		}
		a, searches := methods.Search(name)
		followed := puzzles.Conventions{Order: puzzles.ByName, TieBreak: statespace.Older, GoalTest: statespace.AtGeneration}.For(methods, name)
		takes := []string{}
		for field, taken := range map[string]bool{
			"heuristic": searches && a.Informed() || !playable, "weight": searches && a.Weighted(), "depth": searches,
			"order": followed.Order != "", "tieBreak": followed.TieBreak != "", "goalTest": followed.GoalTest != "",
		} {
			if taken {
				takes = append(takes, field)
			}
		}
		slices.Sort(takes)
		c.Algorithms = append(c.Algorithms, algorithm{name, takes})
	}
	return c
}

// fit returns the nearest method to m that runs: a field may be left from
// another instance or algorithm. An empty name stays, and means the default.
func (c choices) fit(m method) method {
	at := slices.IndexFunc(c.Algorithms, func(a algorithm) bool { return a.Name == m.Algorithm || a.Name == statespace.ShortName(m.Algorithm) })
	chosen := c.Algorithms[max(at, 0)]
	fitted := method{
		Heuristic: ifTaken(chosen, "heuristic", m.Heuristic), Depth: ifTaken(chosen, "depth", m.Depth), Weight: ifTaken(chosen, "weight", m.Weight),
		Order: ifTaken(chosen, "order", m.Order), TieBreak: ifTaken(chosen, "tieBreak", m.TieBreak), GoalTest: ifTaken(chosen, "goalTest", m.GoalTest),
		Root: ifTaken(chosen, "root", m.Root),
	}
	if at >= 0 {
		fitted.Algorithm = chosen.Name
	}
	if !slices.Contains(c.Heuristics, fitted.Heuristic) {
		fitted.Heuristic = ""
	}
	return fitted
}

func ifTaken[T any](a algorithm, field string, value T) (taken T) {
	if slices.Contains(a.Takes, field) {
		return value
	}
	return taken
}

// depthFor returns the depth limit of m. Depth-limited search needs one, and
// without it gets the length of the default method's path.
func (d *desk) depthFor(ctx context.Context, instance puzzles.Instance, m method) int {
	if m.Depth != 0 || m.Algorithm != statespace.DepthLimited.String() {
		return m.Depth
	}
	// After a failure or a limit, any depth will do.
	s, _ := instance.Solve(ctx, puzzles.Request{Limits: statespace.Limits{MoveTime: time.Second, Memory: d.memory()}})
	const fallback = 10
	return cmp.Or(len(s.Moves), fallback)
}

func (d *desk) memory() int64 { return int64(d.engine.MaxHashMB) << 20 }
