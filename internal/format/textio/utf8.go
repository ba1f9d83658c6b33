package textio

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"
)

// ErrNotUTF8 is the cause when text is in another encoding.
var ErrNotUTF8 = errors.New("the text is not UTF-8: name its encoding with --encoding, such as latin1 or gbk")

// CheckUTF8 returns [ErrNotUTF8] with the number of the first line at fault, or nil.
func CheckUTF8(text string) error {
	number := 0
	for line := range strings.Lines(text) {
		if number++; !utf8.ValidString(line) {
			return fmt.Errorf("line %d: %w", number, ErrNotUTF8)
		}
	}
	return nil
}

// EscapeInvalid returns text as it is if it is UTF-8. Otherwise it writes each
// byte beyond ASCII as \xNN, which unlike U+FFFD keeps different names apart.
func EscapeInvalid(text string) string {
	if utf8.ValidString(text) {
		return text
	}
	var escaped []byte
	for _, c := range []byte(text) {
		if c < utf8.RuneSelf {
			escaped = append(escaped, c)
		} else {
			escaped = fmt.Appendf(escaped, `\x%02x`, c)
		}
	}
	return string(escaped)
}
