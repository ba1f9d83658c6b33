// Package layers_test keeps the module's imports pointing one way.
package layers_test

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/boyi-engine/boyi/"

type layer string

const (
	contract       layer = "a contract"
	search         layer = "a search"
	game           layer = "a game"
	puzzleContract layer = "the puzzles' contract"
	puzzle         layer = "a puzzle"
	service        layer = "a service"
	program        layer = "a program"
	library        layer = "a third-party library"
	// An internal package answers to the rules of whoever imports it.
	internal layer = "internal"
)

// mayReach lists what each layer may import, directly or not. Services are
// handed their games, so that anyone's game gets them.
var mayReach = map[layer][]layer{
	contract:       {contract},
	search:         {contract, search},
	game:           {contract},
	puzzleContract: {contract, search},
	puzzle:         {contract, search, puzzleContract},
	service:        {contract, search, puzzleContract, service, library},
}

// graphReader alone may bring libraries to a puzzle. The graph puzzles must read
// JSON, Python and YAML wherever they are embedded, and a parser of our own would be worse.
const graphReader = "internal/format/jsonread"

func layerOf(pkg string) layer {
	top, _, _ := strings.Cut(pkg, "/")
	switch {
	case strings.Contains(top, "."):
		return library
	case slices.Contains(strings.Split(pkg, "/"), "internal"):
		return internal
	// Polyglot's keys come from a library, so only a program may bring them to chess.
	case top == "cmd", top == "examples", pkg == "games/chess/polyglot":
		return program
	case slices.Contains([]string{"games", "games/bookfile", "eval", "eval/nnue"}, pkg):
		return contract
	case slices.Contains([]string{"alphabeta", "mcts", "minimax", "statespace", "andor"}, pkg):
		return search
	case pkg == "puzzles":
		return puzzleContract
	case top == "games" && pkg != "games/gametest":
		return game
	case top == "puzzles" && pkg != "puzzles/report":
		return puzzle
	}
	return service
}

// readImports returns what each package imports under any build tags, leaving
// out tests, the standard library and golang.org/x.
func readImports(t *testing.T) map[string][]string {
	t.Chdir("../../..")
	imports := map[string][]string{}
	err := fs.WalkDir(os.DirFS("."), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && name != "." && (entry.Name()[0] == '.' || entry.Name() == "node_modules"):
			return fs.SkipDir
		case path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go"):
			return nil
		}
		file, err := parser.ParseFile(token.NewFileSet(), filepath.FromSlash(name), nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		for _, spec := range file.Imports {
			target := strings.Trim(spec.Path.Value, `"`)
			if target == "C" {
				t.Errorf("%s uses cgo", name)
			}
			if layerOf(target) == library && !strings.HasPrefix(target, "golang.org/x/") {
				imports[path.Dir(name)] = append(imports[path.Dir(name)], strings.TrimPrefix(target, module))
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return imports
}

// faults returns each chain of imports that ends where its start may not reach.
func faults(imports map[string][]string) (chains []string) {
	for start := range imports {
		allowed, ruled := mayReach[layerOf(start)]
		seen := map[string]bool{}
		var follow func(pkg, chain string)
		follow = func(pkg, chain string) {
			for _, next := range imports[pkg] {
				if seen[next] || pkg == graphReader && layerOf(start) == puzzle && layerOf(next) == library {
					continue
				}
				seen[next] = true
				if reached := layerOf(next); reached == internal || layerOf(start) == game && strings.HasPrefix(next, start+"/") || slices.Contains(allowed, reached) {
					follow(next, chain+" → "+next)
				} else {
					chains = append(chains, chain+" → "+next+": "+string(layerOf(start))+" may not import "+string(reached))
				}
			}
		}
		if ruled {
			follow(start, start)
		}
	}
	return chains
}

func TestImportsPointOneWay(t *testing.T) {
	imports := readImports(t)
	for _, fault := range faults(imports) {
		t.Error(fault)
	}
	if !slices.Contains(imports["alphabeta"], "games") {
		t.Errorf("the imports were not read: alphabeta has %q", imports["alphabeta"])
	}
}

func TestWrongImportsAreFound(t *testing.T) {
	for _, imports := range []map[string][]string{
		{"alphabeta": {"games/chess"}},
		{"games/chess": {"alphabeta"}},
		{"statespace": {graphReader}, graphReader: {"go.yaml.in/yaml/v3"}},
		{"match": {"internal/format/pgn"}, "internal/format/pgn": {"games/chess"}},
		{"puzzles/maze": {"internal/measure/progress"}, "internal/measure/progress": {"github.com/schollz/progressbar/v3"}},
	} {
		if got := faults(imports); len(got) != 1 {
			t.Errorf("%v: got the faults %q, want one", imports, got)
		}
	}
}
