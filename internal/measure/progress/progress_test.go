package progress_test

import (
	"fmt"

	"github.com/boyi-engine/boyi/internal/measure/progress"
)

func Example() {
	bar := progress.New(40, "games")
	defer bar.Close()
	fmt.Println(bar.Add(10), bar.GetMax())
	// Output: <nil> 40
}
