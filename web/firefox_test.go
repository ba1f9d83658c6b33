//go:build !race

package web

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
)

// firefox is a tab of headless Firefox, driven through WebDriver BiDi.
type firefox struct {
	t    *testing.T
	conn *websocket.Conn
	tab  string
	sent int
}

type object = map[string]any

func launchFirefox(t *testing.T) *firefox {
	path, err := exec.LookPath("firefox-esr")
	if err != nil || os.Getenv("BOYI_FIREFOX") == "" {
		t.Skip("this needs firefox-esr on PATH and, since that is slow to start, BOYI_FIREFOX=1")
	}
	profile := t.TempDir()
	const preferences = `user_pref("ui.prefersReducedMotion", 1); user_pref("network.proxy.type", 0);`
	if err := os.WriteFile(filepath.Join(profile, "user.js"), []byte(preferences), 0o600); err != nil {
		t.Fatal(err)
	}
	cmd := exec.CommandContext(t.Context(), path, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0", "about:blank")
	cmd.Env = append(os.Environ(), "HOME="+profile)
	cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) }
	cmd.WaitDelay = patience / 6
	log, err := cmd.StderrPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = cmd.Wait() })
	address, found := "", false
	for lines := bufio.NewScanner(log); !found && lines.Scan(); {
		address, found = strings.CutPrefix(lines.Text(), "WebDriver BiDi listening on ")
	}
	conn, _, err := websocket.Dial(t.Context(), address+"/session", nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = conn.CloseNow() })
	f := &firefox{t: t, conn: conn}
	f.call("session.new", object{"capabilities": object{}}, nil)
	f.call("session.subscribe", object{"events": []string{"log.entryAdded"}}, nil)
	var created struct{ Context string }
	f.call("browsingContext.create", object{"type": "tab"}, &created)
	f.tab = created.Context
	f.call("browsingContext.setViewport", object{"context": f.tab, "viewport": object{"width": 1280, "height": 900}}, nil)
	return f
}

// call sends a command and reads its result. Anything on the console fails the test.
func (f *firefox) call(method string, params object, result any) {
	f.t.Helper()
	ctx, cancel := context.WithTimeout(f.t.Context(), patience)
	defer cancel()
	f.sent++
	err := wsjson.Write(ctx, f.conn, object{"id": f.sent, "method": method, "params": params})
	for err == nil {
		var answer struct {
			Type, Message  string
			Result, Params json.RawMessage
		}
		switch err = wsjson.Read(ctx, f.conn, &answer); answer.Type {
		case "event":
			f.t.Errorf("console: %s", answer.Params)
		case "error":
			f.t.Fatalf("%s: %s", method, answer.Message)
		case "success":
			if result == nil {
				return
			}
			if err = json.Unmarshal(answer.Result, result); err == nil {
				return
			}
		}
	}
	f.t.Fatalf("%s: %v", method, err)
}

// text returns the texts of the elements, joined by "|".
func (f *firefox) text(selector string) string {
	return f.evaluate(`[...document.querySelectorAll(%q)].map((e) => e.textContent).join('|')`, selector)
}

func (f *firefox) evaluate(format string, args ...any) string {
	f.t.Helper()
	var answer struct{ Result struct{ Value string } }
	f.call("script.evaluate", object{"expression": fmt.Sprintf(format, args...), "target": object{"context": f.tab}, "awaitPromise": true}, &answer)
	return answer.Result.Value
}

func (f *firefox) has(selector string) bool {
	return f.evaluate("%s?.checkVisibility() ? 'yes' : ''", selected(selector)) != ""
}

func (f *firefox) click(selector string) {
	f.t.Helper()
	eventually(f.t, selector+" is shown", func() bool { return f.has(selector) })
	var x, y int
	_, _ = fmt.Sscan(f.evaluate(`((box) => [box.x + box.width / 2, box.y + box.height / 2].map(Math.round).join(' '))(%s.getBoundingClientRect())`, selected(selector)), &x, &y)
	actions := []object{{"type": "pointerMove", "x": x, "y": y}, {"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0}}
	f.call("input.performActions", object{"context": f.tab, "actions": []object{{"type": "pointer", "id": "mouse", "actions": actions}}}, nil)
	// Otherwise the next click at the same place would complete a double click.
	f.call("input.releaseActions", object{"context": f.tab}, nil)
}

func TestAGameOfEachKindInFirefox(t *testing.T) {
	f := launchFirefox(t)
	page := "http://" + start(t, testConfig()) + "/"
	visit := func(hash string) {
		for _, url := range []string{"about:blank", page + hash} {
			f.call("browsingContext.navigate", object{"context": f.tab, "url": url, "wait": "complete"}, nil)
		}
	}
	for _, game := range []string{"connect4", "tictactoe", "gomoku", "nim&from=1,2,3", "grundy&from=7"} {
		visit("#play?p1=you&p2=20&time=100&game=" + game)
		for !f.has(gameOver) {
			before := f.text(mainLine)
			f.click("[data-move]")
			eventually(t, "the engine replies in "+game, func() bool { return f.text(mainLine) != before && f.has("[data-move], "+gameOver) })
		}
		if status := f.text(".status"); !strings.Contains(status, "The engine wins") {
			t.Errorf("%s ends with %q", game, status)
		}
	}

	visit("#play?game=chess&p1=you&p2=you")
	for _, move := range []string{"f2f3", "e7e5", "g2g4", "d8h4"} {
		f.click(square(move[:2]) + ".movable")
		f.click(square(move[2:]))
	}
	eventually(t, "Black mates", func() bool { return f.text(".status") == "Black winscheckmate" })
	f.click(".toolbar:last-child > :last-child")
	eventually(t, "the review marks the move that allowed mate", func() bool { return strings.Contains(f.text(mainLine), "g4??") })
	f.click(".toolbar .primary")
	eventually(t, "a new game begins", func() bool { return f.text(mainLine) == "" })
	f.evaluate("history.back()")
	eventually(t, "Back returns to the game", func() bool { return strings.HasSuffix(f.text(mainLine), "Qh4#") })
}
