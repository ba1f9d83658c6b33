package c4order

import (
	"bytes"
	"encoding/binary"
	"testing"
)

func TestTheWeightsFileIsReadWhole(t *testing.T) {
	written, err := binary.Append(nil, binary.LittleEndian, Fitted())
	if err != nil || !bytes.Equal(written, weights) {
		t.Errorf("the network encodes to %d bytes that differ from the file's %d: %v", len(written), len(weights), err)
	}
}
