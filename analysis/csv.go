package analysis

import (
	"strconv"
	"strings"

	"github.com/boyi-engine/boyi/games"
)

const (
	// Every run has every column, so that files can be joined.
	csvHeader = shortCSVHeader + ",distance,played_distance,accuracy,average_loss\n"
	// A file that was begun with shortCSVHeader is resumed with those columns.
	shortCSVHeader = "line,file,id,game,position,rank,best,cp,mate,result,plies,pv,depth,nodes,ms,check,answer," +
		"ply,player,played,played_cp,played_mate,played_result,loss,judgement,threw,error"
)

// The widths of the runs of columns that a row may leave empty.
const (
	resultColumns = 12 // rank to answer
	stepColumns   = 2  // ply and player
	playedColumns = 7  // played to threw
)

// row appends CSV cells, each followed by a comma.
type row []byte

func (r row) skip(cells int) row {
	for range cells {
		r = append(r, ',')
	}
	return r
}

func (r row) number(n int64) row { return append(strconv.AppendInt(r, n, 10), ',') }

// text puts an apostrophe before what a spreadsheet would run as a formula.
func (r row) text(text string) row {
	if text != "" && strings.IndexByte("=+-@\t\r", text[0]) >= 0 && strings.Trim(text[1:], "0123456789.") != "" {
		text = "'" + text
	}
	for i := range len(text) {
		if c := text[i]; c < ' ' || c == '"' || c == ',' || c == ';' {
			text = `"` + strings.ReplaceAll(text, `"`, `""`) + `"`
			break
		}
	}
	return append(append(r, text...), ',')
}

func (r row) end() []byte {
	r[len(r)-1] = '\n'
	return r
}

// value writes the cells for cp, mate and result.
func (r row) value(l *Line) row {
	if l.HasMate {
		return r.skip(1).number(int64(l.Mate)).text(provedText(*l))
	}
	return r.number(int64(l.Centi())).skip(1).text(provedText(*l))
}

func openRow(buf []byte, r *Record, position string) row {
	return row(buf).number(int64(r.Line)).text(r.File).text(r.ID).text(r.Game).text(position)
}

func (e encoder) appendCSV(buf []byte, r *Record) []byte {
	switch {
	case r.Err != nil:
		return e.endRow(openRow(buf, r, r.Position).skip(resultColumns+stepColumns+playedColumns).text(r.Err.Error()), nil, nil, Accuracy{})
	case r.Review == nil:
		return e.appendRows(buf, r, &r.Result, nil, Accuracy{})
	}
	accuracies := [...]Accuracy{r.Review.Accuracy(games.First), r.Review.Accuracy(games.Second)}
	for i := range r.Review.Steps {
		s := &r.Review.Steps[i]
		buf = e.appendRows(buf, r, &s.Result, s, accuracies[s.Mover])
	}
	return buf
}

// endRow writes the columns that follow those of [shortCSVHeader].
func (e encoder) endRow(r row, best *Line, s *Step, a Accuracy) []byte {
	if e.shortRows {
		return r.end()
	}
	var played *Line
	if s != nil {
		played = s.Played
	}
	percent, loss := a.texts()
	return r.distance(best).distance(played).text(percent).text(loss).end()
}

// distance says what the cell for mate is worth.
func (r row) distance(l *Line) row {
	switch {
	case l == nil || !l.HasMate:
		return r.skip(1)
	case l.Bounded():
		return r.text("at most")
	}
	return r.text("exact")
}

func (e encoder) appendRows(buf []byte, record *Record, result *Result, s *Step, a Accuracy) []byte {
	for i := range result.Lines {
		l := &result.Lines[i]
		r := openRow(buf, record, result.Position).number(int64(i + 1)).text(l.First()).value(l)
		if plies, ok := l.Plies(); ok {
			r = r.number(int64(plies))
		} else {
			r = r.skip(1)
		}
		r = r.text(strings.Join(l.Names, " ")).number(int64(result.Depth)).number(result.Nodes).number(result.Elapsed.Milliseconds())
		buf = e.endRow(r.text(record.Check.verdict()).text(record.Check.Expected).step(s).skip(1), l, s, a)
	}
	return buf
}

func (r row) step(s *Step) row {
	if s == nil {
		return r.skip(stepColumns + playedColumns)
	}
	if r = r.number(int64(s.Ply)).number(int64(s.Mover) + 1); s.Played == nil {
		return r.skip(playedColumns)
	}
	return r.text(s.Played.First()).value(s.Played).text(tenths(s.Loss())).text(s.Judgement().String()).text(strconv.FormatBool(s.Threw()))
}
