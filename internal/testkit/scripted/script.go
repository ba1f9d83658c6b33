package scripted

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"time"
)

// lifetime ends an engine that a failed test left behind.
const lifetime = time.Minute

// script is how and when the engine misbehaves.
type script struct {
	fault, on, once, pids string
	after                 int
	child                 bool
}

func (s *script) addFlags(flags *flag.FlagSet) {
	flags.StringVar(&s.fault, "fault", "", "crash, hang, flood, endless-line, chatter, or a line to print in place of the answer")
	flags.StringVar(&s.on, "on", "go", "the command that sets the fault off")
	flags.IntVar(&s.after, "after", 0, "how many such commands go well first")
	flags.StringVar(&s.once, "once", "", "a file that the fault creates, and whose presence prevents it")
	flags.StringVar(&s.pids, "pids", "", "a file to append process ids to")
	flags.BoolVar(&s.child, "child", false, "start a child that holds the engine's output open")
}

func (s *script) begin() {
	if s.pids != "" {
		appendLine(s.pids, strconv.Itoa(os.Getpid()))
	}
	if s.child {
		program, args := Command("-fault", "hang", "-pids", s.pids)
		child := exec.Command(program, args...)
		child.Stdin, child.Stdout, child.Stderr = strings.NewReader("go\n"), os.Stdout, os.Stderr
		if err := child.Start(); err != nil {
			panic(err)
		}
	}
}

// strikes commits the fault if its time has come, and reports whether it did.
func (s *script) strikes(command string) bool {
	if s.fault == "" || command != s.on {
		return false
	}
	if s.after--; s.after >= 0 {
		return false
	}
	if s.once != "" && os.Mkdir(s.once, 0o700) != nil {
		return false
	}
	switch s.fault {
	case "crash":
		fmt.Fprintln(os.Stderr, "out of cheese")
		os.Exit(3)
	case "hang":
		repeat("", lifetime)
	case "flood":
		repeat(strings.Repeat("info string and another thing\n", 1000), 0)
	case "endless-line":
		repeat(strings.Repeat("x", 30_000), 0)
	case "chatter":
		repeat("info string still here\n", 5*time.Millisecond)
	}
	fmt.Println(s.fault)
	return true
}

func repeat(text string, pause time.Duration) {
	for began := time.Now(); time.Since(began) < lifetime; time.Sleep(pause) {
		fmt.Print(text)
	}
	os.Exit(1)
}
