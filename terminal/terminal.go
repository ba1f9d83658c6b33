// Package terminal plays any game with a person who types: a move or a command
// on each line. It draws the board that the game describes, and needs nothing of
// a terminal but colours, so it works from a pipe too.
package terminal

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/boyi-engine/boyi/alphabeta"
	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/internal/format/boardview"
)

const (
	// maxLineBytes is the longest line that is read.
	maxLineBytes = 1 << 16
	// fewMoves are listed unasked, even beside a board.
	fewMoves = 16
)

// Config describes a game to play. It needs Setup and Engine.
type Config struct {
	// Setup is the position to begin from. Play plays its moves in this game.
	Setup games.Setup
	// Engine searches for the players that are not Human, and for hints.
	Engine *alphabeta.Engine
	// Request is how it searches, and should set a limit. Hints leave out its Skill.
	Request alphabeta.Request
	// Human says, by [games.Player], whose moves are typed.
	Human [2]bool
	// Color draws with ANSI colours and Unicode pieces, and not in plain letters.
	Color bool
	// Prompt asks for each line. Without it each line read is echoed.
	Prompt bool
}

// Play runs until "quit", the end of in, or the end of a game that has no human
// player. A move or command that it refuses is answered, and is no error. It
// returns a failure to read or write, or else ctx's error, which ends a search
// at once but not a read that is waiting.
func Play(ctx context.Context, in io.Reader, out io.Writer, config Config) error {
	s := &session{Config: config, out: bufio.NewWriter(out), begun: slices.Clone(config.Setup.Moves), sides: boardview.Sides(config.Setup.Game)}
	s.faceTheHuman()
	if s.Prompt && s.hasHuman() {
		s.say("Type a move, or one of: hint, undo, moves, new, help, quit.")
	}
	lines := bufio.NewScanner(in)
	lines.Buffer(nil, maxLineBytes)
	for s.proceed(ctx); s.hasHuman() && !s.done && ctx.Err() == nil; {
		if s.Prompt {
			fmt.Fprint(s.out, "> ")
		}
		if s.out.Flush() != nil || !lines.Scan() {
			if s.Prompt {
				s.say("")
			}
			break
		}
		s.obey(ctx, lines.Text())
	}
	if len(s.Setup.Moves) > 0 {
		s.say("Position: %s", s.record())
	}
	if err := s.out.Flush(); err != nil {
		return err
	}
	if err := lines.Err(); err != nil && ctx.Err() == nil {
		return fmt.Errorf("reading a move: %w", err)
	}
	return ctx.Err()
}

// session is a game in progress.
type session struct {
	Config
	// out keeps its first error for Flush.
	out *bufio.Writer
	// begun are the moves that a new game starts with.
	begun   []games.Move
	sides   [2]string
	flipped bool
	done    bool
}

func (s *session) say(format string, args ...any) { fmt.Fprintf(s.out, format+"\n", args...) }

func (s *session) hasHuman() bool { return s.Human[games.First] || s.Human[games.Second] }

func (s *session) over() bool { return s.Setup.Game.Outcome() != games.Ongoing }

func (s *session) faceTheHuman() { s.flipped = s.Human[games.Second] && !s.Human[games.First] }

func (s *session) name(m games.Move) string {
	return games.FormatMove(s.Setup.Game, m, games.Algebraic)
}

func (s *session) play(m games.Move) {
	s.Setup.Game.Play(m)
	s.Setup.Moves = append(s.Setup.Moves, m)
}

func (s *session) takeBack() {
	last := len(s.Setup.Moves) - 1
	s.Setup.Game.Undo(s.Setup.Moves[last])
	s.Setup.Moves = s.Setup.Moves[:last]
}

// proceed shows the position, and plays on until a human is to move.
func (s *session) proceed(ctx context.Context) {
	for s.show(); !s.over() && !s.Human[s.Setup.Turn()] && s.out.Flush() == nil; s.show() {
		m := s.Engine.Search(ctx, s.Setup.Game, s.Request).Best()
		if ctx.Err() != nil {
			return
		}
		s.say("%s plays %s.", s.sides[s.Setup.Turn()], s.name(m))
		s.play(m)
	}
}

func (s *session) show() {
	picture := drawn(s.Setup, s.Color, s.flipped)
	s.say("\n%s%s", picture, s.status())
	_, hasCells := s.Setup.Game.(games.Boarder)
	_, hasHeaps := s.Setup.Game.(games.Heaper)
	if moves := s.Setup.Game.Moves(nil); !s.over() && s.Human[s.Setup.Turn()] && (len(moves) <= fewMoves || !hasCells && !hasHeaps) {
		s.listMoves(moves)
	}
}

func (s *session) status() string {
	turn, ending := s.Setup.Turn(), ""
	if e, ok := s.Setup.Game.(games.Ender); ok && e.Ending() != "" {
		ending = ": " + e.Ending()
	}
	switch s.Setup.Game.Outcome() {
	case games.Win:
		return s.player(turn) + " wins" + ending + "."
	case games.Loss:
		return s.player(turn.Other()) + " wins" + ending + "."
	case games.Draw:
		return "Draw" + ending + "."
	default:
		return s.player(turn) + " to move."
	}
}

// player names a side, and says who plays it where that differs.
func (s *session) player(p games.Player) string {
	switch {
	case s.Human[p] == s.Human[p.Other()]:
		return s.sides[p]
	case s.Human[p]:
		return s.sides[p] + " (you)"
	default:
		return s.sides[p] + " (engine)"
	}
}

// record returns the game as [games.Spec.Setup] reads it.
func (s *session) record() string {
	origin := s.Setup.Origin()
	start := "startpos"
	if text := games.FormatPosition(origin, games.Plain); text != "" {
		start = text
	}
	return start + " moves " + strings.Join(games.FormatLine(origin, s.Setup.Moves, games.Plain), " ")
}
