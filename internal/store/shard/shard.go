// Package shard splits numbered work into disjoint shares.
package shard

import (
	"fmt"
	"strconv"
	"strings"
)

// Shard is share Index of Count, counting from 1. The zero value is all the
// work. A pointer to it is a command-line flag value.
type Shard struct{ Index, Count int }

// Parse reads "I/N". It returns the zero Shard for "1/1", so that equal shares
// compare equal.
func Parse(text string) (Shard, error) {
	left, right, _ := strings.Cut(text, "/")
	index, indexErr := strconv.Atoi(strings.TrimSpace(left))
	count, countErr := strconv.Atoi(strings.TrimSpace(right))
	switch {
	case indexErr != nil || countErr != nil:
		return Shard{}, fmt.Errorf("shard %.40q is not I/N, such as 1/4", text)
	case index < 1 || index > count:
		return Shard{}, fmt.Errorf("shard %.40q does not exist: I counts from 1 to N", text)
	case count == 1:
		return Shard{}, nil
	}
	return Shard{index, count}, nil
}

// Has reports whether item, counting from 0, belongs to s. Items are dealt in
// turn, so shares are even whatever the total.
func (s Shard) Has(item int) bool { return s.Count <= 1 || item%s.Count == s.Index-1 }

// Size returns how many of the items 0 to total-1 belong to s.
func (s Shard) Size(total int) int {
	if s.Count <= 1 {
		return total
	}
	if total < s.Index {
		return 0
	}
	return (total-s.Index)/s.Count + 1
}

// String returns "I/N".
func (s Shard) String() string { return fmt.Sprintf("%d/%d", max(s.Index, 1), max(s.Count, 1)) }

// Set replaces s by what [Parse] reads.
func (s *Shard) Set(text string) (err error) {
	*s, err = Parse(text)
	return err
}

// Type names the flag's value in usage text.
func (*Shard) Type() string { return "I/N" }

// MarshalText writes "I/N".
func (s Shard) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText reads "I/N".
func (s *Shard) UnmarshalText(text []byte) error { return s.Set(string(text)) }
