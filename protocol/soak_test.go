package protocol_test

import (
	"context"
	"flag"
	"io"
	"math/rand/v2"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/boyi-engine/boyi/internal/builtin"
	"github.com/boyi-engine/boyi/protocol"
)

var (
	soakCommands = flag.Int("commands", 2000, "how many commands TestRandomCommands sends")
	soakSeed     = flag.Uint64("seed", 1, "the seed of its first session")
)

// TestRandomCommands pipes bursts of valid and broken commands into the loop,
// and holds the answers to the twelve rules. Of the rule on time it checks only
// that a timed search ends by itself.
func TestRandomCommands(t *testing.T) {
	sent, searches := 0, 0
	for seed := *soakSeed; sent < *soakCommands && !t.Failed(); seed++ {
		c := newRandomClient(t, seed)
		for range c.random.IntN(60) {
			c.burst(func() { c.send("mark"); c.await(markLine, 1) })
		}
		c.burst(c.leave)
		sent, searches = sent+len(c.commands), searches+c.searches
	}
	t.Logf("%d commands, of which %d were searches", sent, searches)
}

// markLine ends the answers to a burst.
const markLine = "info string mark null"

// randomClient sends commands, and keeps its own account of what they mean.
type randomClient struct {
	t        *testing.T
	seed     uint64
	random   *rand.Rand
	config   protocol.Config
	in       io.WriteCloser
	heard    *recorder
	ended    chan error
	commands []string
	searches int

	model
	owed debts
	// game and variant are the options' values.
	game, variant string
	// text is the last position that was accepted.
	text string
	// open is the unbounded search, if there is one.
	open *owedSearch
}

func newRandomClient(t *testing.T, seed uint64) *randomClient {
	config := testConfig()
	config.MaxThreads = 3
	config.Puzzles = builtin.Puzzles()
	config.Commands = map[string]protocol.Command{"mark": func(context.Context, string) (any, error) { return nil, nil }}
	commands, in := io.Pipe()
	c := &randomClient{
		t: t, seed: seed, random: rand.New(rand.NewPCG(seed, 0)), config: config, in: in,
		heard: newRecorder(), ended: make(chan error, 1), game: "chess", variant: "chess",
	}
	c.choose("chess")
	go func() {
		c.ended <- protocol.Serve(t.Context(), commands, c.heard, config)
		commands.Close()
	}()
	return c
}

func (c *randomClient) pick(words ...string) string { return words[c.random.IntN(len(words))] }
func (c *randomClient) chance(percent int) bool     { return c.random.IntN(100) < percent }

// send writes a command as untidily as clients may, and at a random moment.
func (c *randomClient) send(command string) {
	if c.chance(10) {
		command = c.pick(" ", "\t", "\n", "\ufeff", "") + strings.ReplaceAll(command, " ", c.pick("\t", "  "))
	}
	switch c.random.IntN(8) {
	case 0:
		runtime.Gosched()
	case 1:
		time.Sleep(time.Duration(c.random.IntN(1000)) * time.Microsecond)
	}
	c.commands = append(c.commands, command)
	c.heard.sent.Store(int64(len(c.commands)))
	if _, err := io.WriteString(c.in, command+c.pick("\n", "\n", "\r\n", " \n")); err != nil {
		c.fail(err)
	}
}

// burst sends some commands without waiting for their answers, and checks those after end.
func (c *randomClient) burst(end func()) {
	c.owed = debts{}
	actions := []func(){
		c.search, c.search, c.search, c.search, c.position, c.position, c.position,
		c.option, c.changeGame, c.interrupt, c.interrupt, c.ask, c.other, c.garbage,
	}
	for range 1 + c.random.IntN(12) {
		actions[c.random.IntN(len(actions))]()
	}
	if c.owed.endless {
		c.stop()
	}
	c.endOpen()
	end()
	if err := c.owed.settle(c.heard.take()); err != nil {
		c.fail(err)
	}
}

func (c *randomClient) leave() {
	if c.owed.dropped = c.chance(50); c.owed.dropped {
		c.cut()
		c.send("quit")
	} else {
		c.heard.sent.Add(1)
		c.in.Close()
	}
	select {
	case err := <-c.ended:
		if err != nil {
			c.fail(err)
		}
	case <-time.After(patience):
		c.fail("the loop does not end")
	}
}

func (c *randomClient) await(line string, count int) {
	if !c.heard.await(line, count) {
		c.fail("still no " + line)
	}
}

func (c *randomClient) fail(cause any) {
	c.t.Fatalf("-seed %d: %v\nthe last commands: %q\nthe answers:\n%.6000s",
		c.seed, cause, c.commands[max(len(c.commands)-30, 0):], c.heard)
}

// endOpen notes that the next command ends the unbounded search.
func (c *randomClient) endOpen() {
	if c.open != nil {
		c.open.end(len(c.commands))
		c.open = nil
	}
}

// cut notes that the next command ends every search.
func (c *randomClient) cut() {
	for _, s := range c.owed.searches {
		s.end(len(c.commands))
	}
	c.open, c.owed.endless = nil, false
}

func (c *randomClient) stop() {
	c.cut()
	c.send("stop")
}
