package sliding

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"hash"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

const (
	fileMagic   = "BOYI-PDB"
	fileVersion = 1
	// readSize is small enough to be checked while it is still in the cache.
	readSize = 256 << 10
)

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
	header := fileHeader{Magic: [8]byte([]byte(fileMagic)), Version: fileVersion, Width: d.width, Height: d.height}
	copy(header.Groups[:], d.layout.groups)
	sum := newChecksum()
	summed := io.MultiWriter(w, sum)
	if err := binary.Write(summed, binary.LittleEndian, header); err != nil {
		return err
	}
	if _, err := summed.Write(d.memory.Items); err != nil {
		return err
	}
	return binary.Write(w, binary.LittleEndian, sum.Sum32())
}

func readDatabase(ctx context.Context, path string, key tableKey) (*database, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	d, err := decodeDatabase(ctx, file, key)
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		err = errors.New("the file is cut short")
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return d, nil
}

func decodeDatabase(ctx context.Context, r io.Reader, key tableKey) (*database, error) {
	sum := newChecksum()
	summed := io.TeeReader(r, sum)
	var header fileHeader
	if err := binary.Read(summed, binary.LittleEndian, &header); err != nil {
		return nil, err
	}
	l := layout{shape{header.Width, header.Height}, strings.TrimRight(string(header.Groups[:]), "\x00")}
	switch {
	case string(header.Magic[:]) != fileMagic:
		return nil, errors.New("it is not a file of tables")
	case header.Version != fileVersion:
		return nil, fmt.Errorf("its format is version %d, and this program reads version %d", header.Version, fileVersion)
	case l.shape != key.shape || !l.valid() || l.blank() != key.blank:
		return nil, errors.New("its tables are for another board")
	}
	d, err := newDatabase(l)
	if err != nil {
		return nil, err
	}
	if err := readTables(ctx, summed, d.memory.Items, sum); err != nil {
		d.memory.Free()
		return nil, err
	}
	return d, nil
}

// readTables fills tables from r, whose bytes feed sum, and checks the sum.
func readTables(ctx context.Context, r io.Reader, tables []byte, sum hash.Hash32) error {
	for piece := range slices.Chunk(tables, readSize) {
		runtime.Gosched() // On a single processor, whatever would end ctx needs a turn.
		if _, err := io.ReadFull(r, piece); err != nil || ctx.Err() != nil {
			return errors.Join(err, ctx.Err())
		}
	}
	computed, stored := sum.Sum32(), uint32(0)
	if err := binary.Read(r, binary.LittleEndian, &stored); err != nil {
		return err
	}
	if stored != computed {
		return errors.New("the checksum is wrong")
	}
	return nil
}

// replaceFile puts what write writes at path, whole or not at all. It fails
// before calling write if the folder cannot be written to.
func replaceFile(path string, write func(io.Writer) error) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o750); err != nil {
		return err
	}
	file, err := os.CreateTemp(filepath.Dir(path), filepath.Base(path)+".part*")
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	if err := errors.Join(write(file), file.Sync(), file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), path)
}
