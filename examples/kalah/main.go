// Command kalah is a UCI and UGI engine for Kalah, a game with extra turns.
// It plays six pits of four seeds, and "kalah:N" starts with N seeds in a pit.
package main

import (
	"fmt"
	"strconv"

	"github.com/boyi-engine/boyi/cli"
	"github.com/boyi-engine/boyi/games"
)

// maxSeeds keeps all the seeds of a game within a byte.
const maxSeeds = 20

func spec(name string, seeds uint8) games.Spec {
	return games.Spec{
		Name:     name,
		About:    "Kalah: sow seeds, and store more than the opponent",
		Start:    func() games.Game { return newKalah(seeds) },
		Variants: "SEEDS",
		Variant: func(text string) (games.Spec, error) {
			n, err := strconv.Atoi(text)
			if err != nil || n < 1 || n > maxSeeds {
				return games.Spec{}, fmt.Errorf("%.20q seeds: a pit starts with 1 to %d", text, maxSeeds)
			}
			return spec(fmt.Sprint("kalah:", n), uint8(n)), nil
		},
	}
}

var catalog = games.Catalog{spec("kalah", 4)}

func main() { cli.Main(cli.Config{Name: "Kalah", Games: catalog}) }
