package protocol

import (
	"math/rand/v2"
	"slices"

	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/internal/format/boardview"
	"github.com/boyi-engine/boyi/puzzles"
)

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
	// Ending names the rule that ended the game.
	Ending       string   `json:"ending"`
	WinningCells []string `json:"winningCells"`
	// Start is the position from which History was played.
	Start   string      `json:"start"`
	History []namedMove `json:"history"`
	// Sides name the players.
	Sides [2]string   `json:"sides"`
	Board *boardState `json:"board"`
	Heaps *heapsState `json:"heaps"`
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
		gameState: &gameState{Turn: g.setup.Turn(), WinningCells: []string{}, History: make([]namedMove, len(played))},
	}
	if i, ok := game.(games.Illustrator); ok {
		s.Diagram = i.Diagram()
	}
	if e, ok := game.(games.Ender); ok {
		s.Ending = e.Ending()
	}
	if l, ok := game.(games.LineMaker); ok {
		s.WinningCells = append(s.WinningCells, l.WinningCells()...)
	}
	moves := game.Moves(nil)
	s.MoreMoves = max(len(moves)-maxListedMoves, 0)
	moves = moves[:len(moves)-s.MoreMoves]
	for _, m := range moves {
		s.Moves = append(s.Moves, nameMove(game, m, s.Turn))
	}
	setup := games.Setup{Game: game, Moves: played}
	s.Sides, s.Board, s.Heaps = boardview.Sides(game), boardOf(setup, moves), heapsOf(setup, moves)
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

func (s *session) stateLines(name string) string {
	if s.refused != nil {
		return jsonLines(name, nil, s.refused)
	}
	answer, status := s.subject.state(), s.subject.status()
	answer.Over, answer.Result = status.over, status.result
	return jsonLines(name, answer, nil)
}
