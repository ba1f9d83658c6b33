package protocol

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/boyi-engine/boyi/internal/format/board"
)

// maxListedStones is more than any board has cells.
const maxListedStones = 1 << 12

// gomocup reads the protocol of Gomocup's managers, such as Piskvork. What a
// command means depends on the brain's own earlier moves, so all of them are
// tasks, and only tasks touch the brain.
type gomocup struct {
	s     *session
	brain *brain
	// listing is the command whose lines are being read up to DONE, or "".
	listing string
	listed  []listedStone
	problem error
}

// listedStone is a line "X,Y" or "X,Y,field".
type listedStone struct {
	board.Square
	field int
}

func opensGomocup(command string) bool {
	return slices.Contains([]string{"start", "rectstart", "info", "about"}, command)
}

func newGomocup(s *session) *gomocup {
	return &gomocup{s: s, brain: newBrain(s.config, s.settings, s.core)}
}

// handle acts on one line. If cut is not nil, the line is incomplete.
func (g *gomocup) handle(name, rest string, cut error) {
	b := g.brain
	switch {
	case name == "end":
		g.s.end(errFinished)
	case name == "yxstop":
		g.s.stop()
	case name == "info":
		key, value := cutWord(rest)
		g.reply(len(rest), func() (string, error) {
			b.orders.set(strings.ToLower(key), value)
			return "", nil
		})
	case g.listing != "" && name == "done":
		g.finishListing()
	case g.listing != "":
		g.list(strings.TrimSpace(name+" "+rest), cut)
	case cut != nil:
		g.reply(0, func() (string, error) { return "", cut })
	default:
		g.command(name, rest)
	}
}

func (g *gomocup) command(name, rest string) {
	b := g.brain
	atSquare := func(act func(board.Square) (string, error)) func() (string, error) {
		return func() (string, error) {
			n, err := parseNumbers(rest, "X,Y")
			if err != nil {
				return "", err
			}
			return act(board.Square{Col: n[0], Row: n[1]})
		}
	}
	switch name {
	case "about":
		g.reply(0, func() (string, error) { return about(g.s.config), nil })
	case "start", "rectstart":
		n, err := parseNumbers(rest, map[string]string{"start": "SIZE", "rectstart": "WIDTH,HEIGHT"}[name])
		g.reply(0, func() (string, error) {
			if err != nil {
				return "", err
			}
			return b.start(n[0], n[len(n)-1])
		})
	case "restart":
		g.reply(0, b.restart)
	case "takeback":
		g.reply(len(rest), atSquare(b.takeBack))
	case "play":
		g.reply(len(rest), atSquare(func(s board.Square) (string, error) { return squareText(s), b.place(s, own) }))
	case "begin":
		g.think(0, b.move)
	case "turn":
		g.think(len(rest), func(t turn) (string, error) {
			if _, err := atSquare(func(s board.Square) (string, error) { return "", b.place(s, opposing) })(); err != nil {
				return "", err
			}
			return b.move(t)
		})
	case "board", "yxboard", "swap2board":
		g.listing, g.listed, g.problem = name, nil, nil
	default:
		g.reply(0, func() (string, error) { return fmt.Sprintf("UNKNOWN command %.40q", name), nil })
	}
}

func (g *gomocup) list(line string, cut error) {
	form := "X,Y,FIELD"
	if g.listing == "swap2board" {
		form = "X,Y"
	}
	n, err := parseNumbers(line, form)
	if len(g.listed) == maxListedStones {
		err = errors.New("more stones than the board has cells")
	}
	if g.problem = cmp.Or(g.problem, cut, err); g.problem == nil {
		g.listed = append(g.listed, listedStone{board.Square{Col: n[0], Row: n[1]}, n[len(n)-1]})
	}
}

func (g *gomocup) finishListing() {
	b, name, stones, problem := g.brain, g.listing, g.listed, g.problem
	g.listing, g.listed = "", nil
	const stoneBytes = 24
	switch size := stoneBytes * len(stones); {
	case problem != nil:
		g.reply(0, func() (string, error) { return "", problem })
	case name == "yxboard":
		g.reply(size, func() (string, error) { return "", b.setUp(stones) })
	case name == "swap2board":
		g.think(size, func(t turn) (string, error) { return b.swap2(t, stones) })
	default:
		g.think(size, func(t turn) (string, error) {
			if err := b.setUp(stones); err != nil {
				return "", err
			}
			return b.move(t)
		})
	}
}

// reply prints in its turn what act answers.
func (g *gomocup) reply(size int, act func() (string, error)) {
	g.s.queue.add(task{size: size, run: func() { g.s.out.print(gomocupLines(act())) }})
}

// think is reply for a command that asks for a move. It is the first chance to
// refuse what INFO has asked for, since a manager does not read before then.
func (g *gomocup) think(size int, act func(turn) (string, error)) {
	g.s.start(plan{bounded: true, size: size, run: func(x *search) (string, string) {
		began := time.Now()
		defer func() { g.brain.orders.spend(time.Since(began)) }()
		t, err := g.brain.ready(x.ctx)
		if err != nil {
			return gomocupLines("", err), ""
		}
		answer, err := act(t)
		if g.s.ctx.Err() != nil {
			return "", "" // Nothing may follow END.
		}
		return gomocupLines(answer, err), ""
	}}, order{})
}

func gomocupLines(answer string, err error) string {
	switch {
	case err != nil:
		return "ERROR " + oneLine(err.Error()) + "\n"
	case answer == "":
		return ""
	default:
		return answer + "\n"
	}
}

// parseNumbers reads whole numbers between commas, one for each word of form.
func parseNumbers(text, form string) (numbers []int, err error) {
	parts := strings.SplitN(text, ",", strings.Count(form, ",")+1)
	for _, part := range parts {
		if n, err := strconv.ParseUint(strings.TrimSpace(part), 10, 15); err == nil {
			numbers = append(numbers, int(n))
		}
	}
	if len(numbers) != strings.Count(form, ",")+1 {
		return nil, fmt.Errorf("expected %s, not %.40q", form, text)
	}
	return numbers, nil
}

func squareText(s board.Square) string { return fmt.Sprintf("%d,%d", s.Col, s.Row) }

// about takes the last word of the engine's name for its version, if it has a digit.
func about(config Config) string {
	quoted := func(text string) string { return `"` + strings.ReplaceAll(oneLine(text), `"`, "'") + `"` }
	name, version := config.Name, ""
	if at := strings.LastIndexByte(name, ' '); at > 0 && strings.ContainsAny(name[at:], "0123456789") {
		name, version = name[:at], ", version="+quoted(name[at:])
	}
	return "name=" + quoted(name) + version + ", author=" + quoted(config.Author)
}
