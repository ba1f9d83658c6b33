package protocol

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/puzzles"
)

// Command is an extra command, which is handed the rest of its line. It runs in
// its turn, never beside another of the same loop, and "stop" ends ctx. Its
// answer is the one line "info string NAME JSON", where JSON is the value
// returned; after an error, which is reported first, it is null.
type Command func(ctx context.Context, arguments string) (any, error)

// maxListedMoves bounds the answer to "state": a heap can have a million moves.
const maxListedMoves = 4096

// state is what a front-end needs in order to hold no rules.
type state struct {
	Game     string `json:"game"`
	About    string `json:"about"`
	Position string `json:"position"`
	Diagram  string `json:"diagram"`
	Over     bool   `json:"over"`
	Result   string `json:"result"`
	// Moves are the legal moves, and MoreMoves counts those left out.
	Moves     []namedMove `json:"moves"`
	MoreMoves int         `json:"moreMoves"`
	*gameState
	*puzzleState
}

type gameState struct {
	Turn games.Player `json:"turn"`
	// Ending names the rule that ended the game, if the game has several.
	Ending string `json:"ending"`
	// Start is the position from which History was played.
	Start   string      `json:"start"`
	History []namedMove `json:"history"`
}

type puzzleState struct {
	Label      string   `json:"label"`
	Algorithms []string `json:"algorithms"`
	Heuristics []string `json:"heuristics"`
	Shuffles   bool     `json:"shuffles"`
}

type namedMove struct {
	// Move is in the game's own notation, and Name in that of game records.
	Move string       `json:"move"`
	Name string       `json:"name"`
	Turn games.Player `json:"turn"`
}

func nameMove(game games.Game, m games.Move, turn games.Player) namedMove {
	return namedMove{games.FormatMove(game, m, games.Plain), games.FormatMove(game, m, games.Algebraic), turn}
}

func (g *gameSubject) state() state {
	game, played := g.setup.Game.Clone(), g.setup.Moves
	s := state{
		Game: g.spec.Name, About: g.spec.About, Position: games.FormatPosition(game, games.Plain), Moves: []namedMove{},
		gameState: &gameState{Turn: g.setup.Turn(), History: make([]namedMove, len(played))},
	}
	if i, ok := game.(games.Illustrator); ok {
		s.Diagram = i.Diagram()
	}
	if e, ok := game.(interface{ Ending() string }); ok {
		s.Ending = e.Ending()
	}
	moves := game.Moves(nil)
	s.MoreMoves = max(len(moves)-maxListedMoves, 0)
	for _, m := range moves[:len(moves)-s.MoreMoves] {
		s.Moves = append(s.Moves, nameMove(game, m, s.Turn))
	}
	for i, m := range slices.Backward(played) {
		game.Undo(m)
		s.History[i] = nameMove(game, m, games.TurnOf(game, i))
	}
	s.Start = games.FormatPosition(game, games.Plain)
	return s
}

func (p *puzzleSubject) state() state {
	methods := p.instance.Methods()
	s := state{
		Game: p.spec.Name, About: p.spec.About, Position: p.instance.Text(), Diagram: p.instance.Diagram(), Moves: []namedMove{},
		puzzleState: &puzzleState{Algorithms: methods.Algorithms, Heuristics: append([]string{}, methods.Heuristics...)},
	}
	if playable, ok := p.instance.(puzzles.Playable); ok {
		_, s.Shuffles = playable.Shuffle(rand.New(rand.NewPCG(0, 0)))
		moves := playable.Moves()
		s.Label, s.MoreMoves = playable.State().Label, max(len(moves)-maxListedMoves, 0)
		for _, name := range moves[:len(moves)-s.MoreMoves] {
			s.Moves = append(s.Moves, namedMove{Move: name, Name: name})
		}
	}
	return s
}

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

func (s *session) stateLines(name string) string {
	if s.refused != nil {
		return jsonLines(name, nil, s.refused)
	}
	answer, status := s.subject.state(), s.subject.status()
	answer.Over, answer.Result = status.over, status.result
	return jsonLines(name, answer, nil)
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
	s.start(plan{bounded: true, run: func(x *search) (string, string) {
		value, err := command(x.ctx, arguments)
		return jsonLines(name, value, err), ""
	}}, order{})
}
