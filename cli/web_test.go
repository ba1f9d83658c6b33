package cli

import (
	"bufio"
	"context"
	"io"
	"net/http"
	"regexp"
	"strings"
	"testing"
)

func TestWebListensOnLoopbackAndPrintsItsURL(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	stdout, out := io.Pipe()
	root := (&app{config: boyi()}).command()
	root.SetArgs([]string{"web", "--port", "0"})
	root.SetOut(out)
	ended := make(chan error, 1)
	go func() {
		ended <- root.ExecuteContext(ctx)
		out.Close()
	}()
	line, _ := bufio.NewReader(stdout).ReadString('\n')
	if !regexp.MustCompile(`^http://127\.0\.0\.1:[1-9]\d*/\n$`).MatchString(line) {
		t.Fatalf("it printed %q", line)
	}
	response, err := http.Get(strings.TrimSpace(line))
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	if page, _ := io.ReadAll(response.Body); !strings.Contains(string(page), "<title>Boyi</title>") {
		t.Errorf("it served %s: %s", response.Status, page)
	}
	interrupt()
	if err := <-ended; err != nil {
		t.Error(err)
	}
}
