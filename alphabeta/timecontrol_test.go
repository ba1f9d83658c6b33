package alphabeta

import (
	"math"
	"testing"
	"time"

	"pgregory.net/rapid"
)

func TestBudgetNeverExceedsTheTimeGiven(t *testing.T) {
	duration := rapid.Custom(func(t *rapid.T) time.Duration { return time.Duration(rapid.Int64().Draw(t, "ns")) })
	for seed := range 3000 {
		clock := Clock{Left: duration.Example(seed), Increment: duration.Example(seed + 1), MovesToGo: rapid.Int().Example(seed)}
		request := Request{Limits: Limits{Clock: &clock, MoveTime: duration.Example(seed + 2)}, Overhead: duration.Example(seed + 3)}
		if seed%7 == 0 {
			clock.MovesToGo, request.Overhead = math.MaxInt, math.MaxInt64
		}
		b := budgetOf(&request, seed%60, 24)
		limit := max(clock.Left, 0)
		if request.MoveTime != 0 {
			limit = min(limit, max(request.MoveTime, 0))
		}
		if b.hard < 0 || b.hard > limit || b.scaled(10) > b.hard || b.scaled(0.01) < 0 {
			t.Fatalf("%+v, %+v: got %+v", clock, request, b)
		}
	}
}

func TestFewerMovesToGoGetMoreTime(t *testing.T) {
	soft := func(moves int) time.Duration {
		return budgetOf(&Request{Limits: Limits{Clock: &Clock{Left: time.Minute, MovesToGo: moves}}}, unknownLength, 24).soft
	}
	if soft(1) <= soft(5) || soft(5) <= soft(0) || soft(1) < 10*time.Second {
		t.Errorf("got %v, %v and %v", soft(1), soft(5), soft(0))
	}
}

func TestAClockWithinTheOverheadStillBuysAGlance(t *testing.T) {
	b := budgetOf(&Request{Limits: Limits{Clock: &Clock{Left: 8 * time.Millisecond}}, Overhead: 10 * time.Millisecond}, unknownLength, 24)
	if b.hard != 250*time.Microsecond || b.soft <= 0 {
		t.Errorf("got %+v", b)
	}
}

func TestALongGameKeepsTimeForAStall(t *testing.T) {
	const latency, stall = 2 * time.Millisecond, 90 * time.Millisecond
	clock := Clock{Left: time.Second, Increment: 10 * time.Millisecond}
	for move := range 300 {
		clock.Left -= budgetOf(&Request{Limits: Limits{Clock: &clock}, Overhead: 10 * time.Millisecond}, unknownLength, 24).hard + latency
		if clock.Left < stall {
			t.Fatalf("move %d leaves %v", move, clock.Left)
		}
		clock.Left += clock.Increment
	}
}

func TestAnIncrementPaysForALargeOverhead(t *testing.T) {
	clock := Clock{Left: time.Second, Increment: 2 * time.Second}
	b := budgetOf(&Request{Limits: Limits{Clock: &clock}, Overhead: 100 * time.Millisecond}, unknownLength, 24)
	if b.soft < 500*time.Millisecond || b.hard > 800*time.Millisecond {
		t.Errorf("got %+v", b)
	}
}
