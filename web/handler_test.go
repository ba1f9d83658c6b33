package web

import (
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/boyi-engine/boyi/eval/nnue"
	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/games/connect4"
	"github.com/boyi-engine/boyi/protocol"
)

// mount serves a handler under a pattern of a server with timeouts of its own,
// and returns the server's address.
func mount(t *testing.T, config Config, pattern, strip string) (*Handler, string) {
	handler, err := NewHandler(config)
	if err != nil {
		t.Fatal(err)
	}
	mux := http.NewServeMux()
	mux.Handle(pattern, http.StripPrefix(strip, handler))
	server := httptest.NewUnstartedServer(mux)
	server.Config.ReadTimeout, server.Config.WriteTimeout = time.Minute, time.Minute
	server.Start()
	t.Cleanup(server.Close)
	t.Cleanup(handler.Close)
	return handler, server.Listener.Addr().String()
}

func get(t *testing.T, url, origin string) (*http.Response, string) {
	request, _ := http.NewRequestWithContext(t.Context(), http.MethodGet, url, nil)
	if request.Close = true; origin != "" {
		request.Header.Set("Origin", origin)
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	body, _ := io.ReadAll(response.Body)
	return response, string(body)
}

func TestHandlerServesUnderAnyPrefix(t *testing.T) {
	for _, c := range []struct{ pattern, strip string }{{"/a/b/", "/a/b"}, {"/a/b/", "/a/b/"}, {"/", "/a/b"}} {
		_, address := mount(t, testConfig(), c.pattern, c.strip)
		for _, path := range []string{"/a/b", "/a/b/", "/a/b/index.html"} {
			if response, body := get(t, "http://"+address+path, ""); response.Request.URL.Path != "/a/b/" || !strings.Contains(body, `src="main.js"`) {
				t.Errorf("%v: %s led to %s: %.80s", c, path, response.Request.URL, body)
			}
		}
		if response, _ := get(t, "http://"+address+"/a/b/style/page.css", ""); response.StatusCode != http.StatusOK {
			t.Errorf("%v: a style sheet gave %s", c, response.Status)
		}
		if response, _ := get(t, "http://"+address+"/a/b/", "http://other.example"); response.StatusCode != http.StatusForbidden {
			t.Errorf("%v: another site got %s", c, response.Status)
		}
		b := open(t, address+"/a/b")
		b.ask("isready", "readyok")
		b.drop()
	}
}

func TestHandlerKeepsTheEnginesLimitsAndCommands(t *testing.T) {
	config := testConfig()
	config.Engine.MaxHashMB = 8
	config.Engine.Commands = map[string]protocol.Command{"greet": func(context.Context, string) (any, error) { return "hello", nil }}
	config.Engine.Options = []games.Option{{Name: "Notes File", Default: ""}}
	b := open(t, start(t, config))
	defer b.drop()
	b.ask("setoption name Notes File value notes.txt", "unknown option")
	b.ask("setoption name Hash value 9", "from 1 to 8")
	b.ask("greet", `greet "hello"`)
}

func TestCloseEndsSearchesAndRefusesPages(t *testing.T) {
	handler, address := mount(t, testConfig(), "/", "")
	b := open(t, address)
	defer b.drop()
	b.ask("go depth 100\nisready", "readyok")
	handler.Close()
	if _, err := b.try("isready", "readyok"); err == nil {
		t.Error("the page is still connected")
	}
	if _, response, err := websocket.Dial(t.Context(), "ws://"+address+"/engine", nil); err == nil || response.StatusCode != http.StatusServiceUnavailable {
		t.Errorf("a new page got %v", err)
	}
}

func TestHandlerNeedsACatalog(t *testing.T) {
	if _, err := NewHandler(Config{}); err == nil || !strings.Contains(err.Error(), "no games") {
		t.Errorf("got %v", err)
	}
}

func TestPagesUseTheNetwork(t *testing.T) {
	spec := connect4.Spec()
	inputs, err := nnue.InputsOf(spec)
	if err != nil {
		t.Fatal(err)
	}
	// Zero weights call every position even, unlike the game's own evaluation.
	path := filepath.Join(t.TempDir(), "even.net")
	if err := os.WriteFile(path, nnue.Quantise(inputs, nnue.Block, make([]float32, inputs.Shape(nnue.Block).Size())).Encode(), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, file := range []string{"", path} {
		b := open(t, start(t, Config{Engine: protocol.Config{Games: games.Catalog{spec}, EvalFile: file}}))
		defer b.drop()
		const position = "startpos moves 1 1 7 7 1 1 7 7 2 6 6 2 4"
		if answer := b.ask("position "+position+"\neval", "e(p)"); strings.Contains(answer, "= 0.00") != (file != "") {
			t.Errorf("with the network %q: %s", file, answer)
		}
		if file != "" {
			// A review reads the file anew.
			if err := os.Remove(file); err != nil {
				t.Fatal(err)
			}
			b.ask(`review {"game":"connect4"}`, "even.net")
		}
	}
}
