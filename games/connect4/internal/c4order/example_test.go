package c4order_test

import (
	"fmt"

	"github.com/boyi-engine/boyi/games/connect4/internal/c4order"
)

// A move's rank does not depend on the others that are ranked with it.
func ExampleNetwork_Rank() {
	in := c4order.Input{Role: 2, Horizon: 42, Left: 42}
	for column := range c4order.Columns {
		in.Planes[0] |= 1 << (column * c4order.Stride) // The board is empty.
	}
	edge, centre := in.Move(0), in.Move(3*c4order.Stride)
	both, alone := []c4order.Move{edge, centre}, []c4order.Move{centre}
	c4order.Fitted().Rank(&in, both)
	c4order.Fitted().Rank(&in, alone)
	fmt.Println(both[1].Rank == alone[0].Rank)
	// Output: true
}
