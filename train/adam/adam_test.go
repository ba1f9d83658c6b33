package adam

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"
)

func Example() {
	o := Optimiser{Weights: []float32{0}, Limit: 10}
	for range 300 {
		o.Step([]float32{2 * (o.Weights[0] - 3)}, 0.1) // The slope of (w − 3)².
	}
	fmt.Printf("%.2f\n", o.Weights[0])
	// Output: 3.00
}

func TestStepsFollowThePublishedRule(t *testing.T) {
	// Nineteen weights take both the assembly and the portable code.
	const n, rate, decay, limit = 19, 0.05, 0.1, 0.4
	o, random := Optimiser{Weights: make([]float32, n), Decay: decay, Limit: limit}, rand.New(rand.NewPCG(1, 1))
	var w, m, v [n]float64
	gradient := make([]float32, n)
	for step := 1.0; step <= 50; step++ {
		for i := range n {
			g := random.NormFloat64() + float64(i%3-1)
			gradient[i] += float32(g)
			m[i], v[i] = 0.9*m[i]+0.1*g, 0.999*v[i]+0.001*g*g
			w[i] -= rate * (decay*w[i] + m[i]/(1-math.Pow(0.9, step))/math.Sqrt(v[i]/(1-math.Pow(0.999, step))))
			w[i] = min(max(w[i], -limit), limit)
		}
		o.Step(gradient, rate)
		for i, got := range o.Weights {
			if math.Abs(float64(got)-w[i]) > 1e-4 {
				t.Fatalf("step %v, weight %d: got %v, want %v", step, i, got, w[i])
			}
		}
	}
}
