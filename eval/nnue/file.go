package nnue

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"slices"
	"sync"

	"github.com/boyi-engine/boyi/games"
)

const (
	magic   = "BOYINNUE"
	version = 1
	// maxFile is above the size of the largest network.
	maxFile = 2*maxInputWeights + 1<<22
)

// ErrNotNetwork is the cause when a file is of another kind.
var ErrNotNetwork = errors.New("not a Boyi network")

// header follows the magic. After it come the game's name, the weights and a
// CRC-32 of all before. Numbers are little-endian.
type header struct {
	Version, Features, Hidden, Views, Phases, MoveFeatures, FineBits, OutputScale uint32
	Fingerprint                                                                   uint64
	NameLength                                                                    uint32
}

// Encode returns the network's file.
func (n *Network) Encode() []byte {
	s := n.shape
	// Appending fails only for values whose size is not fixed.
	data, _ := binary.Append([]byte(magic), binary.LittleEndian, header{
		version, uint32(s.Features), uint32(s.Hidden), uint32(s.Views), uint32(s.Phases), uint32(s.MoveFeatures),
		uint32(n.fineBits), uint32(n.outputScale), n.fingerprint, uint32(len(n.game)),
	})
	data, _ = binary.Append(append(data, n.game...), binary.LittleEndian, n.all)
	return binary.LittleEndian.AppendUint32(data, crc32.ChecksumIEEE(data))
}

// Load reads the network at path. It refuses what [Decode] does.
func Load(path string, spec games.Spec) (*Network, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, int64(len(magic))))
	if err == nil && string(data) == magic {
		var rest []byte
		rest, err = io.ReadAll(io.LimitReader(file, maxFile))
		data = append(data, rest...)
	}
	if err != nil {
		return nil, err
	}
	n, err := Decode(data, spec)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return n, nil
}

// Decode returns the network in a file's bytes. It refuses a file that is
// damaged, of a later version, or made for another game than spec's.
func Decode(data []byte, spec games.Spec) (*Network, error) {
	n, err := decode(data)
	if err != nil {
		return nil, err
	}
	if err := n.check(spec); err != nil {
		return nil, err
	}
	return n, nil
}

// Embedded returns a function that decodes data for spec's game when it is first
// called, so that a program starts as fast as one without the network. That
// function panics if data is refused, since it is part of the program.
func Embedded(data []byte, spec games.Spec) func() *Network {
	return sync.OnceValue(func() *Network {
		n, err := Decode(data, spec)
		if err != nil {
			panic(fmt.Errorf("the embedded network: %w", err))
		}
		return n
	})
}

func (n *Network) check(spec games.Spec) error {
	if n.game != spec.Learned().Name {
		return fmt.Errorf("the network is for %.40q, not for %s", n.game, spec.Name)
	}
	in, err := InputsOf(spec)
	if err == nil && (in.identity != n.identity || in.Shape(n.shape.Hidden) != n.shape) {
		err = fmt.Errorf("the network is for other features or another board than %s now has: train a new one", spec.Name)
	}
	return err
}

func decode(data []byte) (*Network, error) {
	rest, ok := bytes.CutPrefix(data, []byte(magic))
	if !ok {
		return nil, ErrNotNetwork
	}
	damaged := func(cause any) (*Network, error) { return nil, fmt.Errorf("the network is damaged: %v", cause) }
	var h header
	size, err := binary.Decode(rest, binary.LittleEndian, &h)
	if err != nil {
		return damaged("it ends in its header")
	}
	if h.Version > version {
		return nil, fmt.Errorf("the network has version %d, and this program reads up to %d: use a newer release", h.Version, version)
	}
	shape := Shape{int(h.Features), int(h.Hidden), int(h.Views), int(h.Phases), int(h.MoveFeatures)}
	if err := shape.Check(); err != nil {
		return damaged(err)
	}
	rest = rest[size:]
	if want := int64(h.NameLength) + 2*int64(shape.Size()) + crc32.Size; int64(len(rest)) != want {
		return damaged(fmt.Sprintf("%d bytes follow its header, not %d", len(rest), want))
	}
	end := len(data) - crc32.Size
	if crc32.ChecksumIEEE(data[:end]) != binary.LittleEndian.Uint32(data[end:]) {
		return damaged("its checksum is wrong")
	}
	if h.Version < 1 || h.FineBits > maxFineBits || h.OutputScale < 1 || h.OutputScale > 1<<12 {
		return damaged("its header is impossible")
	}
	n := newNetwork(identity{string(rest[:h.NameLength]), h.Fingerprint}, shape, int(h.FineBits), int(h.OutputScale))
	if _, err := binary.Decode(rest[h.NameLength:], binary.LittleEndian, n.all); err != nil {
		return damaged(err)
	}
	if slices.Min(n.layers.Output) < -maxOutput || slices.Max(n.layers.Output) > maxOutput {
		return damaged("an output weight is out of range")
	}
	n.prepare()
	return n, nil
}
