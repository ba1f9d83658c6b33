// Package nim plays the heap games: Nim, misère Nim and Grundy's game.
//
// Their theory is complete, so every position comes with its proved result:
// by nim-sum in Nim, where the distance is known too, and by Sprague–Grundy
// values in Grundy's game. A position is its heaps, "3,4,5", and optionally the
// side to move, "p1" or "p2".
package nim

import (
	"fmt"
	"strings"

	"github.com/boyi-engine/boyi/games"
)

// The limits of a position. It has at most one move for each coin.
const (
	// MaxHeap is the largest heap.
	MaxHeap = 1_000_000
	// MaxCoins is the most coins in all heaps together.
	MaxCoins = 2_000_000
)

// Spec returns Nim, which starts from 3,4,5: take coins from one heap, and who
// takes the last wins. The move "5-3" takes 3 from a heap of 5. In the variant
// "misere", who takes the last loses.
func Spec() games.Spec {
	spec := heapSpec("nim", "Nim: take coins from one heap; who takes the last wins",
		[]int32{3, 4, 5}, func(h heaps) games.Game { return &nim{heaps: h} })
	spec.Variants = "misere"
	spec.Variant = func(parameters string) (games.Spec, error) {
		if name := strings.ToLower(parameters); name != "misere" && name != "misère" {
			return games.Spec{}, fmt.Errorf("unknown variant %.40q of nim: the only one is nim:misere", parameters)
		}
		return heapSpec("nim:misere", "Misère Nim: take coins from one heap; who takes the last loses",
			[]int32{3, 4, 5}, func(h heaps) games.Game { return &nim{heaps: h, misere: true} }), nil
	}
	return spec
}

// Grundy returns Grundy's game, which starts from 7: split one heap into two
// unequal heaps, as in "7=4+3", and who cannot loses. The games of one Spec
// share their Sprague–Grundy values, which are computed when first needed.
func Grundy() games.Spec {
	shared := new(grundyTable)
	return heapSpec("grundy", "Grundy's game: split a heap into two unequal heaps; who cannot loses",
		[]int32{7}, func(h heaps) games.Game { return &grundy{heaps: h, shared: shared} })
}

func heapSpec(name, about string, start []int32, game func(heaps) games.Game) games.Spec {
	return games.Spec{
		Name:  name,
		About: about,
		Start: func() games.Game { return game(newHeaps(start, games.First)) },
		Parse: func(text string) (games.Game, error) {
			h, err := parseHeaps(text)
			if err != nil {
				return nil, err
			}
			return game(h), nil
		},
	}
}
