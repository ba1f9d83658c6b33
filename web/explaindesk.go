package web

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/boyi-engine/boyi/explain"
	"github.com/boyi-engine/boyi/puzzles"
)

const (
	// explainNodes bounds the memory of an explained search, and the time that
	// it takes to reach its last step.
	explainNodes = 200_000
	// pageRows is how many rows of a table are sent at a time.
	pageRows = 12
)

// question says what to explain.
type question struct {
	Subject  string `json:"subject"`
	Instance string `json:"instance"`
	method
}

// lesson is the explanation that was made last, and the step of it that was shown last.
type lesson struct {
	question    question
	choices     choices
	explanation *explain.Explanation
	step        int
	moment      *explain.Explanation
}

func (d *desk) explain(ctx context.Context, q question) (any, error) {
	if err := d.prepare(ctx, q); err != nil {
		return nil, err
	}
	l := d.lesson
	return map[string]any{"title": l.explanation.Title, "steps": l.explanation.Length, "method": l.question.method, "choices": l.choices}, nil
}

// prepare makes the lesson that answers q, with the nearest method to q's that runs.
func (d *desk) prepare(ctx context.Context, q question) error {
	c, instance, err := d.explainable(q)
	if err != nil {
		return err
	}
	q.method = c.fit(q.method)
	depth := q.Depth
	if instance != nil {
		depth = d.depthFor(ctx, instance, q.method)
	}
	explainer := explain.Explainer{Games: d.engine.Games, Puzzles: d.engine.Puzzles, Env: d.engine.PuzzleEnv}
	e, err := explainer.Explain(ctx, explain.Request{
		Subject: q.Subject, Instance: q.Instance, Algorithm: q.Algorithm, Heuristic: q.Heuristic, Weight: q.Weight,
		Conventions: q.conventions(), MinRoot: q.Root == "min", Depth: depth, Nodes: explainNodes,
	})
	if err == nil {
		d.lesson = lesson{question: q, choices: c, explanation: e}
	}
	return err
}

// explainable returns the methods that can be explained for q, and its instance
// if it is a puzzle's.
func (d *desk) explainable(q question) (choices, puzzles.Instance, error) {
	spec, err := d.engine.Puzzles.Find(q.Subject)
	if err != nil {
		return gameChoices(q.Subject), nil, nil //nolint:nilerr // It is no puzzle.
	}
	instance, _, err := spec.First(q.Instance, d.engine.PuzzleEnv)
	if err != nil {
		return choices{}, nil, err
	}
	c, textbook := choicesOf(instance), instance.Methods().Textbook.Algorithm
	usual := c.Algorithms[max(slices.IndexFunc(c.Algorithms, func(a algorithm) bool { return a.Name == textbook }), 0)]
	c.Algorithms = slices.Insert(c.Algorithms, 0, algorithm{"", usual.Takes})
	if _, ok := instance.(puzzles.Playable); ok {
		c.Algorithms = append(c.Algorithms, algorithm{"states", []string{}})
	}
	return c, instance, nil
}

func gameChoices(subject string) choices {
	takes, others := []string{"depth", "root"}, []algorithm{{"strategy", []string{"depth"}}, {"aostar", []string{"depth"}}}
	if strings.EqualFold(subject, explain.Tree) {
		takes, others = []string{"root", "order"}, nil
	}
	return choices{append([]algorithm{{"", takes}, {"alphabeta", takes}, {"minimax", takes}}, others...), []string{}}
}

type pictureArguments struct {
	// Question, if given, is explained first unless it was the last one.
	Question *question
	// Step counts from 1, and 0 is the end.
	Step int
	Dark bool
	// Rows holds the first row wanted, from 0, by the title of a table. Beyond
	// the table's end it means the last rows.
	Rows map[string]int
}

// window is some rows of a table, from row First on.
type window struct {
	explain.Panel
	First int `json:"first"`
	Total int `json:"total"`
}

func (d *desk) picture(ctx context.Context, a pictureArguments) (any, error) {
	if a.Question != nil && (d.lesson.explanation == nil || d.lesson.question != *a.Question) {
		if err := d.prepare(ctx, *a.Question); err != nil {
			return nil, err
		}
	}
	e, err := d.lesson.at(ctx, a.Step, a.Rows)
	if err != nil {
		return nil, err
	}
	var svg strings.Builder
	if err := e.WriteSVG(&svg, explain.View{Dark: a.Dark, Bare: true}); err != nil {
		return nil, err
	}
	lines, windows := forThePage(e.Summary, e.Advice), []window{}
	if a.Step > 0 {
		lines = []string{e.Steps[0].Caption}
	}
	for _, p := range e.Panels {
		w := window{Panel: p, Total: len(p.Rows) + p.More}
		w.First = max(min(a.Rows[p.Title], w.Total-pageRows), 0)
		w.Rows = p.Rows[w.First:min(w.First+pageRows, len(p.Rows))]
		w.More = w.Total - w.First - len(w.Rows)
		windows = append(windows, w)
	}
	return map[string]any{"svg": svg.String(), "lines": lines, "panels": windows}, nil
}

// at returns the explanation of a step, with at least the rows that are wanted.
func (l *lesson) at(ctx context.Context, step int, rows map[string]int) (*explain.Explanation, error) {
	lacksRows := func(p explain.Panel) bool { return p.More > 0 && rows[p.Title] > len(p.Rows)-pageRows }
	switch {
	case l.explanation == nil:
		return nil, errors.New("nothing has been explained yet")
	case step == 0 && !slices.ContainsFunc(l.explanation.Panels, lacksRows):
		return l.explanation, nil // The rest of its rows take the whole search again.
	case l.moment == nil || l.step != step:
		moment, err := l.explanation.At(ctx, step)
		if err != nil {
			return nil, err
		}
		l.step, l.moment = step, moment
	}
	return l.moment, nil
}
