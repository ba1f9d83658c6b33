package report

import (
	"encoding/json"
	"io"
	"time"

	"github.com/boyi-engine/boyi/statespace"
)

// record is an outcome as a line of JSON.
type record struct {
	Line   int               `json:"line,omitempty"`
	Status statespace.Status `json:"status"`
	Limit  statespace.Limit  `json:"limit,omitempty"`
	// Cost is null unless the instance was solved.
	Cost       *float64 `json:"cost"`
	LowerBound float64  `json:"lower_bound,omitempty"`
	Optimal    bool     `json:"optimal"`
	Moves      []string `json:"moves"`
	Solutions  *int64   `json:"solutions,omitempty"`
	Algorithm  string   `json:"algorithm"`
	Heuristic  string   `json:"heuristic,omitempty"`
	Expanded   int64    `json:"expanded"`
	Generated  int64    `json:"generated"`
	Reopened   int64    `json:"reopened"`
	Penetrance float64  `json:"penetrance"`
	Branching  float64  `json:"branching"`
	MS         float64  `json:"ms"`
	SetupMS    float64  `json:"setup_ms"`
	Expected   *float64 `json:"expected,omitempty"`
	Check      string   `json:"check,omitempty"`
	Notes      []string `json:"notes,omitempty"`
}

// jsonLines writes a line for each outcome.
type jsonLines struct{ encoder *json.Encoder }

func newJSONLines(w io.Writer) jsonLines {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return jsonLines{encoder}
}

func milliseconds(d time.Duration) float64 { return float64(d.Microseconds()) / 1000 }

func (j jsonLines) refusal(line int, err error) error {
	return j.encoder.Encode(struct {
		Line  int    `json:"line,omitempty"`
		Error string `json:"error"`
	}{line, err.Error()})
}

func (j jsonLines) outcome(o outcome) error {
	r := record{
		Line: o.entry.Line, Status: o.Status, Limit: o.Limit, LowerBound: o.LowerBound, Optimal: o.Optimal, Moves: o.titles(),
		Algorithm: o.Algorithm, Heuristic: o.Heuristic, Expanded: o.Expanded, Generated: o.Generated, Reopened: o.Reopened,
		Penetrance: o.Penetrance(), Branching: o.Branching(), MS: milliseconds(o.Elapsed), SetupMS: milliseconds(o.Preparation),
		Check: o.verdict, Notes: o.Notes,
	}
	if r.Moves == nil {
		r.Moves = []string{}
	}
	if o.Status == statespace.Solved {
		r.Cost = &o.Cost
	}
	if o.counted {
		r.Solutions = &o.Solutions
	}
	if o.entry.HasExpected {
		r.Expected = &o.entry.Expected
	}
	return j.encoder.Encode(r)
}

func (jsonLines) finish(Totals) error { return nil }
