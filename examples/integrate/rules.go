package main

import (
	"math/big"
	"slices"
	"strings"
)

// reduction is one rule applied to an integrand.
type reduction struct {
	rule  string
	parts []sum
	// join makes the integral from those of the parts.
	join func(integrals []sum) sum
}

// table returns the integral of f if it is one to know by heart.
func table(f sum) (sum, bool) {
	if len(f) == 0 {
		return nil, true
	}
	if n, ok := powerOfX(f[0]); ok && len(f) == 1 && n.Cmp(ratio(-1, 1)) != 0 {
		return div(mul(f, variable()), add(constant(n), whole(1))), true
	}
	integral, ok := map[string]string{
		"1/x": "ln(x)", "exp(x)": "exp(x)", "1/exp(x)": "-1/exp(x)", "sin(x)": "-cos(x)", "cos(x)": "sin(x)",
		"1/cos(x)^2": "tan(x)", "1/sin(x)^2": "-1/tan(x)", "1/(x^2 + 1)": "arctan(x)", "1/(-x^2 + 1)^(1/2)": "arcsin(x)",
	}[f.String()]
	if !ok {
		return nil, false
	}
	return known(integral), true
}

// powerOfX returns n if t is a number times x^n.
func powerOfX(t term) (*big.Rat, bool) {
	if len(t.factors) == 0 {
		return ratio(0, 1), true
	}
	return t.factors[0].power, len(t.factors) == 1 && t.factors[0].name == "x"
}

// reductions returns every way that the rules know to go on from f.
func reductions(f sum) (all []reduction) {
	if len(f) > 1 || f.String() != f[0].monic().String() {
		return []reduction{linearity(f)}
	}
	for _, u := range innerParts(f) {
		all = append(all, substitution(f, u)...)
	}
	for _, one := range f[0].factors {
		rest := div(f, sum{{ratio(1, 1), []factor{one}}})
		all = slices.Concat(all, multiplyOut(one, rest), division(one, rest), trigonometry(one, rest), byParts(one, rest))
	}
	return all
}

func linearity(f sum) reduction {
	r := reduction{rule: "term by term", join: func(integrals []sum) (total sum) {
		for i, t := range f {
			total = add(total, distribute(constant(t.times), integrals[i]))
		}
		return total
	}}
	for _, t := range f {
		r.parts = append(r.parts, t.monic())
	}
	return r
}

// rewrite is a reduction to an equal integrand.
func rewrite(rule string, equal sum) []reduction {
	return []reduction{{rule, []sum{equal}, func(integrals []sum) sum { return integrals[0] }}}
}

// innerParts returns the bases and arguments in s, at any depth.
func innerParts(s sum) (parts []sum) {
	for _, t := range s {
		for _, f := range t.factors {
			if f.name != "x" && f.name != "" {
				parts = append(parts, f.base())
			}
			if f.name != "x" && f.arg.String() != "x" {
				parts = append(append(parts, f.arg), innerParts(f.arg)...)
			}
		}
	}
	return parts
}

// placeholder is the new variable of a substitution, until the old one is gone.
const placeholder = "u"

// substitution takes u for the variable, if f dx can be written in u alone.
func substitution(f, u sum) []reduction {
	slope, marker := u.derivative(), call(placeholder, nil)
	if len(slope) == 0 {
		return nil
	}
	inU := div(f, slope).with(u, marker)
	if offset := minus(u, distribute(slope, variable())); isConstant(slope) && isConstant(offset) {
		inU = inU.with(variable(), div(minus(marker, offset), slope))
	}
	if !isConstant(inU) {
		return nil
	}
	return []reduction{{"substitute for " + u.String(), []sum{inU.with(marker, variable())}, func(integrals []sum) sum {
		return integrals[0].with(variable(), u)
	}}}
}

// isConstant reports whether s is free of x.
func isConstant(s sum) bool { return !strings.Contains(strings.ReplaceAll(s.String(), "exp", ""), "x") }

// count returns the power of f if it is a small whole number, and otherwise 0.
func (f factor) count() int64 {
	const most = 12
	if !f.power.IsInt() || f.power.Num().CmpAbs(big.NewInt(most)) > 0 {
		return 0
	}
	return f.power.Num().Int64()
}

func multiplyOut(f factor, rest sum) []reduction {
	if f.name != "" || f.count() < 1 {
		return nil
	}
	for range f.count() {
		rest = distribute(rest, f.arg)
	}
	return rewrite("multiply out", rest)
}

// division takes one step of the long division of x^n by a polynomial.
func division(f factor, rest sum) []reduction {
	n, ok := powerOfX(rest[0])
	if f.name != "" || f.count() != -1 || len(rest) > 1 || !ok {
		return nil
	}
	lead, degree := sum(nil), ratio(0, 1)
	for _, t := range f.arg {
		if power, ok := powerOfX(t); !ok {
			return nil
		} else if power.Cmp(degree) > 0 {
			lead, degree = sum{t}, power
		}
	}
	if lead == nil || n.Cmp(degree) < 0 {
		return nil
	}
	quotient := div(rest, lead)
	return rewrite("divide", minus(quotient, distribute(div(quotient, f.arg), minus(f.arg, lead))))
}

// trigonometry lowers a power of a sine or cosine by two.
func trigonometry(f factor, rest sum) []reduction {
	squares := map[string][2]string{"sin": {"1-cos(x)^2", "(1-cos(2x))/2"}, "cos": {"1-sin(x)^2", "(1+cos(2x))/2"}}
	square, ok := squares[f.name]
	if !ok || f.count() < 2 {
		return nil
	}
	lower := mul(rest, pow(f.base(), ratio(f.count()-2, 1)))
	all := rewrite("sin^2 + cos^2 = 1", distribute(lower, known(square[0]).with(variable(), f.arg)))
	if f.count()%2 == 0 {
		halved := pow(known(square[1]).with(variable(), f.arg), ratio(f.count()/2, 1))
		all = append(all, rewrite("double the angle", mul(rest, halved))...)
	}
	return all
}

// byParts differentiates f, if that simplifies it and rest is in the table.
func byParts(f factor, rest sum) []reduction {
	v, ok := table(rest)
	if !ok || f.count() < 1 || !slices.Contains([]string{"x", "ln", "arctan", "arcsin"}, f.name) {
		return nil
	}
	u := pow(f.base(), f.power)
	return []reduction{{"by parts", []sum{mul(v, u.derivative())}, func(integrals []sum) sum { return minus(mul(u, v), integrals[0]) }}}
}
