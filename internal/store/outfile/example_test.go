package outfile_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/boyi-engine/boyi/internal/store/outfile"
)

func ExampleWrite() {
	dir, _ := os.MkdirTemp("", "outfile")
	defer os.RemoveAll(dir)
	for _, job := range []string{"first", "first", "second"} {
		err := outfile.Write(filepath.Join(dir, "chart.svg"), outfile.SealedBy(job), outfile.Seal(job, []byte("<svg/>\n")))
		fmt.Println(job, "is refused:", errors.Is(err, outfile.ErrForeign))
	}
	// Output:
	// first is refused: false
	// first is refused: false
	// second is refused: true
}
