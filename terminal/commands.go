package terminal

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/boyi-engine/boyi/alphabeta"
	"github.com/boyi-engine/boyi/games"
)

// Help lists what can be typed besides a move.
const Help = `hint      suggest a move
undo      take back your last move, and the replies to it
moves     list the legal moves
go        let the engine take the side to move; you take the other
level N   set the engine's strength, from 0 to 20
flip      turn the board round
new       begin again
quit      end, and print the game in a form that --position reads`

// mostListedMoves keeps a heap of a million from filling the screen.
const mostListedMoves = 400

// obey carries out one line. A legal move comes before a command of the same name.
func (s *session) obey(ctx context.Context, line string) {
	words := strings.Fields(strings.TrimPrefix(line, "\ufeff"))
	if len(words) == 0 {
		return
	}
	if !s.Prompt {
		s.say("> %s", strings.Map(printable, strings.Join(words, " ")))
	}
	// People put spaces within a move, as in "e2 e4" or "7 = 4 + 3", but "1 2" is not 12.
	typed := strings.Join(words, "")
	if _, err := strconv.Atoi(typed); err == nil {
		typed = strings.Join(words, " ")
	}
	m, refusal := games.ParseMove(s.Setup.Game, typed)
	if refusal == nil && !s.over() {
		s.play(m)
		s.proceed(ctx)
		return
	}
	switch command := strings.ToLower(words[0]); {
	case command == "quit", command == "exit":
		s.done = true
	case command == "help", command == "?":
		s.say("%s", Help)
	case command == "undo":
		s.undo()
	case command == "new":
		s.restart(ctx)
	case command == "level":
		s.setLevel(strings.Join(words[1:], " "))
	case command == "flip":
		s.flipped = !s.flipped
		s.show()
	case s.over():
		s.say("The game is over: type undo, new or quit.")
	case command == "hint":
		s.hint(ctx)
	case command == "moves":
		s.listMoves(s.Setup.Game.Moves(nil))
	case command == "go":
		s.Human[s.Setup.Turn()], s.Human[s.Setup.Turn().Other()] = false, true
		s.faceTheHuman()
		s.proceed(ctx)
	default:
		s.say("Refused: %v. Type moves or help.", refusal)
	}
}

// printable keeps what a pipe sends from steering the terminal.
func printable(r rune) rune {
	if strconv.IsPrint(r) {
		return r
	}
	return '?'
}

func (s *session) undo() {
	played := slices.Clone(s.Setup.Moves)
	for len(s.Setup.Moves) > 0 {
		if s.takeBack(); s.Human[s.Setup.Turn()] {
			s.show()
			return
		}
	}
	for _, m := range played {
		s.play(m)
	}
	s.say("You have no move to undo.")
}

func (s *session) restart(ctx context.Context) {
	for len(s.Setup.Moves) > 0 {
		s.takeBack()
	}
	for _, m := range s.begun {
		s.play(m)
	}
	s.Engine.Clear()
	if skill := s.Request.Skill; skill != nil {
		// A weak engine would otherwise repeat its mistakes.
		s.Request.Skill = &alphabeta.Skill{Level: skill.Level, Elo: skill.Elo, Seed: skill.Seed + 1}
	}
	s.proceed(ctx)
}

func (s *session) setLevel(text string) {
	level, err := strconv.Atoi(text)
	if err != nil || level < 0 || level > alphabeta.MaxSkill {
		s.say("Refused: a level is a number from 0 to %d.", alphabeta.MaxSkill)
		return
	}
	skill := alphabeta.Skill{Level: level}
	if s.Request.Skill != nil {
		skill.Seed = s.Request.Skill.Seed
	}
	s.Request.Skill = &skill
	s.say("The engine plays at level %d.", level)
}

func (s *session) hint(ctx context.Context) {
	request := s.Request
	request.Skill = nil
	result := s.Engine.Search(ctx, s.Setup.Game, request)
	verdicts := [...]string{games.Win: ", which wins", games.Draw: ", which draws", games.Loss: ", though best play beats it"}
	s.say("Hint: %s%s.", s.name(result.Best()), verdicts[result.Lines[0].Proved])
}

func (s *session) listMoves(moves []games.Move) {
	names := make([]string, min(len(moves), mostListedMoves))
	for i := range names {
		names[i] = s.name(moves[i])
	}
	if more := len(moves) - len(names); more > 0 {
		names = append(names, "and", strconv.Itoa(more), "more")
	}
	s.say("Moves: %s", strings.Join(names, " "))
}
