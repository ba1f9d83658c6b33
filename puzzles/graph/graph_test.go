package graph_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/boyi-engine/boyi/internal/testkit/puzzletest"
	"github.com/boyi-engine/boyi/puzzles"
	"github.com/boyi-engine/boyi/puzzles/graph"
	"github.com/boyi-engine/boyi/statespace"
)

func TestAStarReopens(t *testing.T) {
	instance := puzzletest.Setup(t, graph.Spec(), "testdata/reopen.json")
	if s := puzzletest.Optimum(t, instance, puzzles.Request{}, 5); s.Algorithm != "astar" || s.Reopened != 1 {
		t.Errorf("%s reopened %d nodes, want astar and 1", s.Algorithm, s.Reopened)
	}
}

func TestOverestimatesAreNeverCalledOptimal(t *testing.T) {
	instance := puzzletest.Setup(t, graph.Spec(), strings.Replace(graph.Spec().Example, `"A":4`, `"A":9`, 1))
	puzzletest.Optimum(t, instance, puzzles.Request{}, 5)
	s := puzzletest.Solve(t, instance, puzzles.Request{Algorithm: "astar"})
	if s.Cost != 6 || s.Optimal || !strings.Contains(s.Notes[0], "h(A) is 9, but the true cost from there is 4") {
		t.Errorf("%+v with the notes %q", s.Summary, s.Notes)
	}
}

func TestCountingDoesWithoutAnOverestimate(t *testing.T) {
	instance := puzzletest.Setup(t, graph.Spec(), `{"start":"S","goals":"G","edges":[["S","A"],["A","G"],["S","B"],["B","G"],["S","G",5]],"h":{"A":9,"B":9}}`)
	if s := puzzletest.Optimum(t, instance, puzzles.Request{Count: true}, 2); s.Solutions != 2 {
		t.Errorf("%d solutions, want 2", s.Solutions)
	}
	if _, err := instance.Solve(t.Context(), puzzles.Request{Count: true, Heuristic: "given"}); !errors.As(err, new(puzzles.RequestError)) {
		t.Errorf("counting with the given h: error %v", err)
	}
}

func TestAnOverestimateByOneIsSeenInLargeCosts(t *testing.T) {
	instance := puzzletest.Setup(t, graph.Spec(), `{"start":"S","goal":"G","edges":[["S","A",0],["A","G",1e15],["S","G",1000000000000001]],"h":{"A":1000000000000002}}`)
	if s := puzzletest.Solve(t, instance, puzzles.Request{}); s.Cost != 1e15 || !s.Optimal {
		t.Errorf("%+v", s.Summary)
	}
}

func TestTheCheapestOfParallelEdgesStays(t *testing.T) {
	var g graph.Graph
	hub := g.Node("hub")
	for i := range 300 {
		if err := g.AddEdge(hub, g.Node(fmt.Sprint(i%100)), []float64{5, 2, 9}[i/100]); err != nil {
			t.Fatal(err)
		}
	}
	if edges := g.Successors(hub, nil); len(edges) != 100 || slices.ContainsFunc(edges, func(e statespace.Step[graph.Node]) bool { return e.Cost != 2 }) {
		t.Errorf("got %v", edges)
	}
}

func TestAMisspeltGoalIsPointedOut(t *testing.T) {
	s := puzzletest.Optimum(t, puzzletest.Setup(t, graph.Spec(), `{"start":"S","goal":"H","edges":[["S","G"]]}`), puzzles.Request{}, puzzletest.NoSolution)
	if len(s.Notes) != 1 || !strings.Contains(s.Notes[0], "spelling") {
		t.Errorf("the notes are %q", s.Notes)
	}
}

func TestDecimalCostsAndLinks(t *testing.T) {
	text := `{"start":1,"goal":3,"links":[[2,1,0.1],[3,2,0.7],[1,3],[1,3,4]],"h":{"1":0.8}}`
	puzzletest.Optimum(t, puzzletest.Setup(t, graph.Spec(), text), puzzles.Request{Algorithm: "astar"}, 0.8)
}

func TestNamesStayWhole(t *testing.T) {
	text := `{"start":"北京","goals":["a_b"],"edges":[["北京","a b"],["a b","\"x\"  moves y"],["\"x\"  moves y","a_b"]]}`
	instance := puzzletest.Setup(t, graph.Spec(), text)
	s := puzzletest.Optimum(t, instance, puzzles.Request{}, 3)
	if !slices.Equal(s.Titles, []string{"a b", `"x"  moves y`, "a_b"}) || s.Moves[0] == s.Moves[2] {
		t.Errorf("titles %q and moves %q", s.Titles, s.Moves)
	}
	line := strings.Join(strings.Fields(instance.Text()+" moves "+strings.Join(s.Moves, " ")), " ")
	if !puzzletest.Setup(t, graph.Spec(), line).Solved() {
		t.Errorf("%s is not solved", line)
	}
}

func TestANodeMayBeCalledMoves(t *testing.T) {
	puzzletest.Optimum(t, puzzletest.Setup(t, graph.Spec(), "S moves 1; moves G 2 from S to G"), puzzles.Request{}, 3)
}

func TestRefusals(t *testing.T) {
	const head = `{"start":"S","goals":["G"],`
	puzzletest.Refuses(t, graph.Spec(), map[string]string{
		head + "\n\n" + `"edges":[["S","G",-1]]}`: "line 3: an edge's cost is negative",
		head + `"edges":[["S"]]}`:                 "[from, to]",
		head + `"edges":[["S","G",1e300]]}`:       "limit",
		head + `"h":{"X":1}}`:                     `"X", which is not a node`,
		head + `"edge":[]}`:                       "unknown field",
		head:                                      "unexpected end",
		`{"goals":["G"]}`:                         "no \"start\"",
		`{"start":"S"}`:                           "no \"goals\"",
		"graph.json":                              "files cannot be read",
	})
}

func FuzzGraph(f *testing.F) {
	puzzletest.Fuzz(f, graph.Spec(), `{"start":1,"goal":2,"links":[[1,2]]} moves 2`, "Title\nS->A:3; A-G 2\nA: B 1, C 2\nh:\nS 1\nfrom S to G", "{'S': [('A', 3)], 'A': {'G': 1}} from S to G")
}

func Example() {
	var g graph.Graph
	home, park, work := g.Node("home"), g.Node("park"), g.Node("work")
	_ = g.AddEdge(home, work, 9)
	_ = g.AddEdge(home, park, 3)
	_ = g.AddEdge(park, work, 4)
	g.AddGoal(work)
	result, _ := statespace.Search(context.Background(), &g, home, statespace.Options[graph.Node]{})
	fmt.Println(result.Cost, "by way of the", g.Name(result.Path[0].To))
	// Output: 7 by way of the park
}
