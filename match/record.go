package match

import (
	"time"

	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/protocol/client"
)

// Result is how a game ended, in PGN's words.
type Result string

// The results.
const (
	FirstWins  Result = "1-0"
	SecondWins Result = "0-1"
	Drawn      Result = "1/2-1/2"
)

func winFor(side games.Player) Result {
	if side == games.First {
		return FirstWins
	}
	return SecondWins
}

// Reason is why a game ended.
type Reason string

// The reasons. Those from Crash on are faults of the loser.
const (
	Rules Reason = "rules"
	// Score and Length are adjudications.
	Score  Reason = "score"
	Length Reason = "length"
	// Dispute is a draw because engines that refereed themselves disagreed.
	Dispute Reason = "dispute"

	Crash   Reason = "crash"
	Hang    Reason = "hang"
	Flood   Reason = "flood"
	Time    Reason = "time"
	Illegal Reason = "illegal"
)

// Fault reports whether the loser is to blame for more than its play.
func (r Reason) Fault() bool {
	return r == Crash || r == Hang || r == Flood || r == Time || r == Illegal
}

func (r Reason) known() bool {
	return r == Rules || r == Score || r == Length || r == Dispute || r.Fault()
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
