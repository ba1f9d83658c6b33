package graph_test

import (
	"io"
	"io/fs"
	"slices"
	"strings"
	"testing"

	"github.com/boyi-engine/boyi/internal/testkit/puzzletest"
	"github.com/boyi-engine/boyi/puzzles"
	"github.com/boyi-engine/boyi/puzzles/graph"
)

// withFile returns an Env whose only file, g.txt, holds text.
func withFile(text string) puzzles.Env {
	return puzzles.Env{Open: func(name string) (io.ReadCloser, error) {
		if name != "g.txt" {
			return nil, fs.ErrNotExist
		}
		return io.NopCloser(strings.NewReader(text)), nil
	}}
}

func TestEachSpellingGivesOneGraph(t *testing.T) {
	const (
		oneWay   = `{"start":"S","goals":["G"],"edges":[["S","A",3],["A","G",1.5]]}`
		withH    = `{"start":"S","goals":["G"],"edges":[["S","A",3],["A","G",1.5]],"h":{"A":1,"S":4}}`
		bothWays = `{"start":"S","goals":["G"],"edges":[["S","A",3],["A","S",3],["A","G",1.5],["G","A",1.5]]}`
	)
	for want, texts := range map[string][]string{
		oneWay: {
			"S A 3\nA G 1.5", "S A 3; A G 1.5", "S A 3 A G 1.5", "S->A:3, A->G:1.5", "S → A (3)\nA --> G = 1.5 # last", "S,A,3,,\n,,\nA;G;1.5", "S\tA\t3\nA\tG\t1.5",
			"My homework\n\nfrom,to,cost\n\"S\",\"A\",\"3\"\nA,G,1.5", "3 2\nS A 3\nA G 1.5", "S，A，３\nA　G　1.5", "(S, A, 3)\n(A, G, 1.5)", "S: A(3)\nA: G 1.5",
			"id;Weight;To;From\n1;3;A;S\n2;1.5;G;A", "from,to,km\nS,A,3\nA,G,1.5", "| from | to | cost |\n|---|---|---|\n| S | A | 3 |\n| A | G | 1.5 |", "```\nS A 3\nA G 1.5\n```\n",
			"directed\nS-A:3\nA - G 1.5", "start: A\ngoal: A\nS A 3\nA G 1.5",
			`{"S": {"A": 3}, "A": {"G": 1.5}}`, "{'S': {'A': 3,}, 'A': {'G': 1.5}, 'G': {}}", "{S:{A:3},A:{G:1.5}}",
			"# Python\ngraph = {\n\t'S': [('A', 3)],\n\t'A': [('G', 1.5)],\n\t'G': None\n}", `{"S": {"A": {"weight": 3}}, "A": [{"to": "G", "cost": 1.5}]}`,
			`[["S","A",3],{"from":"A","to":"G","cost":1.5}]`, `{"start"："S"，"edges"：[[“S”，"A",3],["A","G",1.5]]}`,
			"edges:\n  - [S, A, 3]\n  - {source: A, target: G, weight: 1.5}", `{"directed":true,"links":[["S","A",3],["A","G",1.5]]}`,
		},
		withH: {
			"S A 3\nA G 1.5\nh: S=4 A=1 G=0", "S A 3\nA G 1.5\nh(S)=4, h(A) = 1", "S A 3\nA G 1.5\nHeuristic:\nS 4\nA: 1", "S A 3\nA G 1.5\nS=4\nA=1",
			"S A 3\nA G 1.5\nh = {'S': 4, 'A': 1}", "S A 3; A G 1.5; h: S=4 A=1", "h:\nS 4\nA 1\nedges:\nS A 3\nA G 1.5",
			"graph = {'S': {'A': 3}, 'A': {'G': 1.5}}\nheuristic = {'S': 4, 'A': 1}",
		},
		bothWays: {"S-A:3\nA-G:1.5", "S-A:3 A-G:1.5", "S-A 3, A--G 1.5", "S <-> A 3\nA ↔ G 1.5", "S A 3\nA G 1.5\nundirected", `{"directed":false,"graph":{"S":{"A":3},"A":{"G":1.5}}}`},
	} {
		for _, text := range texts {
			for _, line := range []string{"g.txt from S to G", text + " from S to G", text + "\nfrom S to G\n"} {
				if instance, err := graph.Spec().Setup(line, withFile(text)); err != nil {
					t.Errorf("%q as %q: %v", text, line, err)
				} else if got := instance.Text(); got != want {
					t.Errorf("%q as %q gives %s, want %s", text, line, got, want)
				}
			}
		}
	}
}

func TestTypedGraphs(t *testing.T) {
	for text, want := range map[string]float64{
		"S A 3\nS B 4\nA C 2\nB C 1\nC G 5\nh: S=7 A=5 B=4 C=4 G=0\nfrom S to G":            10,
		"{'S': {'A': 3, 'B': 4}, 'A': {'C': 2}, 'B': {'C': 1}, 'C': {'G': 5},} from S to G": 10,
		`{"start"："S"，"goals":["G"],"edges":[["S","A",1],["A","G",2]]}`:                     3,
		`{"start":"S","goals":["G"],"edges":[["S","A",1],["A","G",2]]} from A`:              2,
		"New York, New Haven, 2\nNew Haven -> Cluj-Napoca 3\nfrom New York to Cluj-Napoca":  5,
		"{'start': ['h'], 'h': {'goal'}, 'goal': []} from start to goal":                    2,
		"g h 1\nh i 2\nfrom g to i":                                  3,
		"1 2\n2 3\n1 4 from 1 to 3, 4":                               1,
		"from S to G\nS A\nA G":                                      2,
		"S A 1; A a 1; a G 1 from S to G":                            3,
		"nodes: P p\nS P 1\np G 1\nS G 5\nfrom S to G":               5,
		`{"start":"X","goal":"G","nodes":["X"],"edges":[["S","G"]]}`: puzzletest.NoSolution,
		`{"start":"S","goal":"G","edges":[["S","P"],["p","G"],["S","G",5]],"h":{"P":0,"p":0}} moves G`: 0,
	} {
		instance := puzzletest.Setup(t, graph.Spec(), text)
		puzzletest.Optimum(t, instance, puzzles.Request{}, want)
		puzzletest.Optimum(t, puzzletest.Setup(t, graph.Spec(), instance.Text()), puzzles.Request{}, want)
	}
}

func TestTheOtherDirectionIsNamedWhereItMatters(t *testing.T) {
	for text, want := range map[string][]string{
		"S G 5; A S 1; A G 1":           {`Each edge was read as going one way. If they go both ways, the least cost is 2: add the line "undirected".`},
		"S-G:5; A-S:1; A-G:1":           {`Each edge with a dash was read as going both ways. If they go one way, the least cost is 5: add the line "directed".`},
		"S G 5; A S 1; A G 1; directed": nil,
		"S->G 5; A->S 1; A->G 1":        nil,
		"S G 5; S A 1; A G 1":           nil,
	} {
		if s := puzzletest.Solve(t, puzzletest.Setup(t, graph.Spec(), text+" from S to G"), puzzles.Request{}); !slices.Equal(s.Notes, want) {
			t.Errorf("%s: the notes are %q, want %q", text, s.Notes, want)
		}
	}
}

func TestSlipsAreRefused(t *testing.T) {
	const ends = "\nfrom S to G"
	puzzletest.Refuses(t, graph.Spec(), map[string]string{
		`{"start":"S","goal":"G","edges":[["S","Park",1],["park ","G",1],["S","G",9]]}`: `"Park" and "park " differ only in case or spaces`,
		`{"start":"S","goal":"g","edges":[["S","G"]]}`:                                  `"G" and "g" differ`,
		`{"start":"X","goal":"G","edges":[["S","G"]]}`:                                  `the start "X" is in no edge`,
		"S, New Town, 1\nNewTown, G, 1" + ends:                                          "differ only",
		"S A x\nA G 1" + ends:                                                           "line 1: expected an edge",
		"S A 1\nA G -1" + ends:                                                          "line 2: an edge's cost is negative",
		"S A 1\nA->G 1,5" + ends:                                                        "line 2: a cost has a comma",
		"S A 1\nA,,1" + ends:                                                            "line 2: a cell is empty",
		"S G 1\nS 7" + ends:                                                             "line 2: this is either an edge that lacks its cost, or h",
		"S G 1\nh S 7" + ends:                                                           `line 2: this is either an edge from the node "h"`,
		"S G 1\nS -> A G 1\nA G 1" + ends:                                               `line 2: "A G" is either one node`,
		"S->A->G" + ends:                                                                "expected an edge",
		"from,to,cost\nS,G,\n" + ends:                                                   "line 2: a cell is empty",
		"S,A,1\nA,G,#N/A" + ends:                                                        "line 2: this edge has no cost",
		"from,to,cost\nS,G,1,5" + ends:                                                  "line 2: the row has 4 cells",
		"S G 1\nh: S=1 S=2" + ends:                                                      "given twice",
		"S G 1\nS caf\xe9 1" + ends:                                                     "line 2: the text is not UTF-8",
		"{'S': {'G': 1,200}}" + ends:                                                    "expected a number",
		"{'S': {'G': 1},\n'S': {}}" + ends:                                              `line 2: "S" is given twice`,
		"S G 1":                                                                         `add "from A to B"`,
		"graf":                                                                          `such as "S A 3; A G 2`,
	})
}
