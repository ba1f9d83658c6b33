package cli

import (
	"context"
	"errors"
	"io"
	"testing"
)

func TestSolveStopsWaitingForInputWhenInterrupted(t *testing.T) {
	silent, writer := io.Pipe()
	defer writer.Close()
	ctx, interrupt := context.WithCancel(t.Context())
	interrupt()
	cmd := (&app{config: boyi()}).command()
	cmd.SetArgs([]string{"solve", "sliding", "--file", "-"})
	cmd.SetIn(silent)
	if err := cmd.ExecuteContext(ctx); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
