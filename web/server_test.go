package web

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/boyi-engine/boyi/internal/builtin"
	"github.com/boyi-engine/boyi/protocol"
	"github.com/boyi-engine/boyi/puzzles"
)

// patience turns a hang into a failure. No test measures time.
const patience = time.Minute

func testConfig() Config {
	return Config{Engine: protocol.Config{Games: builtin.Games(), Puzzles: builtin.Puzzles()}}
}

// start serves until the test ends, and returns the address.
func start(t testing.TB, config Config) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	ended := make(chan error)
	go func() { ended <- Serve(t.Context(), listener, config) }()
	t.Cleanup(func() {
		if err := <-ended; err != nil {
			t.Error(err)
		}
	})
	return listener.Addr().String()
}

// tab is a connection as the page makes it.
type tab struct {
	t    *testing.T
	conn *websocket.Conn
}

func open(t *testing.T, address string) tab {
	conn, _, err := websocket.Dial(t.Context(), "ws://"+address+"/engine", nil)
	if err != nil {
		t.Fatal(err)
	}
	conn.SetReadLimit(-1)
	return tab{t, conn}
}

func (b tab) drop() { _ = b.conn.CloseNow() }

// try sends commands, and reads until a message holds answer.
func (b tab) try(commands, answer string) (text string, err error) {
	ctx, cancel := context.WithTimeout(b.t.Context(), patience)
	defer cancel()
	_ = b.conn.Write(ctx, websocket.MessageText, []byte(commands)) // Read tells why better.
	for err == nil && !strings.Contains(text, answer) {
		var message []byte
		_, message, err = b.conn.Read(ctx)
		text += string(message)
	}
	return text, err
}

func (b tab) ask(commands, answer string) string {
	b.t.Helper()
	text, err := b.try(commands, answer)
	if err != nil {
		b.t.Fatalf("no %q in answer to %.80q: %v, after %s", answer, commands, err, text)
	}
	return text
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("still waiting until", what)
		}
	}
}

func TestForeignHostAndOriginAreRefused(t *testing.T) {
	config := testConfig()
	config.Hosts = []string{"desk.example"}
	address := start(t, config)
	_, port, _ := net.SplitHostPort(address)
	for _, c := range []struct {
		host, origin string
		admitted     bool
	}{
		{address, "", true},
		{address, "http://" + address, true},
		{"LocalHost:" + port, "http://localhost:" + port, true},
		{"[::1]:9000", "http://[::1]:9000", true},
		{"desk.example:" + port, "", true},
		{address, "http://other.example", false},
		{address, "http://127.0.0.1:1", false},
		{address, "null", false},
		{"other.example:" + port, "http://other.example:" + port, false},
		{"localhost.other.example", "", false},
		{"192.0.2.1:" + port, "", false},
	} {
		header := http.Header{}
		if c.origin != "" {
			header.Set("Origin", c.origin)
		}
		conn, _, err := websocket.Dial(t.Context(), "ws://"+address+"/engine", &websocket.DialOptions{Host: c.host, HTTPHeader: header})
		if err == nil {
			tab{t, conn}.drop()
		}
		request, _ := http.NewRequestWithContext(t.Context(), http.MethodGet, "http://"+address, nil)
		request.Host, request.Header, request.Close = c.host, header, true
		response, failure := http.DefaultClient.Do(request)
		if failure != nil {
			t.Fatal(failure)
		}
		response.Body.Close()
		if served := response.StatusCode == http.StatusOK; served != c.admitted || (err == nil) != c.admitted {
			t.Errorf("Host %q, Origin %q: the page gave %s, and the socket %v", c.host, c.origin, response.Status, err)
		}
		if policy := response.Header.Get("Content-Security-Policy"); c.admitted && !strings.Contains(policy, "default-src 'self'") {
			t.Errorf("the page may load from elsewhere: its policy is %q", policy)
		}
	}
}

func TestPagesCannotNameFiles(t *testing.T) {
	config := testConfig()
	config.Engine.PuzzleEnv.Open = func(name string) (io.ReadCloser, error) {
		t.Errorf("%s was opened", name)
		return nil, os.ErrNotExist
	}
	config.Engine.BookFiles = true
	b := open(t, start(t, config))
	defer b.drop()
	path := filepath.Join(t.TempDir(), "instance.json")
	for _, name := range []string{"BookFile", "EvalFile", "SyzygyPath"} {
		b.ask("setoption name "+name+" value "+path, `unknown option "`+name+`"`)
	}
	quoted, _ := json.Marshal(path)
	for _, name := range []string{"maze", "tsp", "graph", "andor", "tree"} {
		commands := []string{fmt.Sprintf(`explain {"subject":%q,"instance":%s}`, name, quoted)}
		if name != "tree" {
			commands = append(commands, fmt.Sprintf(`import {"game":%q,"text":%s}`, name, quoted), "setoption name Game value "+name+"\nposition fen "+path+"\nstate")
		}
		for _, command := range commands {
			if text := b.ask(command, " null\n"); !strings.Contains(text, puzzles.ErrNoFiles.Error()) {
				t.Errorf("%s: %s", command, text)
			}
		}
	}
}

func TestHashAndThreadsAreCapped(t *testing.T) {
	b := open(t, start(t, testConfig()))
	defer b.drop()
	b.ask(fmt.Sprint("setoption name Hash value ", maxHashMB+1), fmt.Sprint("is not a whole number from 1 to ", maxHashMB))
	b.ask(fmt.Sprint("setoption name Threads value ", maxThreads+1), "is not a whole number from 1 to ")
}

func TestMessagesAreCapped(t *testing.T) {
	b := open(t, start(t, testConfig()))
	defer b.drop()
	longest := "isready" + strings.Repeat(" ", maxMessageBytes-len("isready"))
	b.ask(longest, "readyok")
	if text, err := b.try(longest+" ", "readyok"); err == nil || errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("one byte more gave %q, %v", text, err)
	}
}

func TestConnectionsAreCapped(t *testing.T) {
	address := start(t, testConfig())
	var last tab
	for range maxConnections {
		last = open(t, address)
		defer last.drop()
		last.ask("uci", "uciok")
	}
	visit := func() error {
		b := open(t, address)
		defer b.drop()
		_, err := b.try("uci", "uciok")
		return err
	}
	if err := visit(); websocket.CloseStatus(err) != websocket.StatusTryAgainLater {
		t.Errorf("one connection too many gave %v", err)
	}
	last.drop()
	eventually(t, "a closed tab makes room", func() bool { return visit() == nil })
}

// memoryMB returns the Go heap in use and, where the system tells, all resident
// memory: the tables lie outside the heap.
func memoryMB() (heap, resident float64) {
	debug.FreeOSMemory()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	status, _ := os.ReadFile("/proc/self/status")
	_, rest, _ := strings.Cut(string(status), "VmRSS:")
	_, _ = fmt.Sscan(rest, &resident)
	return float64(stats.HeapAlloc) / (1 << 20), resident / 1024
}

func TestDroppedTabsLeaveNothingBehind(t *testing.T) {
	address := start(t, testConfig())
	searches := []string{"go infinite", "go depth 100", "setoption name Game value connect4\ngo solve", "go perft 20\ngo ponder"}
	dropMidSearch := func(count int) {
		for i := range count {
			// A slot is free only once the search that held it has noticed.
			eventually(t, "a slot is free", func() bool {
				b := open(t, address)
				defer b.drop()
				if _, err := b.try("setoption name Hash value 4\nisready", "readyok"); err != nil {
					return false
				}
				b.ask(searches[i%len(searches)]+"\nisready", "readyok")
				return true
			})
		}
	}
	idle := runtime.NumGoroutine()
	settle := func() { eventually(t, "the goroutines end", func() bool { return runtime.NumGoroutine() <= idle }) }
	dropMidSearch(2 * len(searches))
	settle()
	goroutines := runtime.NumGoroutine()
	heap, resident := memoryMB()
	dropMidSearch(200)
	settle()
	heapAfter, residentAfter := memoryMB()
	t.Logf("goroutines %d to %d, heap %.1f to %.1f MB, resident %.0f to %.0f MB", goroutines, runtime.NumGoroutine(), heap, heapAfter, resident, residentAfter)
	// Keeping the tables would cost 800 MB. The race detector keeps memory of its own.
	if heapAfter > heap+1 || residentAfter > 2*resident+32 {
		t.Error("memory was not given back")
	}
}

func TestTabDroppedBehindAFullQueue(t *testing.T) {
	config := testConfig()
	config.heartbeat = 200 * time.Millisecond
	address := start(t, config)
	idle := runtime.NumGoroutine()
	b := open(t, address)
	b.ask("go depth 100\nisready\n"+strings.Repeat("query result\n", 20_000), "readyok")
	b.drop()
	eventually(t, "the search ends", func() bool { return runtime.NumGoroutine() <= idle })
}
