package match

import (
	"maps"

	"github.com/boyi-engine/boyi/match/stats"
)

// Summary is the standing of a match. It depends only on which games were
// played, not on their order or their machines.
type Summary struct {
	Game    string `json:"game"`
	Games   int    `json:"games"`
	Planned int    `json:"planned"`
	// Engines are in the order of the settings, each against all its opponents.
	Engines  []Standing `json:"engines"`
	Pairings []Pairing  `json:"pairings"`
	SPRT     *TestState `json:"sprt,omitempty"`
	// FirstPlayer counts the results of whoever had the first side.
	FirstPlayer Count          `json:"first_player"`
	Endings     map[Reason]int `json:"endings"`
	// Repeated counts the games that repeat another move for move. They add no
	// information, so ratings and the SPRT leave out each pair that holds one.
	Repeated int `json:"repeated"`
	// Joint is set if the engines' Elo, its error and LOS are fitted to all games
	// at once, and are measured from the average engine.
	Joint bool `json:"joint,omitzero"`
}

// Count is one player's results.
type Count struct {
	Wins   int `json:"wins"`
	Draws  int `json:"draws"`
	Losses int `json:"losses"`
}

func countOf(g stats.Games) Count { return Count{Wins: g[2], Draws: g[1], Losses: g[0]} }

// Performance is results and what they imply.
type Performance struct {
	Count
	Points float64     `json:"points"`
	Pairs  stats.Pairs `json:"pairs"`
	// Rating comes from the complete pairs without a repeat, or from the games if there is none.
	stats.Rating
}

func (b balance) performance() Performance {
	return Performance{countOf(b.games), float64(b.games[2]) + float64(b.games[1])/2, b.pairs, b.rating()}
}

// Standing is one engine's performance.
type Standing struct {
	Name string `json:"name"`
	Performance
	// Faults counts the losses that FaultsBy breaks down.
	Faults   int            `json:"faults"`
	FaultsBy map[Reason]int `json:"faults_by"`
}

// Pairing is the performance of Engine against Opponent.
type Pairing struct {
	Engine   string `json:"engine"`
	Opponent string `json:"opponent"`
	Performance
}

// TestState is the state of an SPRT.
type TestState struct {
	stats.SPRT
	// LLR stands after Pairs pairs: all without a repeat, or those up to the verdict.
	LLR     float64       `json:"llr"`
	Pairs   int           `json:"pairs"`
	Lower   float64       `json:"lower"`
	Upper   float64       `json:"upper"`
	Verdict stats.Verdict `json:"verdict"`
	// Exhausted is set if the test gave up because the games only repeat.
	Exhausted bool `json:"exhausted,omitzero"`
}

// Summary returns the standing, which shares nothing with r.
func (r *Results) Summary() Summary {
	players := r.identity.Players
	s := Summary{
		Game: r.identity.Game, Games: r.Played(), Planned: r.Planned(),
		FirstPlayer: countOf(r.counts.bySide), Endings: maps.Clone(r.endings), Repeated: r.repeated,
	}
	for i, total := range r.counts.byPlayer(r.schedule, len(players)) {
		standing := Standing{Name: players[i].Name, Performance: total.performance(), FaultsBy: maps.Clone(r.faults[i])}
		for _, n := range r.faults[i] {
			standing.Faults += n
		}
		s.Engines = append(s.Engines, standing)
	}
	for i, pairing := range r.schedule.pairings {
		if b := r.counts.byPairing[i]; r.pool == nil || b.games.Total() > 0 {
			s.Pairings = append(s.Pairings, Pairing{players[pairing[0]].Name, players[pairing[1]].Name, b.performance()})
		}
	}
	if r.pool != nil {
		r.pool.rate(&s)
	}
	if test := r.identity.SPRT; test != nil {
		pairs := r.counts.byPairing[0].distinctPairs
		if r.test.verdict != stats.Undecided {
			pairs = r.test.counted
		}
		s.SPRT = &TestState{SPRT: *test, LLR: test.LLR(pairs), Pairs: pairs.Total(), Verdict: r.test.verdict, Exhausted: r.test.stale >= staleLimit}
		s.SPRT.Lower, s.SPRT.Upper = test.Bounds()
	}
	return s
}
