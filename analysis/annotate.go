package analysis

import (
	"fmt"
	"slices"
	"strings"

	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/internal/format/pgn"
)

// lastQualityNAG is the last of the glyphs, from "!" to "?!", of which a move
// should have only one.
const lastQualityNAG = 6

// annotator is the name of the engine whose results go into a record.
type annotator string

// annotated adds a task's results to its record, or to a new one for a
// position. Nothing that the record held is changed.
func (a annotator) annotated(t *task) *pgn.Game {
	record := t.entry.Record
	switch {
	case t.Err != nil:
		if record == nil {
			record = &pgn.Game{}
		}
		record.SetTag("AnalysisError", fmt.Sprintf("line %d: %v", t.Line, t.Err))
		return record
	case t.Review != nil:
		a.annotateMoves(record, t.Review)
		addAccuracies(record, t.Review)
	case record != nil:
		a.annotateEnd(record, t.Lines[0], t.setup.Turn())
	default:
		record = t.newRecord(t.setup)
		a.continueRecord(record, t)
	}
	record.NameGame(t.rules.Name)
	if record.Tag("Annotator") == "" {
		record.SetTag("Annotator", string(a))
	}
	return record
}

func (a annotator) annotateMoves(record *pgn.Game, r *Review) {
	if len(record.Moves) == 0 {
		a.annotateEnd(record, r.Steps[0].Lines[0], r.Steps[0].Mover)
	}
	decider := r.Decider()
	for i := range record.Moves {
		s, m := &r.Steps[i], &record.Moves[i]
		if s.Played == nil {
			continue
		}
		a.addValue(m, *s.Played, s.Mover)
		if s.Judgement() == Sound {
			continue
		}
		if !slices.ContainsFunc(m.NAGs, func(nag uint8) bool { return nag <= lastQualityNAG }) {
			m.NAGs = append(m.NAGs, s.Judgement().nag())
		}
		fault := s.fault()
		if s == decider {
			fault += ", which threw the game"
		}
		m.Comments = append(m.Comments, fmt.Sprintf("%s%s. %s was best.", strings.ToUpper(fault[:1]), fault[1:], s.Lines[0].First()))
		m.Variations = append(m.Variations, a.variation(s.Lines[0], s.Mover))
	}
}

// annotateEnd uses a comment, since more moves would change the game.
func (a annotator) annotateEnd(record *pgn.Game, best Line, mover games.Player) {
	if len(best.Names) == 0 {
		return
	}
	comments := &record.Comments
	if len(record.Moves) > 0 {
		comments = &record.Moves[len(record.Moves)-1].Comments
	}
	*comments = append(*comments, a.valueComment(*comments, best, mover)+" Best line: "+strings.Join(best.Names, " "))
}

// continueRecord plays on with the best line, and gives the others as variations.
func (a annotator) continueRecord(record *pgn.Game, t *task) {
	mover := t.setup.Turn()
	best := a.variation(t.Lines[0], mover)
	if len(best.Moves) == 0 {
		return
	}
	for _, other := range t.Lines[1:] {
		best.Moves[0].Variations = append(best.Moves[0].Variations, a.variation(other, mover))
	}
	best.Moves[0].Comments = append(best.Moves[0].Comments, fmt.Sprintf("Best line for line %d of the input.", t.Line))
	if t.Check.Expected != "" {
		record.SetTag("Check", t.Check.verdict()+": "+t.Check.Expected)
	}
	record.Moves = append(record.Moves, best.Moves...)
}

func (a annotator) variation(l Line, mover games.Player) pgn.Variation {
	v := pgn.NewVariation(l.Names)
	if len(v.Moves) > 0 {
		a.addValue(&v.Moves[0], l, mover)
	}
	return v
}

// addValue notes the value of the position after m, the first move of l.
func (a annotator) addValue(m *pgn.Move, l Line, mover games.Player) {
	if l.HasMate && l.Mate > 0 {
		l.Mate--
	}
	if !l.HasMate || l.Mate != 0 {
		m.Comments = append(m.Comments, a.valueComment(m.Comments, l, mover))
	}
}

// valueComment gives the first player's view, as the eval command that GUIs
// read. Beside an earlier one it is plain text, since they would heed only one.
func (a annotator) valueComment(earlier []string, l Line, mover games.Player) string {
	l = l.forFirst(mover)
	value, bound := fmt.Sprintf("%.2f", float64(l.Centi())/100), ""
	if l.HasMate {
		value = fmt.Sprint("#", l.Mate)
	}
	if l.Bounded() {
		bound = fmt.Sprintf(" (at most %d moves)", max(l.Mate, -l.Mate))
	}
	if slices.ContainsFunc(earlier, func(comment string) bool { return strings.Contains(comment, "[%eval ") }) {
		return string(a) + ": " + value + bound
	}
	return "[%eval " + value + "]" + bound
}

// addAccuracies keeps any such tags that the record has.
func addAccuracies(record *pgn.Game, r *Review) {
	for player, side := range []string{"White", "Black"} {
		if a := r.Accuracy(games.Player(player)); a.Moves > 0 && record.Tag(side+"Accuracy")+record.Tag(side+"AverageLoss") == "" {
			record.SetTag(side+"Accuracy", tenths(a.Percent))
			record.SetTag(side+"AverageLoss", tenths(a.AverageLoss))
		}
	}
}
