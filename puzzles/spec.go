package puzzles

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"strings"
)

// Spec names a puzzle and reads its instances. Name and Parse are required.
type Spec struct {
	// Name selects the puzzle, in lower case.
	Name string
	// Title is what a heading calls an instance, such as "a graph". The default
	// is Name and the instance's text.
	Title string
	// About describes the puzzle in one line.
	About string
	// Syntax shows users the instance text, such as "DISCS[,PEGS]".
	Syntax string
	// Example is the text of the instance that is meant when none is given.
	Example string
	// Parse returns the instance that text describes, or an error that gives
	// the cause. The text may name a file, to be read through env.
	Parse func(text string, env Env) (Instance, error)
	// ParseFile returns the instances in text, which is what the file name
	// holds. Without it, a file holds an instance a line: see [Lines].
	ParseFile func(name, text string, env Env) iter.Seq[Entry]
	// TakesGoal says that Parse heeds Env.Goal.
	TakesGoal bool
	// BuildTables, if set, stores in env.CacheDir the tables that speed up
	// instances like the one in text, and returns the file's path. It reports
	// its progress as done out of total.
	BuildTables func(ctx context.Context, text string, env Env, progress func(done, total int64)) (string, error)
}

// Entry is one instance from a file.
type Entry struct {
	// Line is where it stands in the file, counting from 1; 0 is the whole file.
	Line int
	// Instance is nil if Err is set.
	Instance Instance
	Err      error
	// Expected is the optimal cost that the file states, if HasExpected, give
	// or take Tolerance.
	Expected, Tolerance float64
	HasExpected         bool
}

// cutMoves splits text around the word "moves". Only what holds no quote can be
// a list of moves, so JSON is left whole; and so is the title of a pasted file.
func cutMoves(text string) (instance string, moves []string) {
	at := strings.LastIndexByte(text, '"') + 1
	if strings.Count(strings.TrimSpace(text), "\n") > 1 {
		at = max(at, strings.LastIndexByte(strings.TrimRight(text, " \t\r\n"), '\n'))
	}
	for word := range strings.FieldsSeq(text[at:]) {
		at += strings.Index(text[at:], word)
		if strings.EqualFold(word, "moves") && (at == 0 || text[at-1] != '"') {
			return text[:at], strings.Fields(text[at+len(word):])
		}
		at += len(word)
	}
	return text, nil
}

// Setup reads an instance as people and programs write it: "startpos" or
// instance text (which "fen" may precede), optionally followed by "moves …".
// Empty text is the Example. If the puzzle has ParseFile, text of several lines
// is read as a file that holds one instance.
func (s Spec) Setup(text string, env Env) (Instance, error) {
	before, moves := cutMoves(text)
	instance, err := s.parse(before, env)
	if err != nil && before != text {
		// The word may be a name, such as a node's.
		if whole, err := s.parse(text, env); err == nil {
			return whole, nil
		}
	}
	if err != nil || len(moves) == 0 {
		return instance, err
	}
	playable, ok := instance.(Playable)
	if !ok {
		return nil, errors.New(s.Name + " has no moves to make")
	}
	return playable.Play(moves...)
}

func (s Spec) parse(whole string, env Env) (Instance, error) {
	text := strings.TrimSpace(whole)
	if s.ParseFile != nil && strings.Contains(text, "\n") {
		instance, more, err := FirstOf(s.ParseFile("", plainText(whole), env))
		if more {
			return nil, errors.New("the text holds more than one instance")
		}
		return instance, err
	}
	if len(text) > 4 && strings.EqualFold(text[:3], "fen") && strings.TrimSpace(text[3:4]) == "" {
		text = strings.TrimSpace(text[4:])
	}
	if text == "" || strings.EqualFold(text, "startpos") {
		text = s.Example
	}
	instance, err := s.Parse(text, env)
	if modelled, ok := instance.(interface{ readFrom(string) Instance }); ok {
		instance = modelled.readFrom(text)
	}
	return instance, err
}

// Entries returns the instances in text, which is what the file name holds.
func (s Spec) Entries(name, text string, env Env) iter.Seq[Entry] {
	if s.ParseFile != nil {
		return s.ParseFile(name, text, env)
	}
	return s.EachLine(text, env)
}

// EachLine returns the instance on each line of text: see [Lines].
func (s Spec) EachLine(text string, env Env) iter.Seq[Entry] {
	return Lines(text, func(line string) Entry {
		instance, err := s.Setup(line, env)
		return Entry{Instance: instance, Err: err}
	})
}

// Catalog is the puzzles that a program offers.
type Catalog []Spec

// Find returns the puzzle called name, in any letter case.
func (c Catalog) Find(name string) (Spec, error) {
	names := make([]string, len(c))
	for i, s := range c {
		if strings.EqualFold(strings.TrimSpace(name), s.Name) {
			return s, nil
		}
		names[i] = s.Name
	}
	return Spec{}, fmt.Errorf("unknown puzzle %.40q: the puzzles are %s", name, strings.Join(names, ", "))
}
