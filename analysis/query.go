package analysis

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/tidwall/gjson"

	"github.com/boyi-engine/boyi/alphabeta"
	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/internal/format/positions"
	"github.com/boyi-engine/boyi/internal/format/textio"
)

// The actions of a query.
const (
	actionAnalyze   = "analyze"
	actionState     = "state"
	actionCancel    = "cancel"
	actionCancelAll = "cancel_all"
)

const (
	// maxMoveTimeMS is a year, and far from overflowing a duration.
	maxMoveTimeMS = 365 * 24 * 3600 * 1000
	// maxNodes is a number that a float holds exactly.
	maxNodes = 1e18
)

// query is one line sent to [Serve].
type query struct {
	// id and target are JSON text, so that a number stays one.
	id, target         string
	action             string
	game, position     string
	moves, searchMoves []string
	request            Request
	infinite, stream   bool
	// saysSolve is set if the query has "solve", be it false.
	saysSolve bool
	// weakened is set if the query has "skill", be it 0.
	weakened bool
	skill    alphabeta.Skill

	// The rest is the server's. Under its mutex a waiting query is either
	// withdrawn, or begun and given its stop.
	line      int
	weight    int64
	withdrawn bool
	stop      context.CancelFunc
}

// fieldError is a fault in one field of a query.
type fieldError struct {
	field string
	cause error
}

func (e *fieldError) Error() string { return e.field + ": " + e.cause.Error() }

// parseQuery returns a query even with an error, for the sake of its id.
func parseQuery(line string, defaults Request) (*query, error) {
	q := &query{action: actionAnalyze, request: Request{MultiPV: defaults.MultiPV, FirstMoveOnly: defaults.FirstMoveOnly, NoBook: defaults.NoBook}}
	fields, err := positions.ParseJSON(line)
	if err != nil {
		return q, fmt.Errorf("the line is not a JSON object: %w", err)
	} else if !fields.IsObject() {
		return q, errors.New("the line is not a JSON object")
	}
	switch err := readFields(fields, "", q.readField); {
	case q.id == "":
		return q, &fieldError{"id", errNoID}
	case err != nil:
		return q, err
	case q.action == actionCancel && q.target == "":
		return q, &fieldError{"target", errors.New("give the id of the query to cancel")}
	case !utf8.ValidString(line):
		return q, textio.ErrNotUTF8
	case q.weakened && q.skill.Elo > 0:
		return q, &fieldError{"elo", errors.New("cannot go with skill")}
	case q.request.Solve && q.weak():
		return q, &fieldError{"solve", errors.New("cannot go with skill or elo")}
	case q.infinite && q.request.limited():
		return q, &fieldError{"infinite", errors.New("cannot go with another limit")}
	case !q.infinite && !q.request.limited():
		defaults.MultiPV, defaults.Solve = q.request.MultiPV, defaults.Solve && !q.saysSolve && !q.weak()
		q.request = defaults
	}
	return q, nil
}

func (q *query) weak() bool { return q.weakened || q.skill.Elo > 0 }

// readFields goes on after an error, since the id may come later.
func readFields(fields gjson.Result, prefix string, read func(name string, value gjson.Result) error) (first error) {
	for key, value := range fields.ForEach {
		if value.Type == gjson.Null {
			continue
		}
		err := read(strings.ToLower(key.Str), value)
		if _, located := errors.AsType[*fieldError](err); err != nil && !located {
			err = &fieldError{fmt.Sprintf("%s%.40s", prefix, key.Str), err}
		}
		first = cmp.Or(first, err)
	}
	return first
}

func (q *query) readField(name string, value gjson.Result) error {
	switch name {
	case "id":
		return readID(value, &q.id)
	case "action":
		if q.action = value.Str; !slices.Contains([]string{actionAnalyze, actionState, actionCancel, actionCancelAll}, q.action) {
			return errors.New(`must be "analyze", "state", "cancel" or "cancel_all"`)
		}
		return nil
	case "target":
		return readID(value, &q.target)
	case "game":
		return readText(value, &q.game)
	case "position":
		return readText(value, &q.position)
	case "moves":
		return readMoves(value, &q.moves)
	case "searchmoves":
		return readMoves(value, &q.searchMoves)
	case "stream":
		return readSwitch(value, &q.stream)
	case "multipv":
		if strings.EqualFold(value.Str, "all") {
			q.request.MultiPV = alphabeta.AllMoves
			return nil
		}
		return readCount(value, &q.request.MultiPV, alphabeta.AllMoves)
	case "skill":
		q.weakened = true
		return readRange(value, &q.skill.Level, 0, alphabeta.MaxSkill)
	case "elo":
		return readRange(value, &q.skill.Elo, alphabeta.MinElo, alphabeta.MaxElo)
	case "seed":
		seed, err := strconv.ParseUint(value.Raw, 10, 64)
		q.skill.Seed = seed
		return expect(err == nil, "a whole number of up to 64 bits, not negative", value)
	case "limits":
		if !value.IsObject() {
			return expect(false, "an object", value)
		}
		return readFields(value, "limits.", q.readLimit)
	}
	return q.readLimit(name, value)
}

func (q *query) readLimit(name string, value gjson.Result) error {
	switch r := &q.request; name {
	case "infinite":
		return readSwitch(value, &q.infinite)
	case "solve":
		q.saysSolve = true
		return readSwitch(value, &r.Solve)
	case "depth":
		return readCount(value, &r.Depth, alphabeta.MaxDepth)
	case "nodes":
		return readCount(value, &r.Nodes, maxNodes)
	case "movetime":
		err := readCount(value, &r.MoveTime, maxMoveTimeMS)
		r.MoveTime *= time.Millisecond
		return err
	}
	return errors.New("no such field")
}

func expect(holds bool, kind string, value gjson.Result) error {
	if holds {
		return nil
	}
	return fmt.Errorf("must be %s, not %.40s", kind, value.Raw)
}

func readText(value gjson.Result, into *string) error {
	*into = value.Str
	return expect(value.Type == gjson.String, "a string", value)
}

func readSwitch(value gjson.Result, into *bool) error {
	*into = value.Type == gjson.True
	return expect(value.IsBool(), "true or false", value)
}

// readMoves takes numbers too, which is what some games' moves are.
func readMoves(value gjson.Result, into *[]string) error {
	ok := value.IsArray()
	*into = nil
	for _, item := range value.ForEach {
		name := item.Str
		if item.Type != gjson.String {
			name, ok = item.Raw, ok && item.Type == gjson.Number
		}
		*into = append(*into, name)
	}
	return expect(ok, "a list of moves", value)
}

func readCount[N ~int | ~int64](value gjson.Result, into *N, most int64) error {
	return readRange(value, into, 1, most)
}

// readRange takes 1e6 and 5.0 too, as some languages write whole numbers so.
func readRange[N ~int | ~int64](value gjson.Result, into *N, least, most int64) error {
	n := value.Num
	if value.Type != gjson.Number || n < float64(least) || n > float64(most) || n != math.Trunc(n) {
		return fmt.Errorf("must be a whole number from %d to %d, not %.40s", least, most, value.Raw)
	}
	*into = N(n)
	return nil
}

var errNoID = errors.New("must be given, as a string or a number")

func readID(value gjson.Result, id *string) error {
	switch value.Type {
	case gjson.String:
		*id = string(appendQuoted(nil, value.Str))
	case gjson.Number:
		*id = value.Raw
	default:
		return errNoID
	}
	return nil
}

// setUp returns the query's game and position.
func (q *query) setUp(options *Options) (games.Spec, games.Setup, error) {
	spec, err := options.Games.Find(q.game)
	if err != nil {
		return spec, games.Setup{}, &fieldError{"game", err}
	}
	if strings.TrimSpace(q.position) == "" {
		q.position = "startpos"
	}
	setup, err := spec.Setup(q.position)
	if err != nil {
		return spec, setup, &fieldError{"position", err}
	}
	if setup, err = spec.Play(setup, q.moves); err != nil {
		return spec, setup, &fieldError{"moves", err}
	}
	q.position = positions.WithMoves(q.position, strings.Join(q.moves, " "))
	return spec, setup, nil
}

// search returns the query's position and the request to search it with.
func (q *query) search(options *Options) (games.Game, alphabeta.Request, error) {
	request := q.request.search()
	if q.infinite {
		request.Limits = alphabeta.Limits{}
	}
	if q.weak() {
		request.Skill = &q.skill
	}
	spec, setup, err := q.setUp(options)
	if err != nil {
		return nil, request, err
	}
	options.equip(&request, spec)
	for _, name := range q.searchMoves {
		m, err := games.ParseMove(setup.Game, name)
		if err != nil {
			return nil, request, &fieldError{"searchmoves", err}
		}
		request.Moves = append(request.Moves, m)
	}
	return setup.Game, request, nil
}
