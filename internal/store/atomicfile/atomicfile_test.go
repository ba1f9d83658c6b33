package atomicfile_test

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/boyi-engine/boyi/internal/store/atomicfile"
)

func writing(text string, failure error) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := io.WriteString(w, text)
		return errors.Join(err, failure)
	}
}

func Example() {
	dir, _ := os.MkdirTemp("", "atomicfile")
	defer os.RemoveAll(dir)
	path := filepath.Join(dir, "file")
	fmt.Println(atomicfile.Write(path, writing("whole", nil)))
	fmt.Println(atomicfile.Write(path, writing("half", errors.New("the disk is full"))))
	text, _ := os.ReadFile(path)
	files, _ := os.ReadDir(dir)
	fmt.Println(string(text), len(files))
	// Output:
	// <nil>
	// the disk is full
	// whole 1
}

func TestKeepsLinksPermissionsAndDevices(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("links and permissions differ")
	}
	t.Chdir(t.TempDir())
	err := errors.Join(os.WriteFile("private", nil, 0o600), os.Symlink("private", "link"),
		atomicfile.Write("link", writing("new", nil)))
	if err != nil {
		t.Fatal(err)
	}
	text, _ := os.ReadFile("private")
	if info, _ := os.Stat("link"); string(text) != "new" || info.Mode().Perm() != 0o600 {
		t.Errorf("the target holds %q, and the mode is %v", text, info.Mode())
	}
	r, w, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer r.Close()
	err = errors.Join(atomicfile.Write(fmt.Sprint("/dev/fd/", w.Fd()), writing("piped", nil)), w.Close())
	if text, _ := io.ReadAll(r); err != nil || string(text) != "piped" {
		t.Errorf("a pipe got %q, %v", text, err)
	}
}
