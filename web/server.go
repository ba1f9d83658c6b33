package web

import (
	"context"
	"errors"
	"net"
	"net/http"
	"time"
)

// Serve offers a [Handler] on listener until ctx ends, and returns once every
// search has stopped. It closes listener.
func Serve(ctx context.Context, listener net.Listener, config Config) error {
	handler, err := NewHandler(config)
	if err != nil {
		return errors.Join(err, listener.Close())
	}
	defer handler.Close()
	server := &http.Server{Handler: handler, ReadHeaderTimeout: 10 * time.Second, IdleTimeout: time.Minute, MaxHeaderBytes: 1 << 16}
	defer server.Close()
	defer context.AfterFunc(ctx, func() { server.Close() })()
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}
