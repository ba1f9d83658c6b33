package cli

import (
	"bytes"
	"compress/gzip"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestExplainReadsCompressedAndEncodedFiles(t *testing.T) {
	for subject, c := range map[string]struct{ latin1, want string }{
		"tree":    {"Bj\xf6rk(3,12)", "Enter Björk"},
		"graph":   {`{"start":"K` + "\xf6" + `ln","goal":"Bonn","edges":[["K` + "\xf6" + `ln","Bonn"]]}`, "Expand Köln"},
		"sliding": {"# \xdcbung\n123/456/708\n123/456/078\n", "Solved in 1 move"},
	} {
		var packed bytes.Buffer
		zipper := gzip.NewWriter(&packed)
		_, err := zipper.Write([]byte(c.latin1))
		name := filepath.Join(t.TempDir(), "home work (1).txt.gz")
		if err := errors.Join(err, zipper.Close(), os.WriteFile(name, packed.Bytes(), 0o600)); err != nil {
			t.Fatal(err)
		}
		var got strings.Builder
		cmd := (&app{config: boyi()}).command()
		cmd.SetArgs([]string{"explain", subject, name, "--encoding", "latin1"})
		cmd.SetOut(&got)
		if err := cmd.ExecuteContext(t.Context()); err != nil || !strings.Contains(got.String(), c.want) {
			t.Errorf("%s: %v, and no %q in\n%s", subject, err, c.want, got.String())
		}
	}
}
