package input

import (
	"errors"
	"io"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// EncodingUsage describes the flag --encoding.
const EncodingUsage = "read files in the encoding `NAME`, such as latin1 or gbk (default UTF-8)"

// Encoding is a text encoding, and the value of the flag --encoding. The zero
// value is UTF-8.
type Encoding struct {
	name string
	text encoding.Encoding
}

// ParseEncoding returns the encoding that web pages call name, or UTF-8 for "".
func ParseEncoding(name string) (Encoding, error) {
	text, err := htmlindex.Get(name)
	switch {
	// The decoder of UTF-8 would hide bad bytes from those who report them.
	case name == "" || text == unicode.UTF8:
		return Encoding{}, nil
	case err != nil || text == encoding.Replacement:
		return Encoding{}, errors.New("unknown encoding: some are latin1, windows-1251, gbk, big5, shift_jis, euc-kr and utf-16le")
	}
	return Encoding{name, text}, nil
}

// Decode returns the text of r in UTF-8. A byte-order mark overrules e.
func (e Encoding) Decode(r io.Reader) io.Reader {
	if e.text == nil {
		return r
	}
	return transform.NewReader(r, unicode.BOMOverride(e.text.NewDecoder()))
}

// Set is [ParseEncoding] for a flag.
func (e *Encoding) Set(name string) (err error) {
	*e, err = ParseEncoding(name)
	return err
}

// String returns the name that was given, or "" for UTF-8.
func (e Encoding) String() string { return e.name }

// Type is what help calls the flag's value.
func (Encoding) Type() string { return "string" }
