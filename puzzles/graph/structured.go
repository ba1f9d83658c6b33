package graph

import (
	"errors"
	"strings"

	"github.com/boyi-engine/boyi/internal/format/jsonread"
)

// The fields of a graph, each with its synonyms.
const (
	startField    = "start source initial"
	goalField     = "goals goal target"
	edgesField    = "edges graph adjacency adj"
	estimateField = "h heuristic heuristics"
	nodesField    = "nodes vertices"
)

var (
	graphFields = []string{startField, goalField, edgesField, "links", estimateField, nodesField, "directed"}
	edgeFields  = []string{"from source", "to target node", "cost weight distance"}

	errEdgeForm = errors.New(`an edge must be [from, to], [from, to, cost] or {"from", "to", "cost"}`)
)

// structured reads a draft from JSON.
type structured struct {
	*draft
	*jsonread.Reader
}

func (d *draft) readStructured(text string) error {
	text, err := jsonread.Strict(text)
	if err != nil {
		return err
	}
	isDocument := hasFields(text)
	return jsonread.Read(text, func(r *jsonread.Reader) error {
		s := structured{d, r}
		if isDocument {
			return r.Fields("a graph", graphFields, s.readField)
		}
		return s.readEdges(unstated)
	})
}

// hasFields tells an object with a graph's fields from an adjacency dictionary,
// whose nodes may well be called "start", "goal" and "h".
func hasFields(text string) bool {
	errFound := errors.New("found")
	return errors.Is(jsonread.Read(text, func(r *jsonread.Reader) error {
		return r.Object(func(key string) error {
			key = strings.ToLower(key)
			isEnd := jsonread.FieldIndex([]string{startField, goalField}, key) >= 0 && !r.IsArray() && !r.IsObject()
			if isEnd && r.SkipNull() {
				return nil
			}
			if isEnd || jsonread.FieldIndex([]string{edgesField, "links", "goals"}, key) >= 0 {
				return errFound
			}
			return r.Skip()
		})
	}), errFound)
}

func (s structured) readField(field string) (err error) {
	switch field {
	case "start":
		s.start, err = s.Name()
		return err
	case "goals":
		return s.Names(func(name string) { s.ends.goals = append(s.ends.goals, name) })
	case "nodes":
		return s.Names(s.list)
	case "edges":
		return s.readEdges(unstated)
	case "links":
		return s.readEdges(dashed)
	case "directed":
		directed, err := s.Bool(field)
		if s.way = bothWays; directed {
			s.way = oneWay
		}
		return err
	default:
		return s.Object(func(name string) error {
			h, err := s.Cost("h")
			s.estimates = append(s.estimates, estimate{name, h})
			return err
		})
	}
}

// readEdges reads a list of edges, or a dictionary of each node's neighbours.
func (s structured) readEdges(w way) error {
	if !s.IsObject() {
		return s.Array(func() error { return s.readEdge("", w) })
	}
	return s.Object(func(from string) error {
		if from == "" {
			return jsonread.ErrEmptyName
		}
		switch s.list(from); {
		case s.SkipNull():
			return nil
		case s.IsObject():
			return s.readNeighbours(from, w)
		}
		return s.Array(func() error {
			if s.IsArray() || s.IsObject() {
				return s.readEdge(from, w)
			}
			return s.Names(func(to string) { _ = s.addEdge(from, to, 1, w) }) // Both names and the cost are right.
		})
	})
}

// readNeighbours reads {"A": 3}, or {"A": {"weight": 3}} as NetworkX writes it.
func (s structured) readNeighbours(from string, w way) error {
	return s.Object(func(to string) error {
		cost := 1.0
		readCost := func(string) (err error) {
			cost, err = s.Cost("an edge's cost")
			return err
		}
		var err error
		if s.IsObject() {
			err = s.Fields("an edge", edgeFields[2:], readCost)
		} else {
			err = readCost("")
		}
		if err != nil {
			return err
		}
		return s.addEdge(from, to, cost, w)
	})
}

// readEdge reads an edge, which leaves out its first node if from is known.
func (s structured) readEdge(from string, w way) (err error) {
	to, cost, parts := "", 1.0, []string{"from", "to", "cost"}
	fields := edgeFields
	if from != "" {
		parts, fields = parts[1:], fields[1:]
	}
	readPart := func(part string) (err error) {
		switch part {
		case "from":
			from, err = s.Name()
		case "to":
			to, err = s.Name()
		default:
			cost, err = s.Cost("an edge's cost")
		}
		return err
	}
	if s.IsObject() {
		err = s.Fields("an edge", fields, readPart)
	} else {
		next := 0
		err = s.Array(func() error {
			if next++; next > len(parts) {
				return errEdgeForm
			}
			return readPart(parts[next-1])
		})
	}
	switch {
	case err != nil:
		return err
	case from == "" || to == "":
		return errEdgeForm
	}
	return s.addEdge(from, to, cost, w)
}
