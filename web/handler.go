// Package web is the browser page for playing, analysing and reviewing games and
// for solving puzzles. Each open page gets an engine of its own, which speaks the
// text protocol over a WebSocket.
//
// A [Handler] offers any catalog, at any path of your own server. [Serve] is a
// whole server.
package web

import (
	"context"
	"embed"
	"io/fs"
	"net/http"
	"net/url"
	"path"
	"runtime"
	"strings"
	"sync"
	"time"

	"github.com/boyi-engine/boyi/protocol"
	"github.com/boyi-engine/boyi/puzzles"
)

// Limits on what pages can ask of the machine.
const (
	maxConnections  = 16
	maxMessageBytes = 1 << 20
	maxHashMB       = 256
	maxThreads      = 8
)

//go:embed page
var embedded embed.FS

// contentPolicy keeps the page from loading anything from elsewhere, and other
// pages from framing it.
const contentPolicy = "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

// Config describes what a [Handler] offers, and to whom.
type Config struct {
	// Engine is what each page talks to. It needs Games or Puzzles. A page gets
	// at most 256 MB of table and 8 threads, or the engine's own limits if they
	// are lower. It can name no file, and set none of the program's Options.
	// With an EvalFile, offer only the game that the network is for.
	Engine protocol.Config
	// Hosts are the names, without a port, by which browsers reach the server.
	// Localhost and the server's own addresses need no entry. A request for any
	// other name is refused.
	Hosts []string
	// heartbeat, unless 0, replaces defaultHeartbeat.
	heartbeat time.Duration
}

// Handler serves the page at "/". To serve it under a prefix, wrap it in
// [http.StripPrefix]. It refuses requests that another site's page makes, but
// asks for no password: whoever can reach it can run up to 16 searches.
type Handler struct {
	config Config
	routes *http.ServeMux
	// slots holds one token for each open connection.
	slots chan struct{}
	// open ends when Close is called.
	open     context.Context
	shutDown func()
}

// NewHandler returns a Handler, or the error of [protocol.Config.Check].
func NewHandler(config Config) (*Handler, error) {
	config.Engine = confined(config.Engine)
	if err := config.Engine.Check(); err != nil {
		return nil, err
	}
	open, end := context.WithCancel(context.Background())
	h := &Handler{config: config, routes: http.NewServeMux(), slots: make(chan struct{}, maxConnections), open: open}
	h.shutDown = sync.OnceFunc(func() {
		end()
		for range maxConnections {
			h.slots <- struct{}{}
		}
	})
	page, _ := fs.Sub(embedded, "page") // The name is valid.
	h.routes.Handle("GET /", http.FileServerFS(page))
	h.routes.HandleFunc("GET /engine", h.connect)
	return h, nil
}

// confined takes from an engine what a page must not be able to ask for.
func confined(engine protocol.Config) protocol.Config {
	engine.MaxHashMB = capped(engine.MaxHashMB, maxHashMB)
	engine.MaxThreads = capped(engine.MaxThreads, min(runtime.GOMAXPROCS(0), runtime.NumCPU(), maxThreads))
	// A program's options hold for the whole process, and may name files.
	engine.BookFiles, engine.Options = false, nil
	engine.PuzzleEnv = puzzles.Env{CacheDir: engine.PuzzleEnv.CacheDir}
	return engine
}

// capped returns the lower of two limits, of which the first may be unset.
func capped(own, most int) int {
	if own > 0 {
		return min(own, most)
	}
	return most
}

// ServeHTTP answers a request for the page, one of its files, or its WebSocket.
func (h *Handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if err := h.admit(r); err != nil {
		h.config.Engine.Log.Warn().Err(err).Msg("refused a request")
		http.Error(w, err.Error(), http.StatusForbidden)
		return
	}
	w.Header().Set("Content-Security-Policy", contentPolicy)
	w.Header().Set("X-Content-Type-Options", "nosniff")
	w.Header().Set("Cache-Control", "no-cache")
	// The page names its files relative to itself, so its address must end in a slash.
	if asked, err := url.ParseRequestURI(r.RequestURI); r.URL.Path == "" && err == nil && !strings.HasSuffix(asked.Path, "/") {
		w.Header().Set("Location", "./"+path.Base(asked.EscapedPath())+"/")
		w.WriteHeader(http.StatusTemporaryRedirect)
		return
	}
	// A prefix that ends in a slash takes the path's first slash with it.
	if !strings.HasPrefix(r.URL.Path, "/") {
		r = r.Clone(r.Context())
		r.URL.Path, r.URL.RawPath = "/"+r.URL.Path, ""
	}
	h.routes.ServeHTTP(w, r)
}

// Close disconnects every page, and returns once their searches have stopped and
// their memory is freed. No page can connect afterwards. [http.Server.Shutdown]
// does not do this, since a server forgets a connection that becomes a WebSocket.
func (h *Handler) Close() { h.shutDown() }
