package suites_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/boyi-engine/boyi/internal/testkit/suites"
)

func ExamplePath() {
	_ = os.Setenv("BOYI_SUITES", "data") // It fails only on a bad name.
	t := new(testing.T)                  // A test passes its own.
	fmt.Println(filepath.ToSlash(suites.Path(t, "chess/wac.epd")))
	// Output: data/chess/wac.epd
}
