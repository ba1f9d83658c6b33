package protocol

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"

	"github.com/boyi-engine/boyi/alphabeta"
	"github.com/boyi-engine/boyi/games"
)

// session is one client's conversation. A command changes the position and the
// settings as soon as it is read, and queues a task that holds a copy of what
// it needs. So the fields below core belong to the reading goroutine alone.
type session struct {
	ctx    context.Context
	end    context.CancelCauseFunc
	config Config
	out    *output
	queue  *queue
	core   *core

	options  []option
	settings settings
	// gameValues holds what the client has set games' own options to, by name in lower case.
	gameValues map[string]string
	subject    subject
	// spoken is set by the first command, and gomocup if that was of the Gomocup protocol.
	spoken  bool
	gomocup *gomocup
	// refused is why the last "position" failed, or nil.
	refused error
	// searches are those not known to be over, oldest first.
	searches []*search
}

func newSession(ctx context.Context, end context.CancelCauseFunc, out io.Writer, config Config) (*session, error) {
	s := &session{
		ctx: ctx, end: end, config: config,
		out:        &output{w: out, log: config.Log, fail: end},
		queue:      newQueue(ctx),
		core:       &core{tables: map[string]*endgameTables{}},
		gameValues: map[string]string{},
	}
	first, err := s.declareOptions()
	if err != nil {
		return nil, err
	}
	s.begin(first, games.Plain)
	return s, s.core.configure(func(o *alphabeta.Options) { o.HashMB, o.Threads = s.defaultHashMB(), 1 })
}

// handle acts on one line. If cut is not nil, the line is incomplete.
func (s *session) handle(line string, cut error) {
	if line == "" {
		return
	}
	s.config.Log.Debug().Str("in", line).Send()
	name, rest := cutWord(line)
	name = strings.ToLower(name)
	if !s.spoken && opensGomocup(name) && s.config.Commands[name] == nil {
		s.gomocup = newGomocup(s)
	}
	s.spoken = true
	switch {
	case s.gomocup != nil:
		s.gomocup.handle(name, rest, cut)
	case name == "position":
		s.position(rest, cut)
	case name == "go" && cut != nil:
		s.goCommand(order{limits: quickest, problem: cut})
	case name == "go":
		s.goCommand(parseOrder(rest))
	case cut != nil:
		s.say(errorLine(cut))
	case strings.ContainsRune(name, 0):
		s.say(errorLine(errors.New("the line holds a zero byte: commands are UTF-8, not UTF-16")))
	default:
		s.command(name, rest)
	}
}

func (s *session) command(name, rest string) {
	switch name {
	case "uci", "ugi":
		s.handshake(name)
	case "isready":
		s.isReady()
	case "setoption":
		s.endUnbounded()
		s.say(errorLine(s.setOption(rest)))
	case "ucinewgame", "uginewgame":
		s.newGame()
	case "stop":
		s.stop()
	case "ponderhit":
		s.ponderHit()
	case "quit":
		s.end(errFinished)
	case "query":
		s.query(strings.ToLower(rest))
	case "d":
		s.describe()
	case "eval":
		s.evaluate()
	case "help":
		s.say(s.config.help())
	case "state":
		s.say(s.stateLines(name))
	case "shuffle":
		s.shuffle()
	case "notation":
		s.notation(rest)
	case "debug":
		s.settings.debug = strings.EqualFold(rest, "on")
	case "register":
	default:
		if command, ok := s.config.Commands[name]; ok {
			s.extra(name, rest, command)
		} else {
			s.say(errorLine(fmt.Errorf(`unknown command %.40q: try "help"`, name)))
		}
	}
}

// cutWord splits text, which has no surrounding space, after its first word.
func cutWord(text string) (word, rest string) {
	if at := strings.IndexFunc(text, unicode.IsSpace); at >= 0 {
		return text[:at], strings.TrimSpace(text[at:])
	}
	return text, ""
}

// say prints text in its turn. It does not wait for an unbounded search, which
// the client may mean to stop only after it has the answer.
func (s *session) say(text string) {
	if text == "" {
		return
	}
	t := task{size: len(text), run: func() { s.out.print(text) }}
	if s.unbounded() == nil {
		s.queue.add(t)
	} else if !s.queue.overtake(t) {
		t.run()
	}
}

func (s *session) describe() {
	if s.refused != nil {
		s.say(errorLine(s.refused))
		return
	}
	s.say(s.subject.describe(s.settings))
}

func (s *session) handshake(dialect string) {
	s.settings.ugi = dialect == "ugi"
	var b strings.Builder
	fmt.Fprintf(&b, "id name %s\nid author %s\n", s.config.Name, s.config.Author)
	options := s.options
	if s.config.Parameters {
		options = slices.Concat(options, s.parameterOptions())
	}
	for _, o := range options {
		fmt.Fprintf(&b, "option name %s type %s\n", o.name, o.declaration)
	}
	s.say(b.String() + dialect + "ok\n")
}

func (s *session) isReady() {
	const ready = "readyok\n"
	if s.searching() {
		s.out.print(ready)
		return
	}
	p := answer("", "")
	if s.refused == nil {
		p = s.subject.preparation(s.settings)
	}
	s.queue.add(task{size: p.size, run: func() {
		p.run(&search{ctx: s.ctx, core: s.core})
		s.out.print(ready)
	}})
}

func (s *session) newGame() {
	s.endUnbounded()
	s.refused = s.subject.setPosition("startpos")
	s.settings.reseed()
	s.clearHash()
}

func (s *session) clearHash() { s.queue.add(task{run: func() { s.core.engine.Clear() }}) }

func (s *session) position(text string, cut error) {
	s.endUnbounded()
	switch {
	case cut != nil:
		s.refused = cut
	case text == "":
		s.refused = errors.New(`position: expected "startpos" or "fen TEXT"`)
	default:
		s.refused = s.subject.setPosition(text)
	}
	s.say(errorLine(s.refused))
}

// query always responds, since runners wait for ever. Without a position it
// calls the game over and undecided, which makes them move on.
func (s *session) query(question string) {
	state, problem := status{over: true, result: "none"}, s.refused
	if problem == nil {
		state = s.subject.status()
	}
	var answer any
	switch question {
	case "p1turn":
		answer = state.firstToMove
	case "gameover":
		answer = state.over
	case "result":
		answer = state.result
	default:
		answer, problem = "unknown", fmt.Errorf("unknown query %.40q: ask p1turn, gameover or result", question)
	}
	s.say(errorLine(problem) + fmt.Sprintln("response", answer))
}
