package cli

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/boyi-engine/boyi/internal/builtin"
	"github.com/boyi-engine/boyi/internal/testkit/suites"
	"github.com/boyi-engine/boyi/internal/testkit/workloads"
	"github.com/boyi-engine/boyi/protocol"
	"github.com/boyi-engine/boyi/puzzles"
)

func TestProtocolSolvesEveryPuzzle(t *testing.T) {
	for _, spec := range builtin.Puzzles() {
		t.Run(spec.Name, func(t *testing.T) {
			ask := func(commands string) string {
				var out bytes.Buffer
				config := (&app{config: boyi()}).protocolConfig()
				if err := protocol.Serve(t.Context(), strings.NewReader("setoption name Game value "+spec.Name+"\n"+commands), &out, config); err != nil {
					t.Fatal(err)
				}
				return out.String()
			}
			out := ask("go")
			_, rest, _ := strings.Cut(out, " pv ")
			pv, bestmove, _ := strings.Cut(rest, "\n")
			if !strings.Contains(out, "info string solved cost ") || pv == "" || bestmove != "bestmove "+strings.Fields(pv)[0]+"\n" {
				t.Fatalf("got:\n%s", out)
			}
			instance, err := spec.Setup("", puzzles.Env{})
			if _, playable := instance.(puzzles.Playable); err == nil && !playable {
				return
			}
			if out := ask("position fen " + instance.Text() + " moves " + pv + "\nquery result"); out != "response p1win\n" {
				t.Errorf("after %s: %s", pv, out)
			}
		})
	}
}

// engineBinary returns the program that BOYI_ENGINE names, or else builds one:
// the test binary starts more slowly.
func engineBinary(b *testing.B) string {
	if path := os.Getenv("BOYI_ENGINE"); path != "" {
		return path
	}
	path := filepath.Join(b.TempDir(), "engine.exe")
	if out, err := exec.Command("go", "build", "-o", path, "../cmd/engine").CombinedOutput(); err != nil {
		b.Fatalf("%v: %s", err, out)
	}
	return path
}

// process is a running engine, seen through pipes as a GUI sees it.
type process struct {
	b   *testing.B
	cmd *exec.Cmd
	in  io.WriteCloser
	out *bufio.Reader
}

func launch(b *testing.B, path string) *process {
	cmd := exec.CommandContext(b.Context(), path)
	in, _ := cmd.StdinPipe()
	out, _ := cmd.StdoutPipe()
	if err := cmd.Start(); err != nil {
		b.Fatal(err)
	}
	return &process{b, cmd, in, bufio.NewReader(out)}
}

// ask sends commands, and reads through the line that begins with answer.
func (p *process) ask(commands, answer string) {
	fmt.Fprintln(p.in, commands)
	for {
		line, err := p.out.ReadString('\n')
		if strings.HasPrefix(line, answer) {
			return
		}
		if err != nil || strings.HasPrefix(line, "bestmove") || strings.HasPrefix(line, "info string error") || strings.HasPrefix(line, "info string unsolvable") {
			p.b.Fatalf("waiting for %s: %q, %v", answer, line, err)
		}
	}
}

// choose selects a game and sets an option. With the book there would be no search to time.
func (p *process) choose(game, option string, value int) {
	p.ask(fmt.Sprintf("setoption name Game value %s\nsetoption name OwnBook value false\nsetoption name %s value %d\nisready", game, option, value), "readyok")
}

func (p *process) quit() {
	p.in.Close()
	if err := p.cmd.Wait(); err != nil {
		p.b.Fatal(err)
	}
}

// reportDelays gives the median and the worst of what sample measures, and
// fails if the median misses the target.
func reportDelays(b *testing.B, target time.Duration, sample func() time.Duration) {
	var delays []time.Duration
	for b.Loop() {
		delays = append(delays, sample())
	}
	slices.Sort(delays)
	median := delays[len(delays)/2]
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(median.Seconds()*1000, "median-ms")
	b.ReportMetric(slices.Max(delays).Seconds()*1000, "worst-ms")
	if median > target {
		b.Errorf("the median is %v, and the target %v", median, target)
	}
}

// reportLaunch is reportDelays from the start of a process to its answer to commands.
func reportLaunch(b *testing.B, path, commands, answer string, target time.Duration) {
	reportDelays(b, target, func() time.Duration {
		start := time.Now()
		p := launch(b, path)
		defer p.quit()
		p.ask(commands, answer)
		return time.Since(start)
	})
}

func BenchmarkLoopLaunch(b *testing.B) {
	path := engineBinary(b)
	for _, c := range []struct {
		commands, answer string
		target           time.Duration
	}{{"uci", "uciok", 10 * time.Millisecond}, {"uci\nisready", "readyok", 30 * time.Millisecond}} {
		b.Run(c.answer, func(b *testing.B) { reportLaunch(b, path, c.commands, c.answer, c.target) })
	}
}

const hard24Puzzle = "24,23,22,21,20/19,18,17,16,15/14,13,12,11,10/9,8,7,6,5/4,3,2,1,0"

func BenchmarkLoopStop(b *testing.B) {
	path := engineBinary(b)
	for _, c := range []struct {
		game, position, command string
		threads                 int
		target                  time.Duration
	}{
		{"chess", "startpos", "go infinite", 1, 5 * time.Millisecond},
		{"chess", "startpos", "go infinite", 2, 5 * time.Millisecond},
		{"connect4", "startpos", "go solve", 1, 5 * time.Millisecond},
		{"gomoku", "startpos moves h8", "go infinite", 1, 5 * time.Millisecond},
		{"grundy", "fen 1000000", "go infinite", 1, 5 * time.Millisecond},
		{"sliding", "fen " + hard24Puzzle, "go", 1, 20 * time.Millisecond},
	} {
		b.Run(fmt.Sprintf("%s/threads=%d", c.game, c.threads), func(b *testing.B) {
			if c.threads > runtime.NumCPU() {
				b.Skip("too few cores")
			}
			p := launch(b, path)
			defer p.quit()
			p.choose(c.game, "Threads", c.threads)
			reportDelays(b, c.target, func() time.Duration {
				p.ask("ucinewgame\nposition "+c.position+"\n"+c.command+"\nisready", "readyok")
				time.Sleep(50 * time.Millisecond)
				start := time.Now()
				p.ask("stop", "bestmove")
				return time.Since(start)
			})
		})
	}
}

// BenchmarkLoopRoundTrip is the cost of a move to a tournament runner, late in
// a long game and with next to no search.
func BenchmarkLoopRoundTrip(b *testing.B) {
	p := launch(b, engineBinary(b))
	defer p.quit()
	game := "position startpos moves" + strings.Repeat(" g1f3 g8f6 f3g1 f6g8", 50)
	p.ask("isready", "readyok")
	for i := 0; b.Loop(); i++ {
		p.ask(game+[]string{"", " e2e4", " e2e4 e7e5", " e2e4 e7e5 d2d4"}[i%4]+"\ngo depth 1", "bestmove")
	}
}

// BenchmarkLoopAids times a new process from an option that names a file, or from
// Gomocup's first command, to its first move.
func BenchmarkLoopAids(b *testing.B) {
	path := engineBinary(b)
	option := func(name, file, position string) string {
		return fmt.Sprintf("setoption name %s value %s\nposition %s\ngo depth 1", name, file, position)
	}
	for _, c := range []struct{ name, commands, answer string }{
		{"none", "go depth 1", "bestmove"},
		{"network", option("EvalFile", "../games/chess/chess.nnue", "startpos"), "bestmove"},
		{"syzygy", option("SyzygyPath", suites.Path(b, "chess/syzygy"), "fen 8/8/8/5k2/8/4B3/8/1K4N1 w - -"), "bestmove"},
		{"polyglot", option("BookFile", suites.Path(b, "chess/polyglot/performance.bin"), "startpos"), "bestmove"},
		{"gomocup", "START 15\nINFO timeout_turn 0\nBOARD\n3,3,1\n4,3,1\n5,3,1\n6,3,1\n2,3,2\n9,9,2\n9,11,2\n11,9,2\nDONE", "7,3"},
	} {
		b.Run(c.name, func(b *testing.B) { reportLaunch(b, path, c.commands, c.answer, time.Second) })
	}
}

// BenchmarkLoopEach times each game and puzzle from "position" to "bestmove": a
// game with no time to think, and a puzzle until it is solved.
func BenchmarkLoopEach(b *testing.B) {
	path := engineBinary(b)
	for command, all := range map[string][]workloads.Workload{"go depth 1": workloads.Games(), "go": workloads.Puzzles()} {
		for _, w := range all {
			b.Run(w.Name+"/"+w.Size, func(b *testing.B) {
				p := launch(b, path)
				defer p.quit()
				p.choose(w.Name, "Threads", 1)
				reportDelays(b, time.Second, func() time.Duration {
					p.ask("ucinewgame\nisready", "readyok")
					start := time.Now()
					p.ask("position "+w.Position()+"\n"+command, "bestmove")
					return time.Since(start)
				})
			})
		}
	}
}

func BenchmarkLoopMemory(b *testing.B) {
	const hashMB, targetMB = 64, 30
	path := engineBinary(b)
	for _, game := range []string{"chess", "connect4", "gomoku"} {
		b.Run(game, func(b *testing.B) {
			p := launch(b, path)
			defer p.quit()
			p.choose(game, "Hash", hashMB)
			for b.Loop() {
				p.ask("go movetime 100", "bestmove")
			}
			status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", p.cmd.Process.Pid))
			if err != nil {
				b.Skip("peak memory is read from /proc:", err)
			}
			_, peak, _ := strings.Cut(string(status), "VmHWM:")
			var peakKB float64
			if _, err := fmt.Sscan(peak, &peakKB); err != nil {
				b.Fatal(err)
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(peakKB/1024-hashMB, "MB-over-Hash")
			if peakKB/1024 > hashMB+targetMB {
				b.Errorf("the peak is %.0f kB, and the target %d MB", peakKB, hashMB+targetMB)
			}
		})
	}
}
