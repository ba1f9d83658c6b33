package match

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/protocol/client"
)

// SelfCommand is the command that stands for Config.Self.
const SelfCommand = "self"

// inProcess is the command that a journal shows for a [Searcher].
const inProcess = "(in process)"

// Player is a program or a Go value in a match. Only Command or New is required.
type Player struct {
	// Name defaults to the program's file name.
	Name    string   `json:"name"`
	Command string   `json:"cmd"`
	Args    []string `json:"args,omitempty"`
	Dir     string   `json:"dir,omitempty"`
	// New, in place of Command, makes a player in this process. It is called
	// for each game that runs at once, perhaps concurrently, and after a fault.
	New func() (Searcher, error) `json:"-"`
	// Protocol defaults to UCI in chess. In other games UGI or UCI is detected.
	Protocol client.Protocol  `json:"proto,omitempty"`
	Options  []client.Setting `json:"options,omitempty"`
	// Limits, if any is set, replace all of the match's.
	Limits Limits `json:"limits,omitzero"`
	// Notation is "plain", "drops" or "chess960". By default it follows from
	// the options that the program offers.
	Notation string `json:"notation,omitempty"`
	// Restart gives each game a new process.
	Restart bool `json:"restart,omitzero"`
	// Ponder lets a program think on its opponent's time.
	Ponder bool `json:"ponder,omitzero"`
	// Build stands in for the checksums of the program and the files that it is
	// given, by which a journal knows that it is resumed with the same engines.
	Build string `json:"-"`
}

const playerKeys = "name, cmd, arg, args, dir, proto, option.NAME, tc, movetime, nodes, depth, notation, restart, ponder, build"

// ParsePlayer reads KEY=VALUE settings, such as
// "name=A cmd=./bot args=-q nodes=500 option.Skill Level=3", on top of base.
//
// Words without "=" continue an option's name or the last value; after cmd they
// are arguments. But "ponder" alone is "ponder=on". Quotes keep spaces and "="
// inside a word. There are no escapes or expansions.
func ParsePlayer(text string, base Player) (Player, error) {
	words, err := splitWords(text)
	if err != nil {
		return Player{}, err
	}
	p := base
	p.Args, p.Options, p.Limits = slices.Clone(p.Args), slices.Clone(p.Options), Limits{}
	for len(words) > 0 {
		var key string
		var values []string
		if key, values, words, err = cutSetting(words); err == nil {
			err = p.set(key, values)
		}
		if err != nil {
			return Player{}, err
		}
	}
	if p.Limits == (Limits{}) {
		p.Limits = base.Limits
	}
	return p, nil
}

func (p *Player) set(key string, values []string) (err error) {
	value := strings.Join(values, " ")
	if name, ok := cutOption(key); ok {
		p.Options = slices.DeleteFunc(p.Options, func(s client.Setting) bool { return strings.EqualFold(s.Name, name) })
		p.Options = append(p.Options, client.Setting{Name: name, Value: value})
		return nil
	}
	positive := func(bits int) int64 {
		n, bad := strconv.ParseUint(value, 10, bits)
		if bad != nil || n == 0 {
			err = fmt.Errorf("%s=%.40s: expected a positive whole number", key, value)
		}
		return int64(n)
	}
	on := func() bool {
		at := slices.Index([]string{"on", "true", "off", "false"}, strings.ToLower(value))
		if at < 0 {
			err = fmt.Errorf("%s=%.40s: expected on or off", key, value)
		}
		return at < 2
	}
	switch strings.ToLower(key) {
	case "name":
		p.Name = value
	case "cmd":
		p.Command, p.Args = values[0], slices.Concat(values[1:], p.Args)
	case "arg":
		p.Args = append(p.Args, value)
	case "args":
		// One quoted list is how other runners take it.
		if len(values) == 1 {
			var words []word
			words, err = splitWords(value)
			values = texts(words)
		}
		p.Args = append(p.Args, values...)
	case "dir":
		p.Dir = value
	case "proto":
		p.Protocol = client.Protocol(strings.ToLower(value))
	case "tc":
		p.Limits.Clock, err = ParseTimeControl(value)
	case "movetime":
		p.Limits.MoveTime = time.Duration(positive(31)) * time.Millisecond
	case "nodes":
		p.Limits.Nodes = positive(63)
	case "depth":
		p.Limits.Depth = int(positive(31))
	case "notation":
		p.Notation = strings.ToLower(value)
	case "restart":
		p.Restart = on()
	case "ponder":
		p.Ponder = on()
	case "build":
		p.Build = value
	default:
		err = fmt.Errorf("unknown key %.40q: the keys are %s", key, playerKeys)
	}
	return err
}

func (p Player) validate() error {
	_, knownNotation := styleNamed(p.Notation)
	switch {
	case p.Command == "":
		return errors.New("it has no cmd")
	case !printable(p.Name):
		return errors.New("its name is not printable text")
	case !slices.Contains([]client.Protocol{client.Detect, client.UCI, client.UGI, client.Gomocup}, p.Protocol):
		return fmt.Errorf("proto=%.40s: expected uci, ugi or gomocup", p.Protocol)
	case p.New != nil && p.Command != inProcess:
		return errors.New("it has both a command and New")
	case p.Ponder && (p.New != nil || p.Protocol == client.Gomocup):
		return errors.New("only a UCI or UGI program can be told to ponder")
	case p.Notation != "" && !knownNotation:
		return fmt.Errorf("notation=%.40s: expected plain, drops or chess960", p.Notation)
	}
	return nil
}

func printable(text string) bool {
	return utf8.ValidString(text) && !strings.ContainsFunc(text, unicode.IsControl)
}

func styleNamed(name string) (games.Style, bool) {
	style, ok := map[string]games.Style{"plain": games.Plain, "drops": games.Drops, "chess960": games.Chess960}[name]
	return style, ok
}

// option returns the value that p gives an option.
func (p Player) option(name string) (value string, ok bool) {
	for _, setting := range p.Options {
		if strings.EqualFold(setting.Name, name) {
			value, ok = setting.Value, true
		}
	}
	return value, ok
}

// named returns players, with the nameless called "prog", "prog 2" and so on.
func named(players []Player) []Player {
	players = slices.Clone(players)
	taken := map[string]bool{}
	for _, p := range players {
		taken[p.Name] = true
	}
	for i := range players {
		p := &players[i]
		base := strings.TrimSuffix(filepath.Base(p.Command), ".exe")
		if p.New != nil && p.Command == "" {
			p.Command, base = inProcess, "player"
		}
		for n, name := 2, base; p.Name == ""; n, name = n+1, fmt.Sprint(base, " ", n) {
			if !taken[name] {
				p.Name, taken[name] = name, true
			}
		}
	}
	return players
}
