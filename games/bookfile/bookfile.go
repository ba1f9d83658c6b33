// Package bookfile reads and writes opening books: exact values by position key.
//
// A file is, with numbers little-endian:
//
//	8 bytes   "BOYIBOOK"
//	uint16    format version, 1
//	uint16    the least PliesLeft of any position
//	uint16    length of the game's name, then the name
//	10 bytes  for each position, by ascending key: uint64 key, int16 score
//	uint32    CRC-32 (IEEE) of all the above
package bookfile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"maps"
	"os"
	"slices"
	"sort"

	"github.com/boyi-engine/boyi/games"
)

const (
	magic   = "BOYIBOOK"
	version = 1
	// headerSize is without the game's name.
	headerSize   = len(magic) + 6
	entrySize    = 10
	checksumSize = 4
	// MaxSize is the largest file that Open reads: about 100 million positions.
	MaxSize = 1 << 30
)

// Book is a decoded file. It implements [games.Book].
type Book struct {
	entries        []byte
	leastPliesLeft int
}

// Encode returns the file for the named game that holds values, by key.
func Encode(game string, leastPliesLeft int, values map[uint64]games.Score) []byte {
	data := []byte(magic)
	for _, field := range []int{version, leastPliesLeft, len(game)} {
		data = binary.LittleEndian.AppendUint16(data, uint16(field))
	}
	data = append(data, game...)
	for _, key := range slices.Sorted(maps.Keys(values)) {
		data = binary.LittleEndian.AppendUint64(data, key)
		data = binary.LittleEndian.AppendUint16(data, uint16(values[key]))
	}
	return binary.LittleEndian.AppendUint32(data, crc32.ChecksumIEEE(data))
}

// Decode returns the book in data, which it keeps. It refuses a damaged file, a
// later version, and a book for any game but the named one.
func Decode(data []byte, game string) (*Book, error) {
	if !bytes.HasPrefix(data, []byte(magic)) || len(data) < headerSize+checksumSize {
		return nil, errors.New("not an opening book")
	}
	field := func(i int) int { return int(binary.LittleEndian.Uint16(data[len(magic)+2*i:])) }
	if field(0) != version {
		return nil, fmt.Errorf("the book has format version %d, and this program reads %d", field(0), version)
	}
	end, start := len(data)-checksumSize, headerSize+field(2)
	if crc32.ChecksumIEEE(data[:end]) != binary.LittleEndian.Uint32(data[end:]) || start > end || (end-start)%entrySize != 0 {
		return nil, errors.New("the book is damaged: its checksum or length is wrong")
	}
	if name := string(data[headerSize:start]); name != game {
		return nil, fmt.Errorf("the book is for %.40q, not %s", name, game)
	}
	return &Book{entries: data[start:end], leastPliesLeft: field(1)}, nil
}

// Open reads the named game's book from a file of at most MaxSize bytes.
func Open(path, game string) (*Book, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	book, err := Read(f, game)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return book, nil
}

// Read is [Open] for a file that is open.
func Read(r io.Reader, game string) (*Book, error) {
	// Looking at the start and the size first refuses a large file at once. A pipe has no size.
	var size int64
	if file, ok := r.(fs.File); ok {
		if info, err := file.Stat(); err == nil {
			size = info.Size()
		}
	}
	data, err := io.ReadAll(io.LimitReader(r, int64(len(magic))))
	if err == nil && string(data) == magic && size <= MaxSize {
		buffer := bytes.NewBuffer(data)
		buffer.Grow(int(size) + bytes.MinRead)
		_, err = buffer.ReadFrom(io.LimitReader(r, MaxSize))
		data, size = buffer.Bytes(), int64(buffer.Len())
	}
	if err != nil {
		return nil, err
	}
	if size > MaxSize && bytes.HasPrefix(data, []byte(magic)) {
		return nil, fmt.Errorf("the book is larger than %d MB", MaxSize>>20)
	}
	return Decode(data, game)
}

// Len returns the number of positions.
func (b *Book) Len() int { return len(b.entries) / entrySize }

// LeastPliesLeft implements [games.Book].
func (b *Book) LeastPliesLeft() int { return b.leastPliesLeft }

// Value implements [games.Book].
func (b *Book) Value(key uint64) (games.Score, bool) {
	keyAt := func(i int) uint64 { return binary.LittleEndian.Uint64(b.entries[i*entrySize:]) }
	i := sort.Search(b.Len(), func(i int) bool { return keyAt(i) >= key })
	if i == b.Len() || keyAt(i) != key {
		return 0, false
	}
	return games.Score(int16(binary.LittleEndian.Uint16(b.entries[i*entrySize+8:]))), true
}
