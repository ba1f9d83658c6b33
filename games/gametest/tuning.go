package gametest

import (
	"fmt"
	"maps"
	"slices"

	"github.com/boyi-engine/boyi/alphabeta"
	"github.com/boyi-engine/boyi/games"
)

func (c *checker) checkSearchTuner(snapshot) error {
	t, ok := c.game.(games.SearchTuner)
	if !ok {
		return nil
	}
	values := maps.Clone(t.SearchParameters())
	if first, err := c.unchanged("SearchParameters", values); !first {
		return err
	}
	known := alphabeta.Parameters(c.game)
	for _, name := range slices.Sorted(maps.Keys(values)) {
		at := slices.IndexFunc(known, func(p alphabeta.Parameter) bool { return p.Name == name })
		if at < 0 {
			return fmt.Errorf("SearchParameters sets %s, which alphabeta.Parameters does not list", name)
		}
		if p := known[at]; values[name] < p.Min || values[name] > p.Max {
			return fmt.Errorf("SearchParameters sets %s to %d, outside %d to %d", name, values[name], p.Min, p.Max)
		}
	}
	return nil
}

func (c *checker) checkHistoryRows(now snapshot) error {
	capturer, captures := c.game.(games.Capturer)
	moves := c.sample(now.moves)
	exposures := make([]uint8, len(moves))
	if exposer, ok := c.game.(games.Exposer); ok {
		exposer.Exposures(moves, exposures)
	}
	for i, m := range moves {
		if captures && capturer.Victim(m) >= 64 {
			return fmt.Errorf("the Victim of %s is %d, not below 64", c.name(m), capturer.Victim(m))
		}
		if exposures[i] >= 64 {
			return fmt.Errorf("the exposure of %s is %d, not below 64", c.name(m), exposures[i])
		}
	}
	return nil
}

func (c *checker) checkShortlister(snapshot) error {
	s, ok := c.game.(games.Shortlister)
	t, tactical := c.game.(games.Tactical)
	if !ok || !tactical {
		return nil
	}
	listed, err := appended("Shortlist", s.Shortlist)
	quiet := t.QuietMoves(nil)
	for _, m := range listed {
		at := slices.Index(quiet, m)
		if at < 0 {
			return fmt.Errorf("the Shortlist has move %d twice, or though it is not among QuietMoves", m)
		}
		quiet[at] = games.NoMove
	}
	return err
}

func (c *checker) checkThreatener(now snapshot) error {
	t, ok := c.game.(games.Threatener)
	if !ok || now.outcome != games.Ongoing {
		return nil
	}
	threats, err := appended("Threats", func(buf []games.Move) []games.Move { return t.Threats(games.NoMove, buf) })
	for _, m := range threats {
		if !slices.Contains(now.moves, m) {
			return fmt.Errorf("its Threats have move %d, which is not legal", m)
		}
	}
	return err
}
