package main

import (
	"context"
	"io"
	"math"
	"os"
	"strings"
	"testing"
)

// The integrands are written twice, so that the check trusts neither the
// parser nor the rules.
func TestIntegralsHaveTheRightSlope(t *testing.T) {
	sin, cos, exp, ln, sqrt := math.Sin, math.Cos, math.Exp, math.Log, math.Sqrt
	for text, f := range map[string]func(x float64) float64{
		"sin(x)^3 + x^4/(x^2+1)": func(x float64) float64 { return math.Pow(sin(x), 3) + x*x*x*x/(x*x+1) },
		"3x^2 - 4x + 7":          func(x float64) float64 { return 3*x*x - 4*x + 7 },
		"sqrt(x) + 2/x":          func(x float64) float64 { return sqrt(x) + 2/x },
		"(2x+1)^20":              func(x float64) float64 { return math.Pow(2*x+1, 20) },
		"(x^2+1)^3":              func(x float64) float64 { return (x*x + 1) * (x*x + 1) * (x*x + 1) },
		"(x+1)(x-2)/x":           func(x float64) float64 { return (x + 1) * (x - 2) / x },
		"cos(3x-1)":              func(x float64) float64 { return cos(3*x - 1) },
		"x e^(x^2)":              func(x float64) float64 { return x * exp(x*x) },
		"x/(x^2+1)":              func(x float64) float64 { return x / (x*x + 1) },
		"x^3/(x+2)":              func(x float64) float64 { return x * x * x / (x + 2) },
		"x sqrt(x+1)":            func(x float64) float64 { return x * sqrt(x+1) },
		"(2x+1)cos(x^2+x)":       func(x float64) float64 { return (2*x + 1) * cos(x*x+x) },
		"tan(x)":                 math.Tan,
		"tan(x)^2":               func(x float64) float64 { return math.Tan(x) * math.Tan(x) },
		"sin(x)^2":               func(x float64) float64 { return sin(x) * sin(x) },
		"cos(x)^4":               func(x float64) float64 { return math.Pow(cos(x), 4) },
		"cos(x)^5":               func(x float64) float64 { return math.Pow(cos(x), 5) },
		"sin(x)^2 cos(x)^3":      func(x float64) float64 { return sin(x) * sin(x) * math.Pow(cos(x), 3) },
		"x sin(2x)":              func(x float64) float64 { return x * sin(2*x) },
		"x^2 exp(-x)":            func(x float64) float64 { return x * x * exp(-x) },
		"ln(x)":                  ln,
		"ln(x)^2":                func(x float64) float64 { return ln(x) * ln(x) },
		"x^2 ln(x)":              func(x float64) float64 { return x * x * ln(x) },
		"1/(x ln(x))":            func(x float64) float64 { return 1 / (x * ln(x)) },
		"x arctan(x)":            func(x float64) float64 { return x * math.Atan(x) },
		"arcsin(x)":              math.Asin,
		"exp(x)/(exp(x)+1)":      func(x float64) float64 { return exp(x) / (exp(x) + 1) },
		"0":                      func(float64) float64 { return 0 },
	} {
		integrand, err := parse(text)
		if err != nil {
			t.Fatalf("%s: %v", text, err)
		}
		integral, err := integrate(t.Context(), integrand, io.Discard)
		if err != nil {
			t.Error(err)
			continue
		}
		// What is printed is what counts; the bars of ln|…| are for people.
		printed := strings.NewReplacer("ln|", "ln(", "|", ")").Replace(integral.String())
		if integral, err = parse(printed); err != nil {
			t.Fatalf("%s: %v", printed, err)
		}
		for _, x := range []float64{0.15, 0.4, 0.85} {
			if slope := (integral.at(x+1e-6) - integral.at(x-1e-6)) / 2e-6; !(math.Abs(slope-f(x)) < 1e-6*(1+math.Abs(f(x)))) {
				t.Errorf("∫ %s = %s, whose slope at %g is %g, not %g", text, integral, x, slope, f(x))
			}
		}
	}
}

func TestSaysWhenItCannot(t *testing.T) {
	for text, want := range map[string]string{
		"exp(x^2)": "cannot integrate", "sin(x)/x": "cannot integrate", "exp(x)sin(x)": "cannot integrate", "sqrt(x^2)": "cannot integrate",
		"x^x": "a power must", "1/(x-x)": "division by zero", "(x": "not closed", "y": `unexpected "y"`, "x+": "ends too soon",
	} {
		if err := run(t.Context(), text, io.Discard); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}

func TestCheckCatchesAWrongIntegral(t *testing.T) {
	if err := check(known("sin(x)"), known("cos(x)")); err == nil {
		t.Error("cos x passed for the integral of sin x")
	}
}

func FuzzParse(f *testing.F) {
	f.Add("sin(x)^3 + x^4/(x^2+1)")
	f.Add("-e^-2.5x sqrt(tan(x))")
	f.Fuzz(func(t *testing.T, text string) {
		s, err := parse(text)
		if err != nil {
			return
		}
		if zero := minus(s, s); len(zero) != 0 {
			t.Errorf("%s less itself is %s", s, zero)
		}
	})
}

func Example() {
	_ = run(context.Background(), "sin(x)^3 + x^4/(x^2+1)", os.Stdout)
	// Output:
	// ∫ x^4/(x^2 + 1) + sin(x)^3 dx: term by term
	//   ∫ x^4/(x^2 + 1) dx: divide
	//     ∫ -x^2/(x^2 + 1) + x^2 dx: term by term
	//       ∫ x^2/(x^2 + 1) dx: divide
	//         ∫ -1/(x^2 + 1) + 1 dx: term by term
	//           ∫ 1/(x^2 + 1) dx = arctan(x)
	//           ∫ 1 dx = x
	//       ∫ x^2 dx = x^3/3
	//   ∫ sin(x)^3 dx: sin^2 + cos^2 = 1
	//     ∫ -sin(x)*cos(x)^2 + sin(x) dx: term by term
	//       ∫ sin(x)*cos(x)^2 dx: substitute for cos(x)
	//         ∫ -x^2 dx = -x^3/3
	//       ∫ sin(x) dx = -cos(x)
	// = x^3/3 - x + cos(x)^3/3 - cos(x) + arctan(x) + C, checked by numerical differentiation
}
