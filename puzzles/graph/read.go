package graph

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
)

// Parse reads a graph and its start from JSON such as
//
//	{"start": "S", "goals": ["G"], "edges": [["S", "A", 1], ["A", "G", 3]], "h": {"A": 2}}
//
// An edge without a cost costs 1. Edges go one way unless "directed" is false.
func Parse(text string) (*Graph, Node, error) {
	r := newReader(text)
	g, start, err := r.graph()
	if err == nil && r.more() {
		err = r.locate(errors.New("more text follows the graph"))
	}
	return g, start, err
}

// reader reads graphs piece by piece, so that it knows the line of a fault.
type reader struct {
	text    string
	decoder *json.Decoder
	// counted is how far lines have been counted, and newlines their number.
	counted, newlines int
}

func newReader(text string) *reader {
	r := &reader{text: text, decoder: json.NewDecoder(strings.NewReader(text))}
	r.decoder.UseNumber()
	return r
}

func (r *reader) rest() string { return r.text[r.decoder.InputOffset():] }

func (r *reader) more() bool { return strings.TrimLeft(r.rest(), " \t\r\n") != "" }

// lineAt returns the line of an offset, which must not be before an earlier one.
func (r *reader) lineAt(offset int) int {
	if offset > r.counted {
		r.counted, r.newlines = offset, r.newlines+strings.Count(r.text[r.counted:offset], "\n")
	}
	return r.newlines + 1
}

func (r *reader) line() int { return r.lineAt(int(r.decoder.InputOffset())) }

// nextLine returns the line on which the next value starts.
func (r *reader) nextLine() int {
	return r.lineAt(len(r.text) - len(strings.TrimLeft(r.rest(), " \t\r\n,:")))
}

func (r *reader) locate(err error) error {
	line := r.line()
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		err = errors.New("the JSON ends too soon")
	} else if errors.As(err, new(*json.SyntaxError)) {
		line = r.nextLine()
	}
	return fmt.Errorf("line %d: %w", line, err)
}

// each reads a list or an object, which opener starts, calling item for each member.
func (r *reader) each(opener json.Delim, what string, item func(key string) error) error {
	if token, err := r.decoder.Token(); err != nil {
		return err
	} else if token != opener {
		return fmt.Errorf("%s must start with %v", what, opener)
	}
	for r.decoder.More() {
		key := ""
		if opener == '{' {
			token, err := r.decoder.Token()
			if err != nil {
				return err
			}
			key, _ = token.(string)
		}
		if err := item(key); err != nil {
			return err
		}
	}
	_, err := r.decoder.Token()
	return err
}

// draft is a graph that is being read.
type draft struct {
	Graph
	start     Node
	twoWay    bool
	given     map[string]bool
	estimates []estimate
}

// estimate waits until all nodes are known, so that a misspelt name is caught.
type estimate struct {
	name string
	h    float64
	line int
}

func (r *reader) graph() (*Graph, Node, error) {
	d := &draft{given: map[string]bool{}}
	err := r.each('{', "a graph", func(key string) error { return r.field(d, strings.ToLower(key)) })
	switch {
	case err != nil:
	case !d.given["start"]:
		err = errors.New(`the graph has no "start"`)
	case !slices.Contains(d.goals, true):
		err = errors.New(`the graph has no "goals"`)
	}
	if err != nil {
		return nil, 0, r.locate(err)
	}
	return &d.Graph, d.start, d.finish()
}

func (r *reader) field(d *draft, key string) (err error) {
	if d.given[key] {
		return fmt.Errorf("%.40q is given twice", key)
	}
	d.given[key] = true
	goal := func(string) error {
		n, err := r.node(d)
		if err == nil {
			d.AddGoal(n)
		}
		return err
	}
	switch key {
	case "start":
		d.start, err = r.node(d)
		return err
	case "goal":
		return goal("")
	case "goals":
		return r.each('[', `"goals"`, goal)
	case "edges":
		return r.each('[', `"edges"`, func(string) error { return r.edge(d) })
	case "h":
		return r.each('{', `"h"`, func(name string) error { return r.estimate(d, name) })
	case "directed":
		var value any
		if err = r.decoder.Decode(&value); err == nil && value != true && value != false {
			err = errors.New(`"directed" must be true or false`)
		}
		d.twoWay = value == false
		return err
	case "name", "comment":
		return r.decoder.Decode(new(json.RawMessage))
	}
	return fmt.Errorf("unknown field %.40q: a graph has start, goals, edges, h, directed, name and comment", key)
}

func (r *reader) node(d *draft) (Node, error) {
	var value any
	if err := r.decoder.Decode(&value); err != nil {
		return 0, err
	}
	return d.nodeOf(value)
}

func (d *draft) nodeOf(value any) (Node, error) {
	name, _ := value.(string)
	if number, ok := value.(json.Number); ok {
		name = number.String()
	}
	if name == "" {
		return 0, errors.New("a node's name must be a number, or a string that is not empty")
	}
	return d.Node(name), nil
}

func numberOf(value any, what string) (float64, error) {
	number, ok := value.(json.Number)
	if !ok {
		return 0, fmt.Errorf("%s must be a number, without quotes", what)
	}
	// Past the range of numbers it is infinite, which is refused later.
	x, _ := number.Float64()
	return x, nil
}

func (r *reader) edge(d *draft) error {
	var value any
	if err := r.decoder.Decode(&value); err != nil {
		return err
	}
	parts, _ := value.([]any)
	if len(parts) == 2 {
		parts = append(parts, json.Number("1"))
	}
	if len(parts) != 3 {
		return errors.New("an edge must be [from, to] or [from, to, cost]")
	}
	from, fromErr := d.nodeOf(parts[0])
	to, toErr := d.nodeOf(parts[1])
	cost, costErr := numberOf(parts[2], "a cost")
	if err := cmp.Or(fromErr, toErr, costErr); err != nil {
		return err
	}
	return d.AddEdge(from, to, cost)
}

func (r *reader) estimate(d *draft, name string) error {
	var value any
	if err := r.decoder.Decode(&value); err != nil {
		return err
	}
	h, err := numberOf(value, "h")
	d.estimates = append(d.estimates, estimate{name, h, r.line()})
	return err
}

func (d *draft) finish() error {
	for _, e := range d.estimates {
		n, known := d.nodes[e.name]
		if !known {
			return fmt.Errorf("line %d: h names %.40q, which is not a node", e.line, e.name)
		}
		if err := d.SetEstimate(n, e.h); err != nil {
			return fmt.Errorf("line %d: %w", e.line, err)
		}
	}
	if !d.twoWay {
		return nil
	}
	for from, edges := range slices.Clone(d.edges) {
		for _, e := range edges {
			if err := d.AddEdge(e.To, Node(from), e.Cost); err != nil {
				return err
			}
		}
	}
	return nil
}
