package graph

import (
	"errors"
	"fmt"
	"slices"

	"github.com/boyi-engine/boyi/internal/format/jsonread"
)

// Parse reads a graph and its start from JSON such as
//
//	{"start": "S", "goals": ["G"], "edges": [["S", "A", 1], ["A", "G", 3]], "h": {"A": 2}}
//
// An "edges" entry goes one way, and a "links" entry both ways. Without a cost,
// either costs 1.
func Parse(text string) (*Graph, Node, error) {
	d := &draft{start: noNode}
	err := jsonread.Read(text, func(r *jsonread.Reader) error {
		d.reader = r
		return r.Fields("a graph", []string{"start", "goals", "goal", "edges", "links", "h"}, d.readField)
	})
	if err == nil {
		err = d.finish()
	}
	if err != nil {
		return nil, 0, err
	}
	graph := d.Graph
	return &graph, d.start, nil
}

const noNode = -1

// draft is a graph that is being read.
type draft struct {
	Graph
	reader *jsonread.Reader
	start  Node
	// estimates wait until all nodes are known, so that a misspelt name is caught.
	estimates []estimate
}

type estimate struct {
	name string
	h    float64
}

func (d *draft) readField(key string) (err error) {
	switch key {
	case "start":
		d.start, err = d.readNode()
		return err
	case "goal", "goals":
		return d.reader.Names(func(name string) { d.AddGoal(d.Node(name)) })
	case "edges", "links":
		return d.reader.Array(func() error { return d.readEdge(key == "links") })
	default:
		return d.reader.Object(func(name string) error {
			h, err := d.reader.Cost("h")
			d.estimates = append(d.estimates, estimate{name, h})
			return err
		})
	}
}

func (d *draft) readNode() (Node, error) {
	name, err := d.reader.Name()
	if err != nil {
		return 0, err
	}
	return d.Node(name), nil
}

var errEdgeForm = errors.New("an edge must be [from, to] or [from, to, cost]")

func (d *draft) readEdge(bothWays bool) error {
	var ends [2]Node
	parts, cost := 0, 1.0
	err := d.reader.Array(func() (err error) {
		switch parts++; parts {
		case 1, 2:
			ends[parts-1], err = d.readNode()
		case 3:
			cost, err = d.reader.Cost("an edge's cost")
		default:
			err = errEdgeForm
		}
		return err
	})
	if err != nil {
		return err
	}
	if parts < 2 {
		return errEdgeForm
	}
	if err := d.AddEdge(ends[0], ends[1], cost); err != nil || !bothWays {
		return err
	}
	return d.AddEdge(ends[1], ends[0], cost)
}

func (d *draft) finish() error {
	if d.start == noNode {
		return errors.New(`the graph has no "start"`)
	}
	if !slices.Contains(d.goals, true) {
		return errors.New(`the graph has no "goals"`)
	}
	for _, e := range d.estimates {
		n, known := d.nodes.Find(e.name)
		if !known {
			return fmt.Errorf("h names %.40q, which is not a node", e.name)
		}
		if err := d.SetEstimate(Node(n), e.h); err != nil {
			return err
		}
	}
	return nil
}
