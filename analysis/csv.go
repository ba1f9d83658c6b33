package analysis

import (
	"strconv"
	"strings"
)

// Every run has every column, so that files can be joined.
const csvHeader = "line,file,id,game,position,rank,best,cp,mate,result,plies,pv,depth,nodes,ms,check,answer," +
	"ply,player,played,played_cp,played_mate,played_result,loss,judgement,threw,error\n"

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

func appendCSV(buf []byte, r *Record) []byte {
	switch {
	case r.Err != nil:
		return openRow(buf, r, r.Position).skip(resultColumns + stepColumns + playedColumns).text(r.Err.Error()).end()
	case r.Review == nil:
		return appendRows(buf, r, &r.Result, nil)
	}
	for i := range r.Review.Steps {
		s := &r.Review.Steps[i]
		buf = appendRows(buf, r, &s.Result, s)
	}
	return buf
}

func appendRows(buf []byte, record *Record, result *Result, s *Step) []byte {
	for i := range result.Lines {
		l := &result.Lines[i]
		r := openRow(buf, record, result.Position).number(int64(i + 1)).text(l.First()).value(l)
		if plies, ok := l.Plies(); ok {
			r = r.number(int64(plies))
		} else {
			r = r.skip(1)
		}
		r = r.text(strings.Join(l.Names, " ")).number(int64(result.Depth)).number(result.Nodes).number(result.Elapsed.Milliseconds())
		buf = r.text(record.Check.verdict()).text(record.Check.Expected).step(s).skip(1).end()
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
	return r.text(s.Played.First()).value(s.Played).text(lossText(s)).text(s.Judgement().String()).text(strconv.FormatBool(s.Threw()))
}
