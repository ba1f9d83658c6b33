package outfile_test

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/boyi-engine/boyi/internal/store/filelock"
	"github.com/boyi-engine/boyi/internal/store/outfile"
)

func TestOnlyTheJobsOwnFileIsReplaced(t *testing.T) {
	sealed := string(outfile.Seal("job", []byte("<svg/>\n")))
	within := outfile.Within(outfile.Bytes([]byte("a\nb\nc\n")), func(line []byte) bool { return line[0] == '#' })
	for _, c := range []struct {
		old   string
		owner outfile.Owner
		want  error
	}{
		{"", nil, nil},
		{"notes", nil, outfile.ErrForeign},
		{sealed, outfile.SealedBy("job"), nil},
		{sealed, outfile.SealedBy("another"), outfile.ErrForeign},
		{" " + sealed, outfile.SealedBy("job"), outfile.ErrForeign},
		{"x", outfile.SealedBy("job"), outfile.ErrForeign},
		{"a\r\n\r\n#\nc", within, nil},
		{"a\nb\nc\nmine\n", within, outfile.ErrForeign},
		{"b\na\n", within, outfile.ErrForeign},
	} {
		path := filepath.Join(t.TempDir(), "file")
		if err := os.WriteFile(path, []byte(c.old), 0o600); err != nil {
			t.Fatal(err)
		}
		err, want := outfile.Write(path, c.owner, []byte("new")), "new"
		if c.want != nil {
			want = c.old
		}
		if got, _ := os.ReadFile(path); !errors.Is(err, c.want) || string(got) != want {
			t.Errorf("%q became %q: %v", c.old, got, err)
		}
	}
}

func TestAClaimKeepsOthersOutAndLeavesNothing(t *testing.T) {
	path := filepath.Join(t.TempDir(), "file")
	claim, err := outfile.Reserve(path, nil)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := outfile.Reserve(path, nil); !errors.Is(err, filelock.ErrLocked) {
		t.Errorf("a second claim: %v", err)
	}
	if _, err := outfile.Append(path, nil); !errors.Is(err, filelock.ErrLocked) {
		t.Errorf("appending: %v", err)
	}
	claim.Release()
	if _, err := os.Stat(path); err == nil {
		t.Error("an empty file is left")
	}
}

func TestAFileSavedDuringTheWorkIsKept(t *testing.T) {
	path, mine := filepath.Join(t.TempDir(), "file"), []byte("mine")
	claim, err := outfile.Reserve(path, nil)
	if err := errors.Join(err, os.WriteFile(path, mine, 0o600)); err != nil {
		t.Fatal(err)
	}
	err = claim.Replace(nil, outfile.Bytes([]byte("new")))
	if got, _ := os.ReadFile(path); !errors.Is(err, outfile.ErrForeign) || !bytes.Equal(got, mine) {
		t.Errorf("it holds %q: %v", got, err)
	}
}
