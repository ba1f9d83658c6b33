package protocol_test

import (
	"fmt"
	"slices"
	"strings"

	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/puzzles"
)

func (c *randomClient) interrupt() {
	switch c.random.IntN(3) {
	case 0:
		c.stop()
	case 1:
		if s := c.open; s != nil && s.ponder && !s.infinite {
			s.releasedAt = min(s.releasedAt, len(c.commands))
			if s.limited {
				c.open = nil
			}
		}
		c.send("ponderhit")
	default:
		c.owed.readies++
		if c.send("isready"); c.chance(70) {
			c.await("readyok", c.owed.readies)
		}
	}
}

func (c *randomClient) search() {
	c.endOpen()
	s := &owedSearch{model: c.model, limited: true, releasedAt: never, endedAt: never}
	var limit string
	s.ponder = c.chance(15)
	switch kind := c.random.IntN(12); kind {
	case 0, 1, 2:
		s.depth = 1 + c.random.IntN(3)
		limit = fmt.Sprint("depth ", s.depth)
	case 3, 4:
		limit = c.pick("", "solve ", "mate 2 ") + fmt.Sprint("nodes ", c.random.IntN(1500))
	case 5, 6:
		limit = c.pick("", "solve ") + c.pick("movetime 0", "movetime 3", "movetime -1", "wtime 60 btime 60 winc 1 binc 1",
			"p1time -5 p2time 0", "btime 20", "p1time 55 p2time 55 movestogo 1")
	case 7:
		limit, c.owed.endless = c.pick("depth 100", "solve", "mate 30", "wtime 1e15 btime 1e15", "nodes 1e30"), true
	case 8:
		limit = c.pick("depth x", "nodes -1", "movetime", "deep 3", "wtime NaN")
		s.ponder = false
		c.owed.refusals++
	default:
		// Only a game's bare "go" is unbounded.
		s.limited, s.infinite = c.setup.Game == nil, kind == 9
		c.owed.endless = c.owed.endless || s.limited
	}
	words := []string{limit}
	if s.infinite {
		words = append(words, "infinite")
	}
	if s.ponder {
		words = append(words, "ponder")
	}
	if c.setup.Game != nil && c.chance(10) {
		s.roots = slices.DeleteFunc(moveNames(c.setup.Game), func(string) bool { return c.chance(70) })
		s.roots = append(s.roots, "0000")
		words = append(words, "searchmoves "+strings.Join(s.roots, " "))
	}
	if s.infinite || s.ponder || !s.limited {
		c.open = s
	}
	c.owed.searches = append(c.owed.searches, s)
	c.owed.doubtful = c.owed.doubtful || c.refused != nil || c.instance != nil && c.methods
	c.searches++
	c.send("go " + strings.Join(words, " "))
}

func moveNames(g games.Game) (names []string) {
	for _, m := range g.Moves(nil) {
		names = append(names, games.FormatMove(g, m, games.Plain))
	}
	return names
}

// choose switches the model to a game or puzzle.
func (c *randomClient) choose(name string) {
	c.name = name
	c.place("startpos")
}

// place sets the model's position afresh.
func (c *randomClient) place(text string) {
	c.setup, c.instance = games.Setup{}, nil
	if spec, err := c.config.Games.Find(c.name); err == nil {
		c.setup, c.refused = spec.Setup(text)
	} else {
		puzzle, _ := c.config.Puzzles.Find(c.name)
		c.instance, c.refused = puzzle.Setup(text, puzzles.Env{})
	}
	if c.text = text; c.refused != nil {
		c.instance, c.text = nil, "startpos"
	}
}

func (c *randomClient) position() {
	c.endOpen()
	if c.refused != nil || c.chance(25) {
		c.place("startpos")
	}
	if c.chance(30) && c.instance != nil {
		c.place("fen " + c.instance.Text())
	} else if c.chance(30) && c.setup.Game != nil {
		c.place("fen " + games.FormatPosition(c.setup.Game, games.Plain))
	}
	text, moves := c.text, c.randomMoves(c.random.IntN(1<<c.random.IntN(7)))
	if !slices.Contains(strings.Fields(text), "moves") {
		text += " moves"
	}
	text = strings.Join(append([]string{text}, moves...), " ")
	if c.chance(15) {
		at := 1 + c.random.IntN(len(text)-1)
		text = text[:at] + c.pick("", "0", "9", "/", " ", "x", ",", "-", "é", "\xff") + text[at+c.random.IntN(2):]
	}
	if c.place(text); c.refused != nil {
		c.owed.refusals++
	}
	c.send("position " + text)
}

// randomMoves returns up to count moves that can follow the model's position.
func (c *randomClient) randomMoves(count int) (line []string) {
	if c.setup.Game != nil {
		for g := c.setup.Game.Clone(); len(line) < count && g.Outcome() == games.Ongoing; {
			moves := g.Moves(nil)
			m := moves[c.random.IntN(len(moves))]
			line = append(line, games.FormatMove(g, m, games.Plain))
			g.Play(m)
		}
	}
	for p, ok := c.instance.(puzzles.Playable); ok && len(line) < count && len(p.Moves()) > 0; {
		line = append(line, c.pick(p.Moves()...))
		p, _ = p.Play(line[len(line)-1])
	}
	return line
}

func (c *randomClient) set(name, value string) {
	c.endOpen()
	c.send("setoption name " + c.pick(name, strings.ToUpper(name)) + " value " + value)
}

func (c *randomClient) changeGame() {
	option, current, name := "Game", &c.game, c.pick("chess", "chess", "connect4", "connect4:4x4", "connect4:10x9", "tictactoe",
		"tictactoe:4x4x3", "tictactoe:7x6x5", "gomoku", "gomokufreestyle", "nim", "nim:misere", "grundy")
	if c.chance(35) {
		name = c.config.Puzzles[c.random.IntN(len(c.config.Puzzles))].Name
	} else if c.chance(20) {
		option, current, name = "UCI_Variant", &c.variant, c.pick("chess", "cfour", "tictactoe", "gomoku", "gomokufreestyle")
	}
	if *current != name {
		*current = name
		c.choose(name)
	}
	c.set(option, name)
}

func (c *randomClient) option() {
	switch c.random.IntN(10) {
	case 0:
		c.set(c.pick("Hash", "Move Overhead", "Seed", "Clear Hash"), c.pick("1", "2", "4"))
	case 1, 2:
		c.set("Threads", c.pick("1", "2", "3"))
	case 3:
		c.set("MultiPV", c.pick("1", "1", "2", "5"))
	case 4:
		c.ponderMove = c.chance(70)
		c.set("Ponder", fmt.Sprint(c.ponderMove))
	case 5:
		level := c.pick("0", "9", "20", "20", "20")
		c.weak = level != "20"
		c.set("Skill Level", level)
	case 6:
		c.set(c.pick("OwnBook", "UCI_Chess960"), c.pick("true", "false"))
	case 7:
		c.methods, c.owed.doubtful = true, true
		c.set("Algorithm", c.pick("<empty>", "<empty>", "bfs", "dfs", "ids", "ucs", "greedy", "astar", "idastar", "smastar", "hill", "backtrack", "none"))
	default:
		c.owed.refusals++
		c.set(c.pick("Hash", "Threads", "MultiPV", "Ponder", "Game", "UCI_Variant", "Nothing"), c.pick("-1", "1e3", "99999999999999999999", "a b", "connect4:0x0"))
	}
}

func (c *randomClient) ask() {
	question := c.pick("p1turn", "gameover", "result")
	c.owed.responses = append(c.owed.responses, "response "+c.response(question))
	if c.refused != nil {
		c.owed.refusals++
	}
	c.send("query " + question)
}

func (c *randomClient) other() {
	command := c.pick("uci", "ugi", "ucinewgame", "uginewgame", "d", "state", "help", "eval", "go perft 2",
		"debug on", "debug off", "notation algebraic", "notation plain")
	c.owed.doubtful = c.owed.doubtful || c.refused != nil
	switch command {
	case "uci", "ugi":
		c.ugi = command == "ugi"
	case "ucinewgame", "uginewgame":
		c.endOpen()
		c.place("startpos")
	case "eval", "go perft 2":
		if c.refused != nil && command == "eval" {
			break
		}
		c.endOpen()
		c.owed.doubtful = true // Puzzles refuse these, and "stop" may come first.
	}
	c.send(command)
}

func (c *randomClient) garbage() {
	noise := make([]byte, c.random.IntN(40))
	for i := range noise {
		noise[i] = byte(14 + c.random.IntN(242))
	}
	c.owed.refusals++
	c.send(c.pick("x", "gogo ", "notation x", "positions ", "\x00") + string(noise))
}
