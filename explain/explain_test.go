package explain_test

import (
	"bytes"
	"context"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/boyi-engine/boyi/explain"
	"github.com/boyi-engine/boyi/internal/builtin"
	"github.com/boyi-engine/boyi/puzzles"
)

const eightPuzzle = "2,8,3/1,6,4/7,0,5 to 1,2,3/8,0,4/7,6,5"

func explainer() explain.Explainer {
	return explain.Explainer{Games: builtin.Games(), Puzzles: builtin.Puzzles()}
}

func mustExplain(t *testing.T, r explain.Request) *explain.Explanation {
	t.Helper()
	p, err := explainer().Explain(t.Context(), r)
	if err != nil {
		t.Fatalf("%+v: %v", r, err)
	}
	return p
}

func textOf(t *testing.T, p *explain.Explanation) string {
	t.Helper()
	var text strings.Builder
	if err := p.WriteText(&text, explain.View{}); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

func TestSaysWhatTheTextbookSays(t *testing.T) {
	for _, c := range []struct {
		request explain.Request
		nodes   int
		phrases []string
	}{
		{explain.Request{Subject: "tictactoe", Algorithm: "minimax"}, 16, []string{
			"Back up −1 from a1.", "Back up −2 from b1.", "Back up 1 from b2.", "At b2 a1, e(p) = 5 − 4 = 1", "best move is b2", "8 with α-β pruning, 12 without",
		}},
		{explain.Request{Subject: "TicTacToe"}, 16, []string{"α cut at b1: β = −1 is at most α = −1", "stands for c1, a3 and c3", "1 α cut and 0 β cuts"}},
		{explain.Request{Subject: "tictactoe", Algorithm: "minimax", Unmerged: true}, 82, []string{"72 without"}},
		{explain.Request{Subject: "tictactoe", Instance: "b2 b1", Depth: 1}, 5, []string{"At a1, e(p) = 6 − 2 = 4"}},
		{explain.Request{Subject: "tictactoe", Instance: "a1 a2 b1 b2"}, 0, []string{"+∞ (win)", "value is win in 1", "best move is c1"}},
		{explain.Request{Subject: "tictactoe", Instance: "a1 a2 b1 b2 c1"}, 1, []string{"The game is over: a loss for MAX"}},
		{explain.Request{Subject: "tictactoe", Algorithm: "strategy"}, 1, []string{"Neither side can force a win"}},
		{explain.Request{Subject: "tictactoe", Depth: 9}, 0, []string{"value is 0", "cut at 100 nodes: it shows", "of the search's 9 plies"}},
		{explain.Request{Subject: "tree", Instance: "[[[3,5],[6,9]],[[1,2],[0,-1]]]"}, 15, []string{"β cut at E: α = 6 is at least β = 5", "α cut at C", "5 with α-β pruning, 8 without"}},
		{explain.Request{Subject: "grundy"}, 14, []string{"MIN can force a win, in 4 plies", "At 6,1, MIN plays 6=4+2", "8 positions of the game's 14"}},
		{explain.Request{Subject: "grundy", Instance: "8", Algorithm: "aostar"}, 0, []string{"Solved at a cost of 5"}},
		{explain.Request{Subject: "chess", Depth: 8, Nodes: 5000}, 0, []string{"stopped at its limit of 5000 nodes", "at least"}},
		{explain.Request{Subject: "nim", Instance: "60000,59999", Depth: 3, Nodes: 5000}, 3, []string{"stopped at its limit of 5000 nodes"}},
		{explain.Request{Subject: "missionaries", Algorithm: "states"}, 16, []string{"16 states", "11 moves"}},
		{explain.Request{Subject: "farmer"}, 10, []string{"whole state graph, of 10 states", "7 moves"}},
		{explain.Request{Subject: "graph"}, 4, []string{"Reopen and redirect B (parent S → A, g 3 → 2)", "cost of 5"}},
		{explain.Request{Subject: "graph", Depth: 2}, 5, []string{"Solved in 2 moves at a cost of 6"}},
		{explain.Request{Subject: "sliding", Instance: "2,1,3/4,5,6/7,8,0"}, 1, []string{"There is no solution"}},
		{explain.Request{Subject: "sliding", Instance: "8,6,7/2,5,4/3,0,1"}, 0, []string{"31 moves", "cut at 100 nodes: it shows the first"}},
		{explain.Request{Subject: "andor"}, 13, []string{"3→5→6→7→8", "Expand n1: {n6} costs 3 and {n7, n8} costs 4", "Now solved: n0 and n2"}},
		{explain.Request{Subject: "andor", Size: 9}, 9, []string{"cost of 8", "it shows the first 2 expansions"}},
		{explain.Request{Subject: "hanoi", Algorithm: "aostar"}, 8, []string{"{2 discs 1>2, 1>3, 2 discs 2>3}", "cost of 7"}},
	} {
		p := mustExplain(t, c.request)
		if c.nodes != 0 && len(p.Nodes()) != c.nodes {
			t.Errorf("%+v: %d nodes, want %d", c.request, len(p.Nodes()), c.nodes)
		}
		for _, phrase := range c.phrases {
			if text := textOf(t, p); !strings.Contains(text, phrase) {
				t.Errorf("%+v: no %q in\n%.1500s", c.request, phrase, text)
			}
		}
	}
}

func TestOpenHasTheTextbooksValues(t *testing.T) {
	for heuristic, want := range map[string]string{"misplaced": "466 55666 566667 5666677 5666677 56666777", "": "577 57777 577777 577777 5777777"} {
		p := mustExplain(t, explain.Request{Subject: "sliding", Instance: eightPuzzle, Heuristic: heuristic})
		var got []string
		for _, step := range p.Steps[1 : len(p.Steps)-1] {
			fs := ""
			for _, row := range step.Panels[0].Rows {
				fs += row[slices.Index(step.Panels[0].Columns, "f")]
			}
			got = append(got, fs)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s: f on OPEN is %v, want %s", heuristic, got, want)
		}
	}
}

// everyRequest asks for each subject's example under each of its algorithms.
func everyRequest(t *testing.T) (requests []explain.Request) {
	t.Helper()
	x := explainer()
	add := func(subject string, algorithms ...string) {
		for _, algorithm := range algorithms {
			r := explain.Request{Subject: subject, Algorithm: algorithm, Size: 24, Nodes: 500}
			switch algorithm {
			case "dls":
				r.Depth = 4
			case "smastar":
				r.Capacity = 7
			}
			requests = append(requests, r)
		}
	}
	add(explain.Tree, "alphabeta", "minimax")
	for _, spec := range x.Games {
		add(spec.Name, "alphabeta", "minimax", "strategy", "aostar")
	}
	for _, spec := range x.Puzzles {
		instance, err := spec.Setup("", puzzles.Env{})
		if err != nil {
			t.Fatal(err)
		}
		add(spec.Name, instance.Methods().Algorithms...)
		if _, ok := instance.(puzzles.Playable); ok {
			add(spec.Name, "states")
		}
	}
	return requests
}

// checkOpenOrder sees that the node listed first is the one that the search takes next.
func checkOpenOrder(t *testing.T, r explain.Request, p *explain.Explanation) {
	t.Helper()
	for i := 1; i < len(p.Steps); i++ {
		before, caption := p.Steps[i-1].Panels, p.Steps[i].Caption
		at := slices.IndexFunc(before, func(p explain.Panel) bool { return p.Columns[0] == "state" && p.Title != "CLOSED" && p.Title != "Path" })
		if at >= 0 && r.Algorithm != "smastar" && strings.HasPrefix(caption, "Expand ") && !strings.HasPrefix(caption, "Expand "+before[at].Rows[0][0]+".") {
			t.Errorf("%+v, step %d: %s But first in line was %s", r, i+1, caption, before[at].Rows[0][0])
		}
	}
}

func TestEveryAlgorithmOnEverySubject(t *testing.T) {
	var dots bytes.Buffer
	graphs := 0
	for i, r := range everyRequest(t) {
		if testing.Short() && i%5 != 0 {
			continue
		}
		p := mustExplain(t, r)
		if len(p.Nodes()) == 0 || len(p.Nodes()) > r.Size || len(p.Steps) == 0 || len(p.Summary) == 0 {
			t.Errorf("%+v: %d nodes, %d steps, summary %q", r, len(p.Nodes()), len(p.Steps), p.Summary)
		}
		checkOpenOrder(t, r, p)
		for _, view := range []explain.View{{}, {Step: (len(p.Steps) + 1) / 2}} {
			var svg bytes.Buffer
			err := errors.Join(p.WriteText(io.Discard, view), p.WriteJSON(io.Discard, view), p.WriteDOT(&dots, view), p.WriteSVG(&svg, view))
			if err = errors.Join(err, xml.Unmarshal(svg.Bytes(), new(struct{}))); err != nil || bytes.Contains(svg.Bytes(), []byte("NaN")) {
				t.Errorf("%+v, %+v: bad output: %v", r, view, err)
			}
			graphs++
		}
	}
	if _, err := exec.LookPath("dot"); err != nil {
		t.Skip("Graphviz is not installed, so it did not read the DOT files")
	}
	dot := exec.CommandContext(t.Context(), "dot", "-Tplain")
	dot.Stdin = &dots
	out, err := dot.CombinedOutput()
	if read := bytes.Count(out, []byte("\nstop\n")); err != nil || read != graphs || bytes.Contains(out, []byte("Warning")) {
		t.Errorf("Graphviz read %d of %d graphs: %v\n%.500s", read, graphs, err, out)
	}
}

func TestRefusals(t *testing.T) {
	for _, c := range []struct {
		request explain.Request
		want    string
		usage   bool
	}{
		{explain.Request{}, "choose among chess", true},
		{explain.Request{Subject: "tictactoe:0x0x0"}, "0", true},
		{explain.Request{Subject: "tictactoe", Algorithm: "astar"}, "has alphabeta, minimax, strategy and aostar", true},
		{explain.Request{Subject: "nim", Heuristic: "manhattan"}, "for puzzles", true},
		{explain.Request{Subject: "farmer", Algorithm: "minimax"}, "unknown algorithm", true},
		{explain.Request{Subject: "farmer", Algorithm: "dls"}, "depth limit", true},
		{explain.Request{Subject: "tree", Size: 2001}, "2 to 2000", true},
		{explain.Request{Subject: "tree", Depth: 1}, "only the leaves", true},
		{explain.Request{Subject: "tictactoe", Instance: "a1 a1"}, "move 2", false},
		{explain.Request{Subject: "tree", Instance: "explain_test.go"}, "files cannot be read", false},
		{explain.Request{Subject: "andor", Instance: `{"root":"a","connectors":[{"from":"a","to":["b"],"cost":1e300}]}`}, "overflows", false},
	} {
		_, err := explainer().Explain(t.Context(), c.request)
		if err == nil || !strings.Contains(err.Error(), c.want) || errors.As(err, new(puzzles.RequestError)) != c.usage {
			t.Errorf("%+v: got %v, want %q", c.request, err, c.want)
		}
	}
}

func TestCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, r := range everyRequest(t) {
		if _, err := explainer().Explain(ctx, r); !errors.Is(err, context.Canceled) {
			t.Errorf("%+v: got %v", r, err)
		}
	}
}

func Example() {
	p, err := explain.Explainer{}.Explain(context.Background(), explain.Request{Subject: explain.Tree, Instance: "[[3,12],[2,4]]"})
	if err != nil {
		fmt.Println(err)
		return
	}
	_ = p.WriteText(os.Stdout, explain.View{Step: 8})
	// Output:
	// α-β on a game tree
	//
	// A  MAX  v ≥ 3  α = 3  β = +∞
	// ├─ B  MIN  v = 3  α = −∞  β = 3
	// │  ├─ 3
	// │  └─ 12
	// └─ C  MIN  v ≤ 2  α = 3  β = 2  [being searched]
	//    ├─ 2
	//    └─ α cut: 4  [never visited]
	//
	// Current line
	//   node  side  best  α  β
	//   A     MAX   3     3  +∞
	//   C     MIN   2     3  2
	//
	// Step 8 of 10. α cut at C: β = 2 is at most α = 3, so MIN skips 4.
}
