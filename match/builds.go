package match

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"io"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/boyi-engine/boyi/protocol/client"
)

// Checksum identifies what p runs: its program, and the scripts, networks and
// other files that its arguments and options name. It is p.Build, if that is
// set. Self is the program that the command "self" stands for.
func (p Player) Checksum(self string) (string, error) {
	sum, err := p.programSum(self, map[string]string{})
	files := p.fileSums(p.namedFiles())
	for _, name := range slices.Sorted(maps.Keys(files)) {
		sum += " " + files[name]
	}
	return sum, err
}

// programSum keeps what it finds in known, by path.
func (p Player) programSum(self string, known map[string]string) (sum string, err error) {
	var path string
	switch {
	case p.Build != "":
		return p.Build, nil
	case p.New != nil:
		path, err = os.Executable()
	default:
		path, err = client.Locate(p.program(self))
	}
	if err == nil && known[path] == "" {
		known[path] = checksum(path)
	}
	return known[path], err
}

// logWord marks a flag, an option or a file as one that an engine writes.
var logWord = regexp.MustCompile(`(^|[^A-Za-z])(?i:log)|[a-z]Log`)

// namedFiles returns the arguments and option values that name a file to read.
func (p Player) namedFiles() (names []string) {
	add := func(label, name string) {
		if info, err := os.Stat(p.path(name)); err == nil && info.Mode().IsRegular() && !logWord.MatchString(label+" "+filepath.Ext(name)) {
			names = append(names, name)
		}
	}
	flag := ""
	for _, arg := range p.Args {
		add(flag, arg)
		flag = ""
		if before, value, ok := strings.Cut(arg, "="); ok {
			add(before, value)
		} else if strings.HasPrefix(arg, "-") {
			flag = arg
		}
	}
	for _, setting := range p.Options {
		add(setting.Name, setting.Value)
	}
	return names
}

// path returns a file as p's program finds it.
func (p Player) path(name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(p.Dir, name)
}

func (p Player) fileSums(names []string) map[string]string {
	sums := map[string]string{}
	for _, name := range names {
		if p.Build == "" {
			sums[name] = checksum(p.path(name))
		}
	}
	return sums
}

// filesByPlayer holds checksums by the names that each player gives its files.
type filesByPlayer map[string]map[string]string

func namedFileSums(players []Player) filesByPlayer {
	files := filesByPlayer{}
	for _, p := range players {
		files[p.Name] = p.fileSums(p.namedFiles())
	}
	return files
}

// watchedFiles returns the checksums for a journal's header. A new player is
// held to the files that were the same before it started, since any other is one
// that it writes. One that the journal knows is held to those that it lists.
func watchedFiles(players []Player, beforeStart filesByPlayer, begun header) filesByPlayer {
	files := filesByPlayer{}
	for i, p := range players {
		var sums map[string]string
		switch recorded := begun.Files[p.Name]; {
		case i >= len(begun.Players):
			sums = p.fileSums(p.namedFiles())
			maps.DeleteFunc(sums, func(name, sum string) bool { return beforeStart[p.Name][name] != sum })
		case p.Build != "":
			sums = recorded
		default:
			sums = p.fileSums(slices.Collect(maps.Keys(recorded)))
		}
		if len(sums) > 0 {
			files[p.Name] = sums
		}
	}
	return files
}

// checksum allows for programs that may be run but not read.
func checksum(path string) string {
	hash := crc32.NewIEEE()
	file, err := os.Open(path)
	if err == nil {
		_, err = io.Copy(hash, file)
		file.Close()
	}
	if err != nil {
		return "unreadable"
	}
	return fmt.Sprintf("%08x", hash.Sum32())
}

// program returns p's command, with "self" resolved.
func (p Player) program(self string) string {
	if p.Command == SelfCommand {
		return cmp.Or(self, p.Command)
	}
	return p.Command
}
