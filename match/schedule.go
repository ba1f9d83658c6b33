package match

// schedule numbers a match's games, so that any machine knows from a number
// alone who plays and from which opening.
//
// A round gives each pairing one pair of games from the round's opening. Slots
// count games from 0, and slots 2p and 2p+1 are pair p.
type schedule struct {
	pairings [][2]int
	games    int // for each pairing
}

func newSchedule(s Settings) schedule {
	result := schedule{games: s.Games}
	for a := range s.Players {
		for b := a + 1; b < len(s.Players); b++ {
			if s.Gauntlet == 0 || a < s.Gauntlet && b >= s.Gauntlet {
				result.pairings = append(result.pairings, [2]int{a, b})
			}
		}
	}
	return result
}

func (s schedule) rounds() int { return (s.games + 1) / 2 }

func (s schedule) slots() int { return 2 * s.rounds() * len(s.pairings) }

func (s schedule) round(slot int) int { return slot / 2 / len(s.pairings) }

func (s schedule) pairing(slot int) int { return slot / 2 % len(s.pairings) }

// firstSlot returns the slot with which a pairing begins a round.
func (s schedule) firstSlot(round, pairing int) int { return 2 * (round*len(s.pairings) + pairing) }

// meeting counts the games of slot's pairing before it.
func (s schedule) meeting(slot int) int { return 2*s.round(slot) + slot%2 }

// has is false for the second games of a last round that is only half played.
func (s schedule) has(slot int) bool { return s.meeting(slot) < s.games }

// players returns who is the first and the second player.
func (s schedule) players(slot int) [2]int {
	pairing := s.pairings[s.pairing(slot)]
	return [2]int{pairing[slot%2], pairing[1-slot%2]}
}

// size returns the number of games in a shard.
func (s schedule) size(share Shard) int {
	return share.Size(s.rounds()*len(s.pairings)) + share.Size(s.games/2*len(s.pairings))
}
