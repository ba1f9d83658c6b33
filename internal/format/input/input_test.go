package input_test

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"

	"github.com/boyi-engine/boyi/internal/format/input"
)

const (
	game = "1. e4 e5 *\n"
	// Go has no bzip2 writer.
	gameInBzip2 = "\x42\x5a\x68\x39\x31\x41\x59\x26\x53\x59\x3a\x0c\xcf\x80\x00\x00\x03\x59\x00\x00\x10\x40\x11\x26\x00\x02\x00\x20\x00\x21\xa6\x9a\x3d\x41\x0c\x08\xb3\x0d\x0e\x51\x78\xbb\x92\x29\xc2\x84\x81\xd0\x66\x7c\x00"
)

func Example() {
	gbk, _ := input.ParseEncoding("GBK")
	text, _ := io.ReadAll(gbk.Decode(strings.NewReader("\xb5\xda\xd2\xbb\xcc\xe2")))
	fmt.Println(string(text))
	// Output: 第一题
}

func packed(text string, pack func(io.Writer) io.WriteCloser) string {
	var b bytes.Buffer
	w := pack(&b)
	_, _ = io.WriteString(w, text)
	w.Close()
	return b.String()
}

func inGzip(w io.Writer) io.WriteCloser { return gzip.NewWriter(w) }

func inZstd(w io.Writer) io.WriteCloser {
	z, _ := zstd.NewWriter(w)
	return z
}

func zipped(names ...string) string {
	var b bytes.Buffer
	w := zip.NewWriter(&b)
	for _, name := range names {
		member, _ := w.Create(name)
		_, _ = io.WriteString(member, game)
	}
	w.Close()
	return b.String()
}

func save(t *testing.T, name, data string) string {
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(data), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func read(path string, encoding input.Encoding) (name, text string, err error) {
	f, err := input.Open(path, encoding)
	if err != nil {
		return "", "", err
	}
	defer f.Close()
	data, err := io.ReadAll(f)
	return filepath.Base(f.Name), string(data), err
}

func TestPackedFilesGiveTheirContentsOrNameTheDamage(t *testing.T) {
	for name, data := range map[string]string{
		"a.pgn.gz":  packed(game[:4], inGzip) + packed(game[4:], inGzip),
		"a.pgn.ZST": packed(game, inZstd),
		"a.pgn.bz2": gameInBzip2,
		"b.zip":     zipped("books/", "books/a.pgn", "__MACOSX/books/._a.pgn"),
	} {
		if inner, text, err := read(save(t, name, data), input.Encoding{}); inner != "a.pgn" || text != game || err != nil {
			t.Errorf("%s: got %q, %q, %v", name, inner, text, err)
		}
		for _, bad := range []string{data[:len(data)-5], game} {
			if _, _, err := read(save(t, name, bad), input.Encoding{}); err == nil || !strings.Contains(err.Error(), "cannot unpack") {
				t.Errorf("%s, damaged: got %v", name, err)
			}
		}
	}
}

func TestMembersOfAnArchiveAreOpenedByName(t *testing.T) {
	path := save(t, "two.zip", zipped("a.pgn", "more/b.pgn"))
	if _, _, err := read(path, input.Encoding{}); err == nil || !strings.Contains(err.Error(), "two.zip/a.pgn") {
		t.Errorf("got %v", err)
	}
	members := input.Members(path)
	if !slices.Equal(members, []string{path + "/a.pgn", path + "/more/b.pgn"}) {
		t.Fatalf("got %q", members)
	}
	if name, text, err := read(members[1], input.Encoding{}); name != "b.pgn" || text != game || input.Path(members[1]) != path {
		t.Errorf("got %q, %q, %v", name, text, err)
	}
	if _, _, err := read(path+"/c.pgn", input.Encoding{}); err == nil {
		t.Error("a missing member was opened")
	}
}

func TestEncodings(t *testing.T) {
	for name, want := range map[string]string{"latin1": "Björk", "UTF-8": "Bj\xf6rk", "": "Bj\xf6rk"} {
		encoding, err := input.ParseEncoding(name)
		if _, text, _ := read(save(t, "a.gz", packed("Bj\xf6rk", inGzip)), encoding); text != want || err != nil {
			t.Errorf("%s: got %q, %v", name, text, err)
		}
	}
	if _, err := input.ParseEncoding("klingon"); err == nil {
		t.Error("an unknown encoding was taken")
	}
}
