package explain_test

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/boyi-engine/boyi/explain"
	"github.com/boyi-engine/boyi/explain/internal/picture"
	"github.com/boyi-engine/boyi/puzzles"
)

// randomTree writes a ragged tree, and appends the true value of each of its
// nodes, in the order written, to values.
func randomTree(rng *rand.Rand, depth int, minRoot bool, values *[]float64) string {
	at := len(*values)
	*values = append(*values, float64(rng.IntN(9)-4)*1e5/8)
	if depth == 4 || depth > 0 && rng.IntN(5) == 0 {
		return fmt.Sprint((*values)[at])
	}
	var children []string
	for i := range 1 + rng.IntN(3) {
		child := len(*values)
		children = append(children, randomTree(rng, depth+1, minRoot, values))
		if v := *values; i == 0 || (v[child] > v[at]) == ((depth%2 == 0) != minRoot) {
			v[at] = v[child]
		}
	}
	return "[" + strings.Join(children, ",") + "]"
}

func TestTreeNotesAreTrue(t *testing.T) {
	for seed := range uint64(200) {
		var values []float64
		text := randomTree(rand.New(rand.NewPCG(seed, 0)), 0, seed%2 == 1, &values)
		p := mustExplain(t, explain.Request{Subject: explain.Tree, Instance: text, Size: 200, MinRoot: seed%2 == 1})
		if len(p.Nodes()) != len(values) || !strings.HasPrefix(p.Nodes()[0].Notes[0], "v = ") {
			t.Fatalf("%s: %d nodes of %d, and %q at the root", text, len(p.Nodes()), len(values), p.Nodes()[0].Notes)
		}
		leaves, visited := 0, 0
		for i, n := range p.Nodes() {
			if n.Role == "" {
				if leaves++; n.Tone != picture.Pruned {
					visited++
				}
			}
			if n.Notes == nil {
				continue
			}
			words := strings.Fields(strings.ReplaceAll(n.Notes[0], "−", "-"))
			said, err := strconv.ParseFloat(words[2], 64)
			if holds := map[string]bool{"=": values[i] == said, "≤": values[i] <= said, "≥": values[i] >= said}; err != nil || !holds[words[1]] {
				t.Errorf("%s: %s has %s, but is worth %v", text, n.Label, n.Notes[0], values[i])
			}
		}
		if want := fmt.Sprintf("Leaves visited: %d with α-β pruning, %d without.", visited, leaves); !slices.Contains(p.Summary, want) {
			t.Errorf("%s: the summary is %q, want %q", text, p.Summary, want)
		}
	}
}

func TestTreeAsPeopleTypeIt(t *testing.T) {
	want := textOf(t, mustExplain(t, explain.Request{Subject: explain.Tree, Instance: "[[3,-12],[2.5,inf]]"}))
	for _, text := range []string{"((3 -12) (2.5 ∞))", " [ [3; −12],\r\n\t[2.50，+Inf], ]\n"} {
		if got := textOf(t, mustExplain(t, explain.Request{Subject: explain.Tree, Instance: text})); got != want {
			t.Errorf("%q gives\n%s", text, got)
		}
	}
}

func TestTreeWithNames(t *testing.T) {
	want := textOf(t, mustExplain(t, explain.Request{Subject: explain.Tree, Instance: "S(Left(3,12),(D=2,e2:4),B(1))"}))
	for _, phrase := range []string{"Enter Left, a MIN node", "D is worth 2. MIN at A takes 2", "MIN skips e2=4", "best move is number 1, to Left"} {
		if !strings.Contains(want, phrase) {
			t.Errorf("no %q in\n%s", phrase, want)
		}
	}
	for _, text := range []string{
		"(S (Left 3 12) (D=2 e2=4) (B 1))", "S（Left（3，12），（D＝2，e2：4），B（1））", "S: [Left = [3, 12],\n [D: 2, e2: 4], B [1]]",
		"S (Left (3 12) (D=2 e2=4) B (1))", `["S", ["Left", 3, 12], ["D": 2, "e2": 4], ["B", 1]]`,
	} {
		if got := textOf(t, mustExplain(t, explain.Request{Subject: explain.Tree, Instance: text})); got != want {
			t.Errorf("%q gives\n%s", text, got)
		}
	}
}

func TestRootAndOrderOfATree(t *testing.T) {
	for want, r := range map[string]explain.Request{
		"value is 4, and MIN's best move is number 2, to C.\n0 α cuts and 0 β cuts": {Instance: "A(B(3,12),C(2,4))", MinRoot: true},
		"value is 4, and MIN's best move is number 1, to B.\n0 α cuts and 1 β cut":  {Instance: "min(max(2,4),max(12,3))"},
		"value is 3, and MAX's best move is number 2, to C.\n1 α cut and 0 β cuts":  {Instance: "A(B(4,2),C(3,12))", Conventions: puzzles.Conventions{Order: "reverse"}},
		"Step 2. Enter B, a MIN node": {Instance: "A(C(2,4),B(3,12))", Conventions: puzzles.Conventions{Order: "name"}},
		"Conventions: MIN at the root; moves from left to right, and the first of eq": {MinRoot: true, Algorithm: "Alpha-Beta"},
		"At a1, e(p) = 5 − 4 = 1. MIN at root takes 1":                                {Subject: "tictactoe", Instance: "b2", Depth: 1, MinRoot: true},
	} {
		r.Subject = cmp.Or(r.Subject, explain.Tree)
		if got := textOf(t, mustExplain(t, r)); !strings.Contains(got, want) {
			t.Errorf("%+v: no %q in\n%s", r, want, got)
		}
	}
}

func TestBadTrees(t *testing.T) {
	for text, want := range map[string]string{
		"[[1,2],\n [3,x]]":       `line 2, column 5: "x" is not a number`,
		"A(B(3,12),C)":           "a leaf with a name is written like D=3",
		"[x,3]":                  `"x" is not a number`,
		"A(B=,C=2)":              `"B" has no value`,
		"max(max(1,2),3)":        "max cannot move here",
		`{"A":[1,2]}`:            "a tree is written like",
		"3 12 8":                 "a tree is written like",
		"[1,NaN]":                "not a number",
		"[1,[]]":                 "column 5: an empty list",
		"[[1,2]":                 "1 list not closed",
		"[1,2)":                  "closes no list",
		"[1][2]":                 "follows the end",
		strings.Repeat("[", 1e6): "100 levels",
		"[" + strings.Repeat("1,", explain.MaxTreeNodes) + "]": "at most 30000 nodes",
	} {
		if _, err := explainer().Explain(t.Context(), explain.Request{Subject: explain.Tree, Instance: text}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.30q: got %v, want %q", text, err, want)
		}
	}
}

func FuzzTree(f *testing.F) {
	f.Add("[[3,12,8],[2,4,6],[14,5,2]]", uint8(100))
	f.Add("((1 (2 -inf)) 0 (1e300))", uint8(1))
	f.Add("A(B(3,D=12),(C 2 4),min[e:1])", uint8(50))
	f.Fuzz(func(t *testing.T, text string, size uint8) {
		p, err := explain.Explainer{}.Explain(t.Context(), explain.Request{Subject: explain.Tree, Instance: text, Size: int(size) + 2})
		if err == nil && (len(p.Nodes()) > int(size)+2 || !strings.Contains(textOf(t, p), "The root's value is")) {
			t.Errorf("%q gives %d nodes and %q", text, len(p.Nodes()), p.Summary)
		}
	})
}
