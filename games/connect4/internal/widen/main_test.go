package main

import (
	"bytes"
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestTheWideCopyIsCurrent(t *testing.T) {
	dir := filepath.Join("..", "..")
	want, err := generate(dir)
	if err != nil {
		t.Fatal(err)
	}
	got, err := os.ReadFile(filepath.Join(dir, output))
	if err != nil {
		t.Fatal(err)
	}
	if !bytes.Equal(bytes.ReplaceAll(got, []byte("\r\n"), []byte("\n")), want) {
		t.Errorf("%s is out of date: run go generate ./games/connect4", output)
	}
}

func TestATypeErrorIsRefused(t *testing.T) {
	dir := t.TempDir()
	for _, name := range append(slices.Clone(rules), "grid.go", "bitboard.go") {
		source, err := os.ReadFile(filepath.Join("..", "..", name))
		if name == "bitboard.go" {
			source = append(source, "\nvar wrong int = bitboard(0)\n"...)
		}
		if err = cmp.Or(err, os.WriteFile(filepath.Join(dir, name), source, 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	if _, err := generate(dir); err == nil || !strings.Contains(err.Error(), "bitboard.go") {
		t.Errorf("got %v", err)
	}
}
