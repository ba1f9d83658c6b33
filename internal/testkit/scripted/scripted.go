// Package scripted is an engine for tests and benchmarks of clients. It answers
// at once, with a move that depends on the position and its arguments alone,
// and misbehaves on request.
//
// The engine is the test binary itself, started with [Command].
package scripted

import (
	"bufio"
	"bytes"
	"flag"
	"fmt"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/games/chess"
	"github.com/boyi-engine/boyi/games/connect4"
	"github.com/boyi-engine/boyi/games/nim"
	"github.com/boyi-engine/boyi/internal/searchkit/mix"
)

const marker = "scripted"

// Command returns the program and arguments that start the engine with flags.
// The test binary's TestMain must call [Main] first.
func Command(flags ...string) (program string, args []string) {
	program, _ = os.Executable()
	return program, append([]string{marker}, flags...)
}

// Main plays the engine and exits, if this process was started as one.
func Main() {
	if len(os.Args) < 2 || os.Args[1] != marker {
		return
	}
	e := engine{out: bufio.NewWriter(os.Stdout)}
	flags := flag.NewFlagSet(marker, flag.ExitOnError)
	game := flags.String("game", "chess", "the game")
	flags.StringVar(&e.speaks, "speaks", "uci ugi", "the handshakes to answer, or gomocup")
	flags.StringVar(&e.options, "options", "", "option lines to offer, without \"option name\", separated by ;")
	flags.StringVar(&e.info, "info", "depth 1 score cp 0 nodes 1", "what follows \"info\" before each move")
	flags.Uint64Var(&e.salt, "salt", 0, "changes the moves")
	flags.BoolVar(&e.greedy, "greedy", false, "take a win in one")
	flags.DurationVar(&e.think, "think", 0, "how long each move takes")
	flags.StringVar(&e.transcript, "transcript", "", "a file to append all input to")
	flags.StringVar(&e.claims, "claims", "", "a result to claim in every position")
	flags.StringVar(&e.brain.lacks, "lacks", "none", "a Gomocup command to answer as unknown")
	flags.BoolVar(&e.brain.suggests, "suggests", false, "suggest Gomocup moves")
	e.script.addFlags(flags)
	_ = flags.Parse(os.Args[2:]) // It exits on an error.
	var err error
	if e.spec, err = (games.Catalog{chess.Spec(), connect4.Spec(), nim.Spec()}).Find(*game); err != nil {
		panic(err)
	}
	e.setup.Game = e.spec.Start()
	e.brain.message = e.info
	e.script.begin()
	e.serve()
	os.Exit(0)
}

type engine struct {
	spec                                      games.Spec
	speaks, options, info, transcript, claims string
	salt                                      uint64
	greedy                                    bool
	think                                     time.Duration
	script                                    script
	brain                                     brain
	// guesses is set by the option Ponder.
	guesses, pondering bool

	out   *bufio.Writer
	text  []byte // of the position
	setup games.Setup
	legal []games.Move
}

func (e *engine) serve() {
	input := bufio.NewScanner(os.Stdin)
	for input.Buffer(make([]byte, 64<<10), 1<<20); input.Scan(); e.out.Flush() {
		if e.transcript != "" {
			appendLine(e.transcript, input.Text())
		}
		command, rest, _ := bytes.Cut(bytes.TrimSpace(input.Bytes()), []byte(" "))
		if e.script.strikes(string(command)) {
			continue
		}
		if e.speaks == "gomocup" && string(command) != "END" {
			_, _ = e.out.WriteString(e.brain.answer(input.Text()))
			continue
		}
		switch string(command) {
		case "uci", "ugi":
			e.introduce(string(command))
		case "isready":
			e.print("readyok")
		case "position":
			if err := e.setPosition(rest); err != nil {
				e.text = nil
				e.print("info string error: ", err.Error())
			}
		case "setoption":
			e.guesses = e.guesses || string(rest) == "name Ponder value true"
		case "go":
			if e.pondering = bytes.HasPrefix(rest, []byte("ponder")); !e.pondering {
				e.move()
			}
		case "ponderhit", "stop":
			if e.pondering {
				e.pondering = false
				e.move()
			}
		case "query":
			e.print("response ", e.answer(string(rest)))
		case "quit", "END":
			return
		}
	}
}

func (e *engine) print(parts ...string) {
	for _, part := range parts {
		_, _ = e.out.WriteString(part)
	}
	_ = e.out.WriteByte('\n')
}

func (e *engine) introduce(protocol string) {
	if !strings.Contains(e.speaks, protocol) {
		return
	}
	e.print("id name Scripted\nid author Boyi")
	for option := range strings.FieldsFuncSeq(e.options, func(r rune) bool { return r == ';' }) {
		e.print("option name ", option)
	}
	e.print(protocol, "ok")
}

// setPosition plays only the new moves, so that a benchmark times the client.
func (e *engine) setPosition(text []byte) error {
	added, continues := bytes.CutPrefix(text, e.text)
	if !continues || len(e.setup.Moves) == 0 || e.text == nil {
		e.text = append(e.text[:0], text...)
		setup, err := e.spec.Setup(string(text))
		if err == nil {
			e.setup = setup
		}
		return err
	}
	for word := range bytes.FieldsSeq(added) {
		m, err := games.ParseMove(e.setup.Game, string(word))
		if err != nil {
			return err
		}
		e.setup.Game.Play(m)
		e.setup.Moves = append(e.setup.Moves, m)
	}
	e.text = append(e.text, added...)
	return nil
}

func (e *engine) move() {
	g := e.setup.Game
	e.legal = g.Moves(e.legal[:0])
	choice := e.legal[mix.Hash(g.Key()+e.salt+uint64(len(e.setup.Moves)))%uint64(len(e.legal))]
	for i := 0; e.greedy && i < len(e.legal); i++ {
		if g.Play(e.legal[i]); g.Outcome() == games.Loss {
			choice = e.legal[i]
		}
		g.Undo(e.legal[i])
	}
	time.Sleep(e.think)
	name := games.FormatMove(g, choice, games.Plain)
	var reply, ponder string
	if e.guesses {
		if g.Play(choice); g.Outcome() == games.Ongoing {
			reply = " " + games.FormatMove(g, g.Moves(nil)[0], games.Plain)
		}
		if g.Undo(choice); reply != "" && e.speaks == "uci" {
			ponder = " ponder" + reply
		}
	}
	e.print("info ", e.info, " pv ", name, reply, "\nbestmove ", name, ponder)
}

func (e *engine) answer(question string) string {
	outcome, first := e.setup.Game.Outcome(), e.setup.Turn() == games.First
	switch {
	case question == "p1turn":
		return strconv.FormatBool(first)
	case question == "gameover":
		return strconv.FormatBool(outcome != games.Ongoing || e.claims != "")
	case e.claims != "":
		return e.claims
	case outcome == games.Ongoing:
		return "none"
	case outcome == games.Draw:
		return "draw"
	case first == (outcome == games.Win):
		return "p1win"
	default:
		return "p2win"
	}
}

func appendLine(path, line string) {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		panic(err)
	}
	defer file.Close()
	fmt.Fprintln(file, line)
}
