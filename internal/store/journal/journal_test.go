package journal_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/boyi-engine/boyi/internal/store/journal"
)

var format = journal.Format{Name: "counts", Version: 1}

type object map[string]any

const (
	header = `{"format":"counts","version":1,"settings":{"step":1}}` + "\n"
	whole  = header + `{"n":0}` + "\n" + `{"n":1}` + "\n" + `{"n":2}` + "\n"
)

// countToThree is a resumable job.
func countToThree(path string) error {
	next := 0
	w, err := journal.Open(path, format, object{"step": 1}, func(object) error {
		next++
		return nil
	})
	if err != nil {
		return err
	}
	for ; next < 3; next++ {
		err = errors.Join(err, w.Append(object{"n": next}))
	}
	return errors.Join(err, w.Close())
}

func Example() {
	dir, _ := os.MkdirTemp("", "journal")
	defer os.RemoveAll(dir)
	for run := range 2 {
		w, err := journal.Open(filepath.Join(dir, "job"), format, object{"step": 1}, func(record object) error {
			fmt.Println("found run", record["run"])
			return nil
		})
		if err == nil {
			fmt.Println(w.Append(object{"run": run}), w.Close())
		}
	}
	// Output:
	// <nil> <nil>
	// found run 0
	// <nil> <nil>
}

func fileWith(t *testing.T, text string) string {
	path := filepath.Join(t.TempDir(), "journal")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func textOf(t *testing.T, path string) string {
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestResumesFromEveryCut(t *testing.T) {
	for cut := range len(whole) + 1 {
		path := fileWith(t, whole[:cut])
		if err := countToThree(path); err != nil || textOf(t, path) != whole {
			t.Fatalf("cut at %d: %v, and the file is\n%s", cut, err, textOf(t, path))
		}
	}
}

func TestRefusesAndLeavesTheFile(t *testing.T) {
	for text, cause := range map[string]string{
		"my notes":                            "not a journal",
		"my notes\n":                          "not a journal",
		`{"n":1}`:                             "not a journal",
		header + "{}\r{}":                     "line 2",
		strings.ReplaceAll(whole, "\n", "\r"): "not a journal",
		header + "x\n":                        "line 2",
		strings.Replace(whole, "counts", "sums", 1):                  "not a journal",
		strings.Replace(whole, `"version":1`, `"version":2`, 1):      "version 2",
		strings.Replace(whole, `"step":1`, `"step":2`, 1) + `{"torn`: "step is 2 there and 1 here",
	} {
		path := fileWith(t, text)
		if err := countToThree(path); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%q: got %v, want %q", text, err, cause)
		}
		if textOf(t, path) != text {
			t.Errorf("%q was changed", text)
		}
	}
}

func TestOneWriterAtATime(t *testing.T) {
	path := fileWith(t, "")
	w, err := journal.Open[object](path, format, object{"step": 1}, nil)
	if err != nil {
		t.Fatal(err)
	}
	if err := countToThree(path); !errors.Is(err, journal.ErrLocked) {
		t.Errorf("second writer: %v", err)
	}
	if err := errors.Join(w.Close(), countToThree(path)); err != nil {
		t.Error(err)
	}
}

func read(path string) (records []string, err error) {
	err = journal.Read(path, format, func(record json.RawMessage) error {
		records = append(records, string(record))
		return nil
	})
	return records, err
}

func TestReadsWhatAnEditorSaved(t *testing.T) {
	got, err := read(fileWith(t, "\ufeff"+strings.ReplaceAll(whole, "\n", "\r\n\r\n")+`{"n":3}`))
	if want := []string{`{"n":0}`, `{"n":1}`, `{"n":2}`, `{"n":3}`}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestSettings(t *testing.T) {
	path := fileWith(t, whole)
	if got, err := journal.Settings[map[string]int](path, format); err != nil || got["step"] != 1 {
		t.Errorf("got %v, %v", got, err)
	}
	if _, err := journal.Settings[map[string]bool](path, format); err == nil || !strings.Contains(err.Error(), "line 1: the settings are damaged") {
		t.Errorf("settings of another shape: %v", err)
	}
}

func FuzzOpenKeepsEveryRecord(f *testing.F) {
	f.Add(whole)
	f.Add(whole[:70])
	f.Fuzz(func(t *testing.T, text string) {
		path := fileWith(t, text)
		before, _ := read(path)
		if countToThree(path) != nil {
			if textOf(t, path) != text {
				t.Fatal("a refused file was changed")
			}
			return
		}
		after, err := read(path)
		if err != nil || len(after) < max(3, len(before)) || !slices.Equal(after[:len(before)], before) {
			t.Fatalf("%q became %q, %v", before, after, err)
		}
	})
}
