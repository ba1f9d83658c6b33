package usergraph

import (
	"fmt"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Fold returns what is left of a name without its letter case and spaces.
func Fold(name string) string {
	return strings.Map(func(r rune) rune {
		if r == ' ' || unicode.IsSpace(r) || r > unicode.MaxASCII && unicode.Is(unicode.Cf, r) {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFKC.String(name))
}

// CheckAlike returns an error if two of count names differ only in letter case or
// spaces, which is far more often a slip than not, unless meant says otherwise.
// Find returns the number of a name.
func CheckAlike(count int32, name func(int32) string, find func(string) (int32, bool), meant func(a, b int32) bool) error {
	first := map[string]int32{}
	for n := range count {
		folded := Fold(name(n))
		if folded == name(n) {
			continue // Any name like it will find it.
		}
		other, found := find(folded)
		if !found {
			if other, found = first[folded]; !found {
				first[folded] = n
			}
		}
		if found && !meant(other, n) {
			return fmt.Errorf(`%.40q and %.40q differ only in case or spaces: if they are one node, spell them alike, and if they are two, list both under "nodes"`,
				name(min(n, other)), name(max(n, other)))
		}
	}
	return nil
}
