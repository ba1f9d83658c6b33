package explain_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/boyi-engine/boyi/explain"
)

var outlineLine = regexp.MustCompile(`(?m)^((?:[│ ]  )*[├└]─ )?(?:\d+: )?([A-Z])(  g=.*| \(see above\)|  \[.*)$`)

// outlineParents returns each name that a node hangs from in the outline of text.
func outlineParents(text string) map[string]string {
	parents := map[string]string{}
	var path []string
	for _, match := range outlineLine.FindAllStringSubmatch(text, -1) {
		if path = append(path[:len([]rune(match[1]))/3], match[2]); len(path) > 1 {
			parents[match[2]] += path[len(path)-2]
		}
	}
	return parents
}

func TestOutlineHangsARedirectedNodeFromItsNewParent(t *testing.T) {
	text := textOf(t, mustExplain(t, explain.Request{
		Subject: "graph", Instance: `{"start":"A","goals":["D"],"edges":[["A","B",4],["A","C",3],["B","D",4],["C","D",2]]}`,
	}))
	if got := outlineParents(text)["D"]; got != "C" {
		t.Errorf("the goal hangs from %q in\n%s", got, text)
	}
}

func TestOutlineAgreesWithTheTables(t *testing.T) {
	for seed := range uint64(60) {
		rng := rand.New(rand.NewPCG(seed, 9))
		size := 4 + rng.IntN(18)
		var edges []string
		for n := range 2 * size {
			edges = append(edges, fmt.Sprintf(`["%c","%c",%d]`, 'A'+n%size, 'A'+rng.IntN(size), 1+rng.IntN(9)))
		}
		e := mustExplain(t, explain.Request{Subject: "graph", Instance: fmt.Sprintf(`{"start":"A","goal":"%c","%s":[%s],"h":{"B":%d,"C":7}}`,
			'A'+size-1, []string{"edges", "links"}[seed%2], strings.Join(edges, ","), rng.IntN(20))})
		for step := 1; step <= e.Length; step++ {
			moment := mustAt(t, e, step)
			parents := outlineParents(textOf(t, moment))
			for _, row := range append(moment.Panels[0].Rows, moment.Panels[1].Rows...) {
				if parents[row[0]] != row[len(row)-1] {
					t.Fatalf("seed %d: %s hangs from %q in\n%s", seed, row[0], parents[row[0]], textOf(t, moment))
				}
			}
		}
	}
}

func TestAnInadmissibleHeuristicIsTracedWithAStar(t *testing.T) {
	text := textOf(t, mustExplain(t, explain.Request{
		Subject: "graph", Instance: `{"start":"S","goals":["G"],"edges":[["S","A",1],["A","G",3],["S","G",5]],"h":{"A":6}}`,
	}))
	for _, want := range []string{"A* on a graph", "g=1 h=6", "cost of 5, which is not known to be optimal", "not admissible", "A cost of 4 is possible: A G."} {
		if !strings.Contains(text, want) {
			t.Errorf("no %q in\n%s", want, text)
		}
	}
}
