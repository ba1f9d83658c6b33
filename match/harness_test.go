package match_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/internal/testkit/scripted"
	"github.com/boyi-engine/boyi/match"
)

func TestMain(m *testing.M) {
	// The race detector otherwise sleeps for a second as each engine exits.
	os.Setenv("GORACE", "atexit_sleep_ms=0")
	scripted.Main()
	runVictim()
	m.Run()
}

func player(spec games.Spec, name string, flags ...string) match.Player {
	program, args := scripted.Command(append([]string{"-game", spec.Name}, flags...)...)
	// A build label spares each test a checksum of the test binary.
	return match.Player{Name: name, Command: program, Args: args, Build: "test"}
}

func newConfig(spec games.Spec, count int, players ...match.Player) match.Config {
	return match.Config{Spec: spec, Settings: match.Settings{
		Players: players, Games: count, Limits: match.Limits{Nodes: 1}, Timeout: 30 * time.Second,
	}}
}

func journaled(tb testing.TB, config match.Config) match.Config {
	config.Journal = filepath.Join(tb.TempDir(), "journal")
	return config
}

func mustRun(tb testing.TB, config match.Config) *match.Results {
	tb.Helper()
	results, err := match.Run(tb.Context(), config)
	if err != nil {
		tb.Fatal(err)
	}
	return results
}

func recordsOf(tb testing.TB, results *match.Results) (records []*match.Record) {
	tb.Helper()
	for record, err := range results.Records() {
		if err != nil {
			tb.Fatal(err)
		}
		records = append(records, record)
	}
	return records
}

func outcomesOf(tb testing.TB, results *match.Results) (outcomes []match.Outcome) {
	tb.Helper()
	for _, record := range recordsOf(tb, results) {
		outcomes = append(outcomes, record.Outcome)
	}
	return outcomes
}

func writeFile(tb testing.TB, dir, name, text string) string {
	tb.Helper()
	path := filepath.Join(dir, name)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		tb.Fatal(err)
	}
	return path
}

func readFile(tb testing.TB, path string) string {
	tb.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		tb.Fatal(err)
	}
	return string(data)
}

func wantError(tb testing.TB, err error, cause string) {
	tb.Helper()
	if err == nil || !strings.Contains(err.Error(), cause) {
		tb.Errorf("got the error %v, want one with %q", err, cause)
	}
}
