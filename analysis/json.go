package analysis

import (
	"cmp"
	"encoding/json"
	"strconv"

	"github.com/boyi-engine/boyi/games"
)

// object appends the members of a JSON object. Reflection would cost as much as
// solving an endgame does.
type object []byte

func openObject(buf []byte) object { return append(buf, '{') }

func (o object) close() []byte { return append(o, '}') }

func (o object) endLine() []byte { return append(o, '}', '\n') }

func (o object) key(name string) object {
	if o[len(o)-1] != '{' {
		o = append(o, ',')
	}
	return append(append(append(o, '"'), name...), '"', ':')
}

func (o object) raw(name, value string) object { return append(o.key(name), value...) }

func (o object) number(name string, value int64) object {
	return strconv.AppendInt(o.key(name), value, 10)
}

// text writes the empty text as null.
func (o object) text(name, value string) object {
	if value == "" {
		return o.raw(name, "null")
	}
	return appendQuoted(o.key(name), value)
}

// optional leaves the empty text out.
func (o object) optional(name, value string) object {
	if value == "" {
		return o
	}
	return o.text(name, value)
}

func appendQuoted(buf []byte, text string) []byte {
	for i := range len(text) {
		if c := text[i]; c < ' ' || c > '~' || c == '"' || c == '\\' {
			quoted, _ := json.Marshal(text) // A string always marshals.
			return append(buf, quoted...)
		}
	}
	return append(append(append(buf, '"'), text...), '"')
}

// line writes a line of play, with its first move under the name first.
func (o object) line(first string, l *Line) object {
	o = openObject(o.text(first, l.First()).key("score"))
	if l.HasMate {
		o = o.number("mate", int64(l.Mate))
	} else {
		o = o.number("cp", int64(l.Centi()))
	}
	o = object(o.close()).text("result", provedText(*l))
	if plies, ok := l.Plies(); ok {
		o = o.number("plies", int64(plies))
	} else {
		o = o.raw("plies", "null")
	}
	return o.texts("pv", l.Names)
}

func (o object) texts(name string, items []string) object {
	o = o.raw(name, "[")
	for i, item := range items {
		if i > 0 {
			o = append(o, ',')
		}
		o = appendQuoted(o, item)
	}
	return append(o, ']')
}

func (o object) result(r *Result, multiPV bool) object {
	o = o.text("position", r.Position).line("best", &r.Lines[0])
	o = o.number("depth", int64(r.Depth)).number("nodes", r.Nodes).number("ms", r.Elapsed.Milliseconds())
	if !multiPV {
		return o
	}
	o = o.raw("lines", "[")
	for i := range r.Lines {
		if len(r.Lines[i].Moves) == 0 {
			break
		}
		if i > 0 {
			o = append(o, ',')
		}
		o = openObject(o).line("move", &r.Lines[i]).close()
	}
	return append(o, ']')
}

func openRecord(buf []byte, r *Record) object {
	return openObject(buf).number("line", int64(r.Line)).optional("file", r.File).optional("id", r.ID).optional("game", r.Game)
}

func (e encoder) appendJSON(buf []byte, r *Record) []byte {
	switch {
	case r.Err != nil:
		return openRecord(buf, r).text("error", r.Err.Error()).endLine()
	case r.Review == nil:
		o := openRecord(buf, r).result(&r.Result, e.multiPV)
		return o.optional("check", r.Check.verdict()).optional("expected", r.Check.Expected).endLine()
	}
	decider := r.Review.Decider()
	for i := range r.Review.Steps {
		s := &r.Review.Steps[i]
		o := openRecord(buf, r).number("ply", int64(s.Ply)).number("player", int64(s.Mover)+1).result(&s.Result, e.multiPV)
		if s.Move == "" {
			o = o.players(r.Review)
		}
		if s.Played == nil {
			buf = o.raw("played", "null").endLine()
			continue
		}
		o = openObject(o.key("played")).line("move", s.Played).close()
		o = o.raw("loss", tenths(s.Loss())).text("judgement", s.Judgement().String())
		buf = o.raw("threw", strconv.FormatBool(s.Threw())).raw("decided", strconv.FormatBool(s == decider)).endLine()
	}
	return buf
}

func (o object) players(r *Review) object {
	o = o.key("players")
	for player, name := range r.Players {
		o = openObject(append(o, "[,"[player])).text("name", name)
		accuracy, loss := r.Accuracy(games.Player(player)).texts()
		o = o.raw("accuracy", cmp.Or(accuracy, "null")).raw("average_loss", cmp.Or(loss, "null")).close()
	}
	return append(o, ']')
}
