package meter_test

import (
	"context"
	"fmt"
	"math"
	"testing"
	"time"

	"github.com/boyi-engine/boyi/internal/searchkit/meter"
	"github.com/boyi-engine/boyi/internal/searchkit/tablemem"
)

func TestMemoryStaysWithinTheMachine(t *testing.T) {
	if most := meter.Allowed(math.MaxInt64); most >= int64(tablemem.MachineBytes()) || meter.Allowed(0) > min(most/3, meter.DefaultMemory) || meter.Allowed(5) != 5 {
		t.Errorf("at most %d bytes, and %d by default", most, meter.Allowed(0))
	}
}

func TestASpentLimitStaysALimit(t *testing.T) {
	if got := [...]time.Duration{meter.Left(0, 3), meter.Left(5, 3), meter.Left(5, 9)}; got != [...]time.Duration{0, 2, 1} {
		t.Errorf("got %v", got)
	}
}

func Example() {
	m, expanded := meter.New(context.Background(), 1000, 0, 0), int64(0)
	for m.Check(expanded, 0) == "" {
		expanded++
	}
	fmt.Println(expanded, m.Poll(expanded, 0))
	// Output: 1000 nodes
}
