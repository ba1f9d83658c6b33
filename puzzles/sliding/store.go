package sliding

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"hash"
	"hash/crc32"
	"io"
	"math"
	"os"
	"runtime"
	"slices"
	"strings"
)

const (
	fileMagic    = "BOYI-PDB"
	fileVersion  = 1
	checksumSize = 4
	// checkSize is how much of a file is checked between looks at the context.
	checkSize = 256 << 10
)

var errCutShort = errors.New("the file is cut short")

// fileHeader starts a file of tables. The tables follow, then the CRC-32C of
// both. Numbers are little-endian.
type fileHeader struct {
	Magic         [8]byte
	Version       uint32
	Width, Height uint8
	// Groups is the layout, padded with zeros.
	Groups [MaxCells]byte
}

func newChecksum() hash.Hash32 { return crc32.New(crc32.MakeTable(crc32.Castagnoli)) }

func (d *database) write(w io.Writer) error {
	defer runtime.KeepAlive(d)
	header := fileHeader{Magic: [8]byte([]byte(fileMagic)), Version: fileVersion, Width: d.width, Height: d.height}
	copy(header.Groups[:], d.layout.groups)
	sum := newChecksum()
	summed := io.MultiWriter(w, sum)
	if err := binary.Write(summed, binary.LittleEndian, header); err != nil {
		return err
	}
	for _, g := range d.groups {
		if _, err := summed.Write(g.table); err != nil {
			return err
		}
	}
	return binary.Write(w, binary.LittleEndian, sum.Sum32())
}

func readDatabase(ctx context.Context, path string, key tableKey) (*database, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	d, err := mapDatabase(ctx, file, key)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return d, nil
}

func mapDatabase(ctx context.Context, file *os.File, key tableKey) (*database, error) {
	info, err := file.Stat()
	switch {
	case err != nil:
		return nil, err
	case info.Size() == 0:
		return nil, errCutShort
	case info.Size() > math.MaxInt32:
		return nil, errors.New("the file is too large")
	}
	data, release, err := mapFile(file, int(info.Size()))
	if err != nil {
		return nil, err
	}
	d, err := decodeDatabase(ctx, data, key)
	if err != nil {
		release()
		return nil, err
	}
	runtime.AddCleanup(d, func(release func()) { release() }, release)
	return d, nil
}

// decodeDatabase returns a database whose tables are part of data.
func decodeDatabase(ctx context.Context, data []byte, key tableKey) (*database, error) {
	var header fileHeader
	headerSize, err := binary.Decode(data, binary.LittleEndian, &header)
	l := layout{shape{header.Width, header.Height}, strings.TrimRight(string(header.Groups[:]), "\x00")}
	switch {
	case err != nil:
		return nil, errCutShort
	case string(header.Magic[:]) != fileMagic:
		return nil, errors.New("it is not a file of tables")
	case header.Version != fileVersion:
		return nil, fmt.Errorf("its format is version %d, and this program reads version %d", header.Version, fileVersion)
	case l.shape != key.shape || !l.valid() || l.blank() != key.blank:
		return nil, errors.New("its tables are for another board")
	}
	d, size := newDatabase(l)
	if size > int64(len(data)-headerSize-checksumSize) {
		return nil, errCutShort
	}
	end, sum := headerSize+int(size), newChecksum()
	for piece := range slices.Chunk(data[:end], checkSize) {
		runtime.Gosched() // On a single processor, whatever would end ctx needs a turn.
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		sum.Write(piece)
	}
	if binary.LittleEndian.Uint32(data[end:]) != sum.Sum32() {
		return nil, errors.New("the checksum is wrong")
	}
	d.setTables(data[headerSize:end])
	return d, nil
}
