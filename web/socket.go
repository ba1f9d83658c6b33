package web

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"net/http"
	"sync"
	"time"

	"github.com/coder/websocket"

	"github.com/boyi-engine/boyi/protocol"
)

// defaultHeartbeat is how often a page must show that it is still there.
const defaultHeartbeat = 20 * time.Second

// connect runs one engine for as long as the WebSocket is open. A message, in
// either direction, is one or more whole lines.
func (h *Handler) connect(w http.ResponseWriter, r *http.Request) {
	if h.open.Err() != nil {
		http.Error(w, "the engine has been shut down", http.StatusServiceUnavailable)
		return
	}
	conn, err := websocket.Accept(w, r, nil)
	if err != nil {
		return // Accept has answered.
	}
	defer conn.CloseNow() //nolint:errcheck // Nobody is left to tell.
	select {
	case h.slots <- struct{}{}:
		defer func() { <-h.slots }()
	default:
		// A page can read the reason for a close, but not for an HTTP error.
		_ = conn.Close(websocket.StatusTryAgainLater, fmt.Sprintf("%d pages are open already: close one", maxConnections))
		return
	}
	conn.SetReadLimit(maxMessageBytes)

	// Ending the context, unlike ending the input, stops bounded searches too.
	ctx, hangUp := context.WithCancel(r.Context())
	defer context.AfterFunc(h.open, hangUp)()
	commands, relay := io.Pipe()
	var helpers sync.WaitGroup
	helpers.Go(func() {
		defer hangUp()
		relayMessages(ctx, conn, relay)
	})
	helpers.Go(func() {
		defer hangUp()
		watch(ctx, conn, cmp.Or(h.config.heartbeat, defaultHeartbeat))
	})
	config, page := h.config.Engine, messageWriter{ctx, conn}
	config.Commands = pageCommands(config, page)
	if err = protocol.Serve(ctx, commands, page, config); err == nil {
		_ = conn.Close(websocket.StatusNormalClosure, "quit")
	}
	h.config.Engine.Log.Debug().AnErr("cause", err).Msg("a page left")
	hangUp()
	commands.Close()
	helpers.Wait()
}

func relayMessages(ctx context.Context, conn *websocket.Conn, to io.Writer) {
	for {
		_, message, err := conn.Read(ctx)
		if err == nil {
			_, err = to.Write(append(message, '\n'))
		}
		if err != nil {
			return
		}
	}
}

// watch returns when the page stops answering pings. That is the only sign of a
// lost network, and of a tab closed while its commands fill the engine's queue.
func watch(ctx context.Context, conn *websocket.Conn, period time.Duration) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(period):
		}
		pingCtx, cancel := context.WithTimeout(ctx, period)
		err := conn.Ping(pingCtx)
		cancel()
		if err != nil {
			return
		}
	}
}

// messageWriter sends each Write as a text message.
type messageWriter struct {
	ctx  context.Context
	conn *websocket.Conn
}

func (w messageWriter) Write(lines []byte) (int, error) {
	if err := w.conn.Write(w.ctx, websocket.MessageText, lines); err != nil {
		return 0, err
	}
	return len(lines), nil
}
