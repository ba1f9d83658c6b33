package scripted

import (
	"fmt"
	"slices"
	"strings"
)

// brain speaks Gomocup, ends its lines with CR alone, and plays the first free
// cell of the lowest free column.
type brain struct {
	// lacks is a command that it does not know, and message what it says before a move.
	lacks, message string
	suggests       bool
	height         int
	taken          []string
	listing        bool
}

// answer returns the reply to one line, which may be none.
func (b *brain) answer(line string) string {
	command, rest, _ := strings.Cut(line, " ")
	switch {
	case command == b.lacks:
		return "UNKNOWN\r"
	case command == "DONE", command == "BEGIN":
		b.listing = false
		return b.move()
	case b.listing:
		b.taken = append(b.taken, line[:strings.LastIndexByte(line, ',')])
	case command == "START", command == "RECTSTART":
		_, _ = fmt.Sscan(rest[strings.IndexByte(rest, ',')+1:], &b.height)
		return "DEBUG hello\rOK\r"
	case command == "RESTART":
		b.taken = nil
		return "OK\r"
	case command == "BOARD":
		b.listing = true
	case command == "TURN":
		b.taken = append(b.taken, rest)
		return b.move()
	case command == "PLAY":
		return rest + "\r"
	}
	return ""
}

func (b *brain) move() string {
	for i := 0; ; i++ {
		cell := fmt.Sprintf("%d,%d", i/b.height, i%b.height)
		if slices.Contains(b.taken, cell) {
			continue
		}
		if b.taken = append(b.taken, cell); b.suggests {
			cell = "SUGGEST " + cell
		}
		return "MESSAGE " + b.message + "\r" + cell + "\r"
	}
}
