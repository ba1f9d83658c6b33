package tablemem

import "math/bits"

// LineOf maps a hash evenly onto a table of any number of lines.
func LineOf(hash, lines uint64) uint64 {
	line, _ := bits.Mul64(hash, lines)
	return line
}
