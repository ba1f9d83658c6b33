package puzzletest

import (
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"
	"time"
)

// Peer is another program's times on a suite.
type Peer struct {
	// Search is the time that it reports, and Total the time that it ran.
	Search, Total time.Duration
}

// RunPeer runs the command in an environment variable with more arguments, off
// the benchmark's clock. The last word that it prints must be the seconds that
// it searched. RunPeer returns false if the variable is unset.
func RunPeer(b *testing.B, variable string, args ...string) (Peer, bool) {
	b.Helper()
	command := strings.Fields(os.Getenv(variable))
	if len(command) == 0 {
		return Peer{}, false
	}
	b.StopTimer()
	defer b.StartTimer()
	began := time.Now()
	output, err := exec.CommandContext(b.Context(), command[0], append(command[1:], args...)...).Output()
	total, words := time.Since(began), strings.Fields(string(output))
	if err != nil || len(words) == 0 {
		b.Fatalf("%s printed %.80q: %v", variable, output, err)
	}
	seconds, err := strconv.ParseFloat(words[len(words)-1], 64)
	if err != nil {
		b.Fatalf("%s: %v", variable, err)
	}
	return Peer{time.Duration(seconds * float64(time.Second)), total}, true
}
