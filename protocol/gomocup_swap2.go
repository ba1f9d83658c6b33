package protocol

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/internal/format/board"
)

const (
	// openingsTried is how many openings share the time for the first move.
	openingsTried = 12
	// openingSpan is the side of the square that an opening lies in.
	openingSpan = 5
)

// swap2 answers SWAP2BOARD. Given no stones it offers an even opening. Given
// three or five it keeps the side to move, unless that is the worse one.
func (b *brain) swap2(t turn, stones []listedStone) (string, error) {
	if len(stones) == 0 {
		return b.offerOpening(t)
	}
	if len(stones) != 3 && len(stones) != 5 {
		return "", fmt.Errorf("SWAP2BOARD takes 0, 3 or 5 stones, not %d", len(stones))
	}
	if err := b.setUpOpening(stones, opposing, own); err != nil {
		return "", err
	}
	v, err := b.search(t)
	switch {
	case err != nil:
		return "", err
	case v.score < 0:
		return v.messages + "SWAP", b.setUpOpening(stones, own, opposing)
	default:
		return v.messages + squareText(v.move), b.place(v.move, own)
	}
}

// setUpOpening gives the stones to the two sides in turn.
func (b *brain) setUpOpening(stones []listedStone, sides ...board.Stone) error {
	for i := range stones {
		stones[i].field = int(sides[i%2])
	}
	return b.setUp(stones)
}

// offerOpening returns the most even of some random openings. They lie along an
// edge, which takes from the first player the room that wins in the centre.
func (b *brain) offerOpening(t turn) (string, error) {
	random := rand.New(rand.NewPCG(b.settings.gameSeed, 0))
	if t.limits.MoveTime > 0 {
		t.limits.MoveTime /= openingsTried
	}
	t.limits.Nodes = (t.limits.Nodes + openingsTried - 1) / openingsTried
	if t.limits.Clock != nil {
		t.limits.Clock.Left /= openingsTried
	}
	var best []listedStone
	leastLead := games.Won + 1
	for range openingsTried {
		stones := b.randomOpening(random)
		if err := b.setUpOpening(stones, opposing, own); err != nil {
			return "", err
		}
		v, err := b.search(t)
		if err != nil {
			return "", err
		}
		if lead := max(v.score, -v.score); lead < leastLead {
			best, leastLead = stones, lead
		}
	}
	names := make([]string, len(best))
	for i, s := range best {
		names[i] = squareText(s.Square)
	}
	return strings.Join(names, " "), b.setUpOpening(best, own, opposing)
}

func (b *brain) randomOpening(random *rand.Rand) (stones []listedStone) {
	width, height := min(openingSpan, b.stones.Width), min(openingSpan, b.stones.Height)
	left := random.IntN(b.stones.Width - width + 1)
	for _, at := range random.Perm(width * height)[:3] {
		stones = append(stones, listedStone{Square: board.Square{Col: left + at%width, Row: at / width}})
	}
	return stones
}
