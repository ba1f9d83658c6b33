package match

import (
	"time"

	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/internal/format/pgn"
	"github.com/boyi-engine/boyi/protocol/client"
)

// Result is how a game ended, in PGN's words.
type Result string

// The results.
const (
	FirstWins  Result = pgn.FirstWins
	SecondWins Result = pgn.SecondWins
	Drawn      Result = pgn.Drawn
)

func winFor(side games.Player) Result {
	if side == games.First {
		return FirstWins
	}
	return SecondWins
}

// Reason is why a game ended.
type Reason string

// The reasons. Those from ByCrash on are faults, which lose
// the game, except for ByTime against a side that cannot win.
const (
	ByRules Reason = "rules"
	// ByScore, ByLength and ByTablebase are adjudications.
	ByScore     Reason = "score"
	ByLength    Reason = "length"
	ByTablebase Reason = "tablebase"
	// ByDispute is a draw because engines that refereed themselves disagreed.
	ByDispute Reason = "dispute"

	ByCrash       Reason = "crash"
	ByHang        Reason = "hang"
	ByFlood       Reason = "flood"
	ByTime        Reason = "time"
	ByIllegalMove Reason = "illegal"
)

// Fault reports whether a player is to blame for more than its play.
func (r Reason) Fault() bool {
	return r == ByCrash || r == ByHang || r == ByFlood || r == ByTime || r == ByIllegalMove
}

func (r Reason) known() bool {
	return r == ByRules || r == ByScore || r == ByLength || r == ByTablebase || r == ByDispute || r.Fault()
}

// Ending is how and why a game ended.
type Ending struct {
	Result Result `json:"result"`
	Reason Reason `json:"reason"`
	// Detail is for people: "checkmate", or what the loser did.
	Detail string `json:"detail,omitempty"`
}

// Outcome is the part of a record that statistics need.
type Outcome struct {
	// Number counts from 1. Games 2n-1 and 2n are a pair.
	Number int `json:"game"`
	// First and Second name the players: White and Black in chess.
	First  string `json:"first"`
	Second string `json:"second"`
	Ending
	// Flagged names the player whose time ran out in a game that was drawn for all that.
	Flagged string `json:"flagged,omitempty"`
	// Opening is "startpos" or "fen TEXT", and may go on with "moves …".
	Opening string `json:"opening"`
	// Moves follow the opening, in plain notation with spaces between.
	Moves string `json:"moves"`
}

// Record is one game, and one line of a journal.
type Record struct {
	Outcome
	Started time.Time `json:"started"`
	// Scores, Depths and Nodes hold what the mover said of each of Moves, and
	// Microseconds how long it took.
	Scores       []client.Score `json:"scores,omitempty"`
	Depths       []int          `json:"depths,omitempty"`
	Nodes        []int64        `json:"nodes,omitempty"`
	Microseconds []int64        `json:"microseconds,omitempty"`
}

func (r *Record) note(answer client.Answer) {
	r.Scores = append(r.Scores, answer.Score)
	r.Depths = append(r.Depths, answer.Depth)
	r.Nodes = append(r.Nodes, answer.Nodes)
	r.Microseconds = append(r.Microseconds, answer.Elapsed.Microseconds())
}
