package explain

import (
	"fmt"
	"strings"

	"github.com/boyi-engine/boyi/puzzles"
	"github.com/boyi-engine/boyi/statespace"
)

// story is the caption of a step: what was done, and to which nodes.
type story struct {
	verbs   []string
	objects map[string][]string
}

func (s *story) add(verb, object string) {
	if s.objects == nil {
		s.objects = map[string][]string{}
	}
	if s.objects[verb] == nil {
		s.verbs = append(s.verbs, verb)
	}
	s.objects[verb] = append(s.objects[verb], object)
}

// tell adds an event that l has not yet applied.
func (s *story) tell(e puzzles.Event, l *ledger) {
	switch name := e.State.Label; e.Kind {
	case statespace.Iterate:
		s.add("A new round, with the bound", number(e.F))
	case statespace.Generate:
		if e.Parent == statespace.NoNode {
			s.add("Start at", name)
		} else {
			s.add("New:", name)
		}
	case statespace.Redirect, statespace.Reopen:
		old := l.nodes[e.Node]
		verb := map[statespace.EventKind]string{statespace.Redirect: "Redirect", statespace.Reopen: "Reopen and redirect"}[e.Kind]
		change := fmt.Sprintf("parent %s → %s, ", l.nodes[old.parent].Name, l.nodes[e.Parent].Name)
		if old.parent == e.Parent {
			change = "same parent, "
		}
		s.add(verb, fmt.Sprintf("%s (%sg %s → %s)", name, change, number(old.g), number(e.G)))
	case statespace.Duplicate:
		if e.G < l.nodes[e.Node].g {
			s.add("Already reached, and left on its dearer path:", name)
		} else {
			s.add("Already reached as cheaply:", name)
		}
	case statespace.Expand:
		s.add("Expand", name)
	case statespace.Prune:
		s.add("Give up", name)
	case statespace.Retreat:
		s.add("Back out of", name)
	case statespace.Forget:
		s.add("Forget", fmt.Sprintf("%s (its parent remembers f = %s)", name, number(e.F)))
	case statespace.Goal:
		s.add("The goal is reached:", name)
	}
}

func (s *story) String() string {
	sentences := make([]string, len(s.verbs))
	for i, verb := range s.verbs {
		sentences[i] = verb + " " + list(s.objects[verb]) + "."
	}
	return strings.Join(sentences, " ")
}
