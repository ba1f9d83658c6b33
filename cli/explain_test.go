package cli

import (
	"os"
	"regexp"
	"strings"
	"testing"
)

// TestExplainDocsShowRealRuns keeps each picture and transcript in the docs equal
// to what the command beside it prints. To renew a picture, run its command.
func TestExplainDocsShowRealRuns(t *testing.T) {
	t.Chdir("..")
	read := func(path string) string {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		return strings.ReplaceAll(string(data), "\r\n", "\n")
	}
	check := func(line, want string) {
		var args []string
		for _, word := range regexp.MustCompile(`'[^']*'|\S+`).FindAllString(line, -1) {
			args = append(args, strings.Trim(word, "'"))
		}
		var got strings.Builder
		cmd := (&app{config: boyi()}).command()
		cmd.SetArgs(args)
		cmd.SetOut(&got)
		if err := cmd.ExecuteContext(t.Context()); err != nil || got.String() != want {
			t.Errorf("the docs differ from what this prints (error: %v): engine %s", err, line)
		}
	}
	page := read("docs/explain.md")
	pictures := regexp.MustCompile(`(?m)^engine (explain .*) > (docs/pictures/.*)$`).FindAllStringSubmatch(page, -1)
	for _, match := range pictures {
		check(match[1], read(match[2]))
	}
	transcripts := regexp.MustCompile("(?m)^\\$ engine (explain .*)\n([^`]*)```").FindAllStringSubmatch(page, -1)
	for _, match := range transcripts {
		check(match[1], match[2])
	}
	if shown := strings.Count(page, "](pictures/"); shown == 0 || shown != len(pictures) || len(transcripts) == 0 {
		t.Errorf("%d pictures with %d commands, and %d transcripts", shown, len(pictures), len(transcripts))
	}
}
