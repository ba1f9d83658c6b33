// Package web serves the browser page, and gives each open page an engine of
// its own that speaks the text protocol over a WebSocket.
package web

import (
	"context"
	"embed"
	"errors"
	"io/fs"
	"net"
	"net/http"
	"runtime"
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

// Config describes a server.
type Config struct {
	// Engine is what each page talks to. Its limits are replaced by this
	// package's, and it may use stored tables but be given no file name.
	Engine protocol.Config
	// Host is a name, besides localhost and the server's own address, by which
	// browsers may reach it.
	Host string
	// heartbeat, unless 0, replaces defaultHeartbeat.
	heartbeat time.Duration
}

type server struct {
	Config
	// slots holds one token for each open connection.
	slots chan struct{}
}

// Serve answers on listener until ctx ends, and returns once every search has
// stopped. It closes listener.
func Serve(ctx context.Context, listener net.Listener, config Config) error {
	config.Engine.MaxHashMB, config.Engine.MaxThreads = maxHashMB, min(runtime.NumCPU(), maxThreads)
	config.Engine.BookFiles = false
	config.Engine.PuzzleEnv = puzzles.Env{CacheDir: config.Engine.PuzzleEnv.CacheDir}
	s := &server{Config: config, slots: make(chan struct{}, maxConnections)}

	ctx, cancel := context.WithCancel(ctx)
	httpServer := &http.Server{
		Handler:           s.handler(),
		BaseContext:       func(net.Listener) context.Context { return ctx },
		ReadHeaderTimeout: 10 * time.Second,
		IdleTimeout:       time.Minute,
		MaxHeaderBytes:    1 << 16,
	}
	var closing sync.WaitGroup
	closing.Go(func() {
		<-ctx.Done()
		httpServer.Close()
		// The HTTP server forgets a connection once it becomes a WebSocket.
		for range maxConnections {
			s.slots <- struct{}{}
		}
	})
	err := httpServer.Serve(listener)
	cancel()
	closing.Wait()
	if errors.Is(err, http.ErrServerClosed) {
		return nil
	}
	return err
}

func (s *server) handler() http.Handler {
	page, _ := fs.Sub(embedded, "page") // The name is valid.
	mux := http.NewServeMux()
	mux.Handle("GET /", http.FileServerFS(page))
	mux.HandleFunc("GET /engine", s.connect)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if err := s.admit(r); err != nil {
			s.Engine.Log.Warn().Err(err).Msg("refused a request")
			http.Error(w, err.Error(), http.StatusForbidden)
			return
		}
		w.Header().Set("Content-Security-Policy", contentPolicy)
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Cache-Control", "no-cache")
		mux.ServeHTTP(w, r)
	})
}
