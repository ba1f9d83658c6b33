package filelock_test

import (
	"fmt"
	"os"

	"github.com/boyi-engine/boyi/internal/store/filelock"
)

func ExampleExclusive() {
	first, _ := os.CreateTemp("", "filelock")
	defer os.Remove(first.Name())
	second, _ := os.Open(first.Name())
	defer second.Close()

	fmt.Println(filelock.Exclusive(first))
	fmt.Println(filelock.Shared(second))
	first.Close()
	fmt.Println(filelock.Shared(second))
	// Output:
	// <nil>
	// in use by another process
	// <nil>
}
