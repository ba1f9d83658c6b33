package spsa

import (
	"fmt"
	"strings"
	"text/tabwriter"
)

// Result is where a run stands. Nothing in it shows that the values are better
// than the start: a match between the two does.
type Result struct {
	Games      int     `json:"games"`
	Planned    int     `json:"planned"`
	Parameters []Tuned `json:"parameters"`
}

// Tuned is a parameter and its best value so far.
type Tuned struct {
	Parameter
	// Value is Estimate, rounded.
	Value    int     `json:"value"`
	Estimate float64 `json:"estimate"`
}

// Settings returns the values as an engine's settings in a match.
func (r Result) Settings() string {
	settings := make([]string, len(r.Parameters))
	for i, p := range r.Parameters {
		settings[i] = fmt.Sprintf("option.%s=%d", p.Name, p.Value)
	}
	return strings.Join(settings, " ")
}

// String returns the result for people, in lines that each end in a newline.
func (r Result) String() string {
	var text strings.Builder
	fmt.Fprintf(&text, "%d of %d games\n\n", r.Games, r.Planned)
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "Parameter\tStart\tTuned\tMin\tMax\tStep")
	for _, p := range r.Parameters {
		fmt.Fprintf(table, "%s\t%d\t%.1f\t%d\t%d\t%v\n", p.Name, p.Start, p.Estimate, p.Min, p.Max, p.Step)
	}
	table.Flush()
	fmt.Fprintf(&text, "\n%s\n", r.Settings())
	return text.String()
}
