package tablemem_test

import (
	"fmt"

	"github.com/boyi-engine/boyi/internal/searchkit/tablemem"
)

func Example() {
	const lines = 1000
	table, err := tablemem.New[[8]uint64](lines)
	if err != nil {
		fmt.Println(err)
		return
	}
	defer table.Free()
	line := tablemem.LineOf(1<<63, lines)
	fmt.Println(line, table.Items[line])
	// Output: 500 [0 0 0 0 0 0 0 0]
}
