package protocol

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/boyi-engine/boyi/puzzles"
)

// Command is an extra command, which is handed the rest of its line. It runs in
// its turn, never beside another of the same loop, and "stop" ends ctx. Its
// answer is the one line "info string NAME JSON", where JSON is the value
// returned; after an error, which is reported first, it is null.
type Command func(ctx context.Context, arguments string) (any, error)

// jsonLines answers the extra command name.
func jsonLines(name string, value any, err error) string {
	var data []byte
	if err == nil {
		data, err = json.Marshal(value)
	}
	if err != nil {
		data = []byte("null")
	}
	return fmt.Sprintf("%sinfo string %s %s\n", errorLine(err), name, data)
}

func (s *session) shuffle() {
	s.endUnbounded()
	p, isPuzzle := s.subject.(*puzzleSubject)
	if s.refused == nil && (!isPuzzle || !p.shuffle(s.settings.gameSeed)) {
		s.say(jsonLines("shuffle", nil, errors.New("this game or puzzle cannot be shuffled")))
		return
	}
	s.say(s.stateLines("shuffle"))
}

// shuffle replaces the instance with a random one like it, if the puzzle can.
func (p *puzzleSubject) shuffle(seed uint64) bool {
	playable, ok := p.instance.(puzzles.Playable)
	if !ok {
		return false
	}
	p.shuffles++
	if playable, ok = playable.Shuffle(rand.New(rand.NewPCG(seed, p.shuffles))); ok {
		p.instance = playable
	}
	return ok
}

func (s *session) notation(name string) {
	switch name = strings.ToLower(name); name {
	case "plain", "algebraic":
		s.settings.algebraic = name == "algebraic"
	default:
		s.say(errorLine(fmt.Errorf("notation: %.40q is neither plain nor algebraic", name)))
	}
}

func (s *session) extra(name, arguments string, command Command) {
	s.start(plan{bounded: true, size: len(arguments), run: func(x *search) (string, string) {
		value, err := command(x.ctx, arguments)
		return jsonLines(name, value, err), ""
	}}, order{})
}
