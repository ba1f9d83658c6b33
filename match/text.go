package match

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/boyi-engine/boyi/match/stats"
)

// Headline returns the first engine's standing in one short line.
func (s Summary) Headline() string {
	first := s.Engines[0]
	text := fmt.Sprintf("%.10s %s, Elo %+.0f ± %.0f", first.Name, first.Count, first.Elo, first.EloError)
	if s.SPRT != nil {
		text += fmt.Sprintf(", LLR %.2f", s.SPRT.LLR)
	}
	return text
}

// String returns "+wins =draws -losses".
func (c Count) String() string { return fmt.Sprintf("+%d =%d -%d", c.Wins, c.Draws, c.Losses) }

// String returns the summary for people, in lines that each end in a newline.
func (s Summary) String() string {
	var text strings.Builder
	fmt.Fprintf(&text, "%s: %d", s.Game, s.Games)
	if s.Games < s.Planned && (s.SPRT == nil || s.SPRT.Verdict == stats.Undecided) {
		fmt.Fprintf(&text, " of %d", s.Planned)
	}
	if text.WriteString(" game"); max(s.Games, s.Planned) != 1 {
		text.WriteString("s")
	}
	text.WriteString("\n\n")
	ranked := slices.Clone(s.Engines)
	slices.SortStableFunc(ranked, func(a, b Standing) int {
		if s.Joint {
			return cmp.Compare(b.Elo, a.Elo)
		}
		return cmp.Compare(b.share(), a.share())
	})
	writeStandings(&text, ranked)
	if s.Joint {
		text.WriteString("Elo and LOS are against the average engine, fitted to all games at once.\n\n")
	}
	if len(ranked) > 2 {
		s.writeCrosstable(&text, ranked)
	} else {
		fmt.Fprintf(&text, "Pairs of %s (LL, LD, DD or WL, WD, WW): %v\n", s.Engines[0].Name, s.Engines[0].Pairs)
	}
	if t := s.SPRT; t != nil {
		fmt.Fprintf(&text, "SPRT of %s, %v against %v %s Elo: LLR %.2f (%.2f, %.2f) after %d pairs, %s\n",
			s.Engines[0].Name, t.Elo0, t.Elo1, t.Model, t.LLR, t.Lower, t.Upper, t.Pairs, describe(t.Verdict))
	}
	fmt.Fprintf(&text, "First player: %s\nEnded by: %s\n", s.FirstPlayer, listReasons(s.Endings))
	for _, e := range ranked {
		if e.Faults > 0 {
			fmt.Fprintf(&text, "Faults of %s: %s\n", e.Name, listReasons(e.FaultsBy))
		}
	}
	if s.Repeated > 0 {
		fmt.Fprintf(&text, "Repeated games: %d, whose pairs count for no rating or test. More or longer openings would help.\n", s.Repeated)
	}
	if s.SPRT != nil && s.SPRT.Exhausted {
		fmt.Fprintf(&text, "The SPRT gave up after %d such pairs in a row.\n", staleLimit)
	}
	return text.String()
}

func describe(verdict stats.Verdict) string {
	if verdict == stats.Undecided {
		return string(verdict)
	}
	return string(verdict) + " accepted"
}

func (p Performance) games() int { return p.Wins + p.Draws + p.Losses }

func (p Performance) share() float64 { return p.Points / float64(max(1, p.games())) }

func writeStandings(text *strings.Builder, ranked []Standing) {
	table := tabwriter.NewWriter(text, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "#\tEngine\tElo\tnElo\tLOS\tScore\tWins\tDraws\tLosses\tFaults")
	for i, e := range ranked {
		fmt.Fprintf(table, "%d\t%s\t%+.1f ± %.1f\t%+.1f ± %.1f\t%.1f%%\t%.1f%%\t%d\t%d\t%d\t%d\n", i+1, e.Name,
			e.Elo, e.EloError, e.Normalised, e.NormalisedError, 100*e.LOS, 100*e.share(), e.Wins, e.Draws, e.Losses, e.Faults)
	}
	table.Flush()
	text.WriteByte('\n')
}

// writeCrosstable gives each row's points and games against each column.
func (s Summary) writeCrosstable(text *strings.Builder, ranked []Standing) {
	cells := map[[2]string]string{}
	for _, p := range s.Pairings {
		cells[[2]string{p.Engine, p.Opponent}] = fmt.Sprintf("%.1f/%d", p.Points, p.games())
		cells[[2]string{p.Opponent, p.Engine}] = fmt.Sprintf("%.1f/%d", float64(p.games())-p.Points, p.games())
	}
	table := tabwriter.NewWriter(text, 0, 0, 2, ' ', 0)
	fmt.Fprint(table, "#\tCrosstable")
	for i := range ranked {
		fmt.Fprintf(table, "\t%d", i+1)
	}
	for i, row := range ranked {
		fmt.Fprintf(table, "\n%d\t%s", i+1, row.Name)
		for _, column := range ranked {
			fmt.Fprint(table, "\t", cmp.Or(cells[[2]string{row.Name, column.Name}], "-"))
		}
	}
	table.Flush()
	text.WriteString("\n\n")
}

func listReasons(counts map[Reason]int) string {
	var parts []string
	for _, reason := range slices.Sorted(maps.Keys(counts)) {
		parts = append(parts, fmt.Sprint(reason, " ", counts[reason]))
	}
	return cmp.Or(strings.Join(parts, ", "), "-")
}
