package reduction

import (
	"errors"
	"fmt"
	"strings"

	"github.com/boyi-engine/boyi/andor"
	"github.com/boyi-engine/boyi/internal/jsonread"
)

// graph is a user's AND/OR graph.
type graph struct {
	text       string
	root       string
	rule       andor.Rule
	terminals  map[string]bool
	connectors map[string][]andor.Connector[string]
	h          map[string]float64
}

// unstated is the cost of a connector that has none of its own, until the rule is known.
const unstated = -1

func parseGraph(text string) (*graph, error) {
	g := &graph{text: text, terminals: map[string]bool{}, connectors: map[string][]andor.Connector[string]{}, h: map[string]float64{}}
	var estimated []string
	err := jsonread.Read(text, func(r *jsonread.Reader) error {
		return fields(r, "a graph has root, terminals, connectors, h and rule", map[string]func() error{
			"root":       func() (err error) { g.root, err = readName(r); return err },
			"rule":       func() error { return g.readRule(r) },
			"connectors": func() error { return r.Array(func() error { return g.readConnector(r) }) },
			"terminals":  func() error { return readNames(r, func(name string) { g.terminals[name] = true }) },
			"h": func() error {
				return r.Object(func(name string) (err error) {
					estimated = append(estimated, name)
					g.h[name], err = r.Cost("h")
					return err
				})
			},
		})
	})
	if err != nil {
		return nil, err
	}
	return g, g.finish(estimated)
}

// fields reads an object whose keys are those of readers, in any letter case,
// or remarks. A misspelt key would change the answer, so it is refused.
func fields(r *jsonread.Reader, known string, readers map[string]func() error) error {
	return r.Object(func(key string) error {
		lower := strings.ToLower(key)
		read, ok := readers[lower]
		switch {
		case read != nil:
			readers[lower] = nil
			return read()
		case ok:
			return fmt.Errorf("%q is given twice", lower)
		case lower == "name", lower == "title", lower == "label", lower == "comment", lower == "description", strings.IndexAny(key, "_$") == 0:
			return r.Skip()
		default:
			return fmt.Errorf("unknown field %.40q: %s", key, known)
		}
	})
}

func readName(r *jsonread.Reader) (string, error) {
	name, err := r.Name()
	if err == nil && name == "" {
		err = errors.New("a node's name is empty")
	}
	return name, err
}

func readNames(r *jsonread.Reader, add func(string)) error {
	return r.Array(func() error {
		name, err := readName(r)
		add(name)
		return err
	})
}

func (g *graph) readRule(r *jsonread.Reader) error {
	name, err := r.Name()
	switch {
	case err != nil:
		return err
	case strings.EqualFold(name, "max"):
		g.rule = andor.Max
	case !strings.EqualFold(name, "sum"):
		return fmt.Errorf(`the rule is "sum" or "max", not %.40q`, name)
	}
	return nil
}

func (g *graph) readConnector(r *jsonread.Reader) error {
	from, c := "", andor.Connector[string]{Cost: unstated}
	err := fields(r, "a connector has from, to and cost", map[string]func() error{
		"from": func() (err error) { from, err = readName(r); return err },
		"to":   func() error { return readNames(r, func(name string) { c.Parts = append(c.Parts, name) }) },
		"cost": func() (err error) { c.Cost, err = r.Cost("a connector's cost"); return err },
	})
	switch {
	case err != nil:
		return err
	case from == "":
		return errors.New(`a connector has no "from"`)
	case len(c.Parts) == 0:
		return fmt.Errorf(`the connector from %.40q leads nowhere: give it a "to", or list the node in "terminals"`, from)
	}
	g.connectors[from] = append(g.connectors[from], c)
	return nil
}

// finish fills in costs, and refuses names that can only be slips.
func (g *graph) finish(estimated []string) error {
	if g.root == "" {
		return errors.New(`the graph has no "root"`)
	}
	// Only the names that start no connector need to be looked for among the parts.
	missing := map[string]bool{}
	for _, name := range append(estimated, g.root) {
		if g.connectors[name] == nil && !g.terminals[name] {
			missing[name] = true
		}
	}
	for _, connectors := range g.connectors {
		for i, c := range connectors {
			for _, part := range c.Parts {
				delete(missing, part)
			}
			switch {
			case c.Cost != unstated:
			case g.rule == andor.Max:
				connectors[i].Cost = 1
			default:
				connectors[i] = andor.And(c.Parts...)
			}
		}
	}
	if len(g.connectors) > 0 && missing[g.root] {
		return fmt.Errorf("the root %.40q is in no connector, and is not a terminal", g.root)
	}
	for _, name := range estimated {
		if missing[name] && name != g.root {
			return fmt.Errorf("h names %.40q, which is in no connector", name)
		}
	}
	return nil
}

func (g *graph) Terminal(name string) bool { return g.terminals[name] }

func (g *graph) Reduce(name string, buf []andor.Connector[string]) []andor.Connector[string] {
	return append(buf, g.connectors[name]...)
}
