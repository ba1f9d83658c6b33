// Package polyglot reads opening books in Polyglot's format.
//
// It is apart from package chess because it takes the format's keys from
// github.com/corentings/chess, which a program without books need not link.
package polyglot

import (
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"slices"
	"sort"
	"strings"

	reference "github.com/corentings/chess/v2"

	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/games/chess"
)

const (
	entryBytes = 16
	// sampled is how many entries Open reads to tell a book from another file.
	sampled = 256
	// maxEntries is more than a position has moves.
	maxEntries = 1024
)

// Spec returns [chess.Spec] with Polyglot books as its repertoires.
func Spec() games.Spec {
	spec := chess.Spec()
	spec.OpenRepertoire = Open
	return spec
}

// Open returns the book at path, or an error if the file cannot be one. Each
// lookup is a binary search of the file, so a book of any size takes no memory.
func Open(path string) (games.Repertoire, error) {
	err := book(path).read(func(f *file) {
		first := f.entry(0)
		last := first
		for i := range int64(sampled) {
			next := f.entry((f.entries - 1) * (i + 1) / sampled)
			if next.Key < last.Key || next.Move >= 5<<promotionShift {
				f.err = errors.New("not a Polyglot book: it holds no moves in the order of their keys")
			}
			last = next
		}
		if f.err == nil && last.Key == 0 {
			f.err = errors.New("not a Polyglot book: it holds no positions")
		}
	})
	if err != nil {
		return nil, err
	}
	return book(path), nil
}

// book is a file's path.
type book string

// entry is a move of a position, as the file holds it.
type entry struct {
	Key          uint64
	Move, Weight uint16
	_            uint32
}

const promotionShift = 12

// text names the move. From the lowest bit it has the destination, the origin
// and the piece promoted to, and a king castles by taking its rook.
func (e entry) text() string {
	square := func(s uint16) string { return string([]byte{'a' + byte(s&7), '1' + byte(s>>3&7)}) }
	return square(e.Move>>6) + square(e.Move) + [16]string{"", "n", "b", "r", "q"}[e.Move>>promotionShift]
}

// file is an open book, and its first error.
type file struct {
	*os.File
	entries int64
	err     error
}

func (b book) read(use func(*file)) error {
	opened, err := os.Open(string(b))
	if err != nil {
		return err
	}
	defer opened.Close()
	info, err := opened.Stat()
	if err != nil {
		return err
	}
	f := &file{File: opened, entries: info.Size() / entryBytes}
	if f.entries == 0 || info.Size()%entryBytes != 0 {
		return fmt.Errorf("%s: not a Polyglot book: %d bytes are not whole entries of %d", b, info.Size(), entryBytes)
	}
	if use(f); f.err != nil {
		return fmt.Errorf("%s: %w", b, f.err)
	}
	return nil
}

func (f *file) entry(i int64) (e entry) {
	var data [entryBytes]byte
	if f.err == nil {
		_, f.err = f.ReadAt(data[:], i*entryBytes)
	}
	_, _ = binary.Decode(data[:], binary.BigEndian, &e) // The sizes agree.
	return e
}

// find returns the entries of one key.
func (f *file) find(key uint64) (found []entry) {
	first := int64(sort.Search(int(f.entries), func(i int) bool { return f.entry(int64(i)).Key >= key }))
	for i := first; i < min(f.entries, first+maxEntries) && f.entry(i).Key == key; i++ {
		found = append(found, f.entry(i))
	}
	return found
}

// Suggest implements [games.Repertoire].
func (b book) Suggest(g games.Game) (suggestions []games.Suggestion, err error) {
	p, ok := g.(*chess.Position)
	if !ok {
		return nil, nil
	}
	var entries []entry
	err = b.read(func(f *file) {
		for _, key := range keysOf(p) {
			if entries = f.find(key); entries != nil {
				return
			}
		}
	})
	legal := map[string]games.Move{}
	for _, m := range p.Moves(nil) {
		legal[p.StyledMove(m, games.Chess960)] = m
	}
	for _, e := range entries {
		// A weight of 0 marks a move that is not to be played.
		if m, ok := legal[e.text()]; ok && e.Weight > 0 {
			suggestions = append(suggestions, games.Suggestion{Move: m, Weight: int(e.Weight)})
		}
	}
	return suggestions, err
}

// keysOf returns the keys that a book may have for p. The format counts an en
// passant square even if a pin forbids the capture, where p has forgotten it.
func keysOf(p *chess.Position) (keys []uint64) {
	fen := p.PositionText()
	fields := strings.Fields(fen)
	rank := "63"[p.Turn():][:1]
	for _, square := range []string{fields[3], "a" + rank, "b" + rank, "c" + rank, "d" + rank, "e" + rank, "f" + rank, "g" + rank, "h" + rank} {
		fields[3] = square
		text := strings.Join(fields, " ")
		if same, err := chess.ParseFEN(text); err != nil || same.PositionText() != fen {
			continue
		}
		hash, err := reference.NewZobristHasher().HashPosition(text)
		if key := reference.ZobristHashToUint64(hash); err == nil && !slices.Contains(keys, key) {
			keys = append(keys, key)
		}
	}
	return keys
}
