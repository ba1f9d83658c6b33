package reduction_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/boyi-engine/boyi/andor"
	"github.com/boyi-engine/boyi/puzzles"
	"github.com/boyi-engine/boyi/puzzles/reduction"
	"github.com/boyi-engine/boyi/statespace"
)

func solve(t *testing.T, spec puzzles.Spec, text string, r puzzles.Request) puzzles.Solution {
	t.Helper()
	instance, err := spec.Setup(text, puzzles.LocalEnv())
	if err != nil {
		t.Fatal(err)
	}
	solution, err := instance.Solve(t.Context(), r)
	if err != nil {
		t.Fatal(err)
	}
	return solution
}

func TestTextbookOrderAndCosts(t *testing.T) {
	for text, want := range map[string]string{
		"testdata/aostar.json":    "n0 5, n1 6, n6 7, n7 7, n8 8, n2 8: 8",
		"":                        "n0 5, n1 6, n6 7, n7 7, n8 8, n2 8: 8",
		"testdata/hope-tree.json": "S0 8, D 8, E 9, A 9, B 9, G 9, C 9, M 9: 9",
	} {
		var steps []string
		s := solve(t, reduction.Spec(), text, puzzles.Request{ListenAndOr: func(step andor.Event[string]) bool {
			if step.Number > 0 {
				steps = append(steps, fmt.Sprint(step.Expanded, " ", step.Graph.HopeTree()[0].Cost))
			}
			return true
		}})
		if got := fmt.Sprint(strings.Join(steps, ", "), ": ", s.Cost); got != want || s.Status != statespace.Solved {
			t.Errorf("%s: %s, %s; want %s", text, s.Status, got, want)
		}
	}
}

func TestAnswers(t *testing.T) {
	const fork = `"root":"r","terminals":["t"],"connectors":[{"from":"r","to":["a","b"]},{"from":"r","to":["t"],"cost":3.5},{"from":"a","to":["t"]},{"from":"b","to":["t"]}]`
	const arcs = `"terminals":["t1","t2"],"connectors":[{"from":"S","to":["A"],"cost":2},{"from":"A","to":["t1","t2"],"cost":[6,5]}]`
	for _, c := range []struct{ text, algorithm, want string }{
		{`{` + fork + `}`, "", "solved 3.5 true [t]"},
		{`{` + fork + `,"rule":"MAX"}`, "", "solved 2 true [a t b]"},
		{`{` + fork + `,"rule":"max","h":{"a":1}}`, "", "solved 2 true [a t b]"},
		{`{` + fork + `,"rule":"max","h":{"a":9}}`, "", "solved 3.5 false [t]"},
		{`{` + fork + `,"rule":"max","h":{"a":9}}`, "exhaustive", "solved 2 true [a t b]"},
		{`{"Root":1,"comment":{},"terminals":["x y"],"connectors":[{"from":1,"to":[1],"cost":0},{"from":1,"to":["x y"]}]}`, "", "solved 1 true [x_y]"},
		{`{"root":"a","connectors":[{"from":"a","to":["b"]},{"from":"b","to":["a"]}]}`, "", "unsolvable 0 false []"},
		{`{"root":"r","terminals":["a b","a_b"],"connectors":[{"from":"r","to":["a b","a_b"]}]}`, "", "solved 2 true [a_b_0 a_b]"},
		{`{"root":"r","terminals":"t","h":{"a":2000000000002},"connectors":[{"from":"r","to":"a","cost":0},{"from":"a","to":"t","cost":2e12},{"from":"r","to":"t","cost":2000000000001}]}`, "", "solved 2.000000000001e+12 false [t]"},
		{`{"root":"S","rule":"max",` + arcs + `}`, "", "solved 8 true [A t1 t2]"},
		{`{"root":"S",` + arcs + `}`, "", "solved 13 true [A t1 t2]"},
		{`{'root': 'A', 'rule': 'max', 'terminals': ('a', 'b'), 'connectors': [{'from': 'A', 'to': {'a': 1, 'B': 2}}, {'from': 'B', 'to': 'b'},]}`, "", "solved 3 true [a B b]"},
		{`{"root":"a","terminals":["a"],"h":{"a":4}}`, "", "solved 0 true []"},
	} {
		s := solve(t, reduction.Spec(), c.text, puzzles.Request{Algorithm: c.algorithm})
		if got := fmt.Sprintf("%s %v %t %v", s.Status, s.Cost, s.Optimal, s.Moves); got != c.want {
			t.Errorf("%s: got %s, want %s", c.text, got, c.want)
		}
	}
}

func TestRefusals(t *testing.T) {
	for text, want := range map[string]string{
		`{}`:                                               `no "root"`,
		"{\"root\":\"a\",\n\"terminal\":[]}":               `line 2: unknown field "terminal"`,
		`{"root":"a","ROOT":"b"}`:                          "given twice",
		`{"root":""}`:                                      "name is empty",
		`{"root":"a","rule":"min"}`:                        `"sum" or "max"`,
		`{"root":"a","h":{"a":-1}}`:                        "h is negative",
		`{"root":"a","h":{"A":1}}`:                         `h names "A"`,
		`{"root":"a","connectors":[{"to":["b"]}]}`:         `no "from"`,
		`{"root":"a","connectors":[{"from":"a","to":[]}]}`: "leads nowhere",
		`{"root":"a","connectors":[{"from":"a","to":{}}]}`: "leads nowhere",
		`{"root":"a","connectors":[{"from":"a","to":["b","c"],"cost":[1]}]}`:                       "2 parts, but costs for 1 arcs",
		`{"root":"a","terminals":"t","connectors":[{"from":"a","to":"B"},{"from":"b ","to":"t"}]}`: `"B" and "b " differ only`,
		`{"root":"a","terminals":"t","connectors":[{"from":"a","to":"T"}]}`:                        `"t" and "T" differ only`,
		"a needs b": `such as {"root"`,
		`{"root":"A","connectors":[{"from":"a","to":["b"]}]}`:           `root "A" is in no connector`,
		`{"root":"a","connectors":[{"from":"a","to":["b"],"cost":-2}]}`: "cost is negative",
		"graph.json": "files cannot be read",
	} {
		if _, err := reduction.Spec().Setup(text, puzzles.Env{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}

func FuzzGraph(f *testing.F) {
	f.Add(reduction.Spec().Example)
	f.Add(`{"root":"a  b","rule":"max","terminals":[1],"connectors":[{"from":"a  b","to":["a  b",1],"cost":0},{"from":"a  b","to":[1]}]}`)
	f.Add(`{root: A, rule: max, terminals: [a, b], connectors: [{from: A, to: {a: 1, b: 2}}, {from: A, to: [a, A], cost: [1, 0]}]}`)
	f.Fuzz(func(t *testing.T, text string) {
		instance, err := reduction.Spec().Setup(text, puzzles.Env{})
		if err != nil {
			return
		}
		again, err := reduction.Spec().Setup(instance.Text(), puzzles.Env{})
		if err != nil {
			t.Fatalf("%s: %v", instance.Text(), err)
		}
		searched, err := instance.Solve(t.Context(), puzzles.Request{Heuristic: "zero"})
		explored, otherErr := again.Solve(t.Context(), puzzles.Request{Algorithm: "exhaustive"})
		if err == nil && otherErr == nil && (searched.Status != explored.Status || searched.Cost > explored.Cost*(1+1e-9)) {
			t.Errorf("AO* gives %+v, but exhaustive search %+v", searched.Summary, explored.Summary)
		}
	})
}

func Example() {
	instance, _ := reduction.Spec().Setup(`{"root": "meal", "terminals": ["rice", "beans", "takeaway"], "connectors": [
		{"from": "meal", "to": ["rice", "beans"]},
		{"from": "meal", "to": ["takeaway"], "cost": 9}]}`, puzzles.Env{})
	solution, _ := instance.Solve(context.Background(), puzzles.Request{})
	fmt.Print(solution.Draw())
	// Output: meal -> rice + beans  (cost 2)
}
