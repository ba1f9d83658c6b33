package main

import (
	"math"
	"math/big"
	"slices"
	"strings"
)

// sum is an expression in x, in a normal form: equal sums are written alike.
// Sums, terms and their numbers are never changed.
type sum []term

type term struct {
	times   *big.Rat
	factors []factor
}

// factor is x, a function of arg, or arg in brackets, raised to a power.
type factor struct {
	name  string // "x", a function, or "" for brackets
	arg   sum
	power *big.Rat
}

func ratio(a, b int64) *big.Rat { return big.NewRat(a, b) }

func constant(n *big.Rat) sum { return add(sum{{times: n}}) }

func whole(n int64) sum { return constant(ratio(n, 1)) }

func call(name string, arg sum) sum {
	return sum{{ratio(1, 1), []factor{{name, arg, ratio(1, 1)}}}}
}

func variable() sum { return call("x", nil) }

func (f factor) base() sum {
	if f.name == "" {
		return f.arg
	}
	return call(f.name, f.arg)
}

// monic returns t without its number.
func (t term) monic() sum { return sum{{ratio(1, 1), t.factors}} }

// add gathers like terms.
func add(parts ...sum) (total sum) {
	for _, t := range slices.Concat(parts...) {
		at, found := slices.BinarySearchFunc(total, t.monic().String(), func(u term, key string) int {
			return strings.Compare(key, u.monic().String())
		})
		if found {
			total[at].times = new(big.Rat).Add(total[at].times, t.times)
		} else {
			total = slices.Insert(total, at, t)
		}
	}
	return slices.DeleteFunc(total, func(t term) bool { return t.times.Sign() == 0 })
}

// mul gathers powers of like factors. It leaves a sum in brackets, unless only
// a number multiplies it.
func mul(parts ...sum) sum {
	product := term{times: ratio(1, 1)}
	for _, part := range parts {
		if len(part) == 0 {
			return nil
		}
		if len(part) > 1 {
			part = call("", part)
		}
		product.times = new(big.Rat).Mul(product.times, part[0].times)
		for _, f := range part[0].factors {
			at, found := slices.BinarySearchFunc(product.factors, f, func(a, b factor) int { return strings.Compare(b.baseText(), a.baseText()) })
			if found {
				product.factors[at].power = new(big.Rat).Add(product.factors[at].power, f.power)
			} else {
				product.factors = slices.Insert(product.factors, at, f)
			}
		}
	}
	product.factors = slices.DeleteFunc(product.factors, func(f factor) bool { return f.power.Sign() == 0 })
	if f := product.factors; len(f) == 1 && f[0].name == "" && f[0].power.Cmp(ratio(1, 1)) == 0 {
		return distribute(constant(product.times), f[0].arg)
	}
	return sum{product}
}

// distribute multiplies each term of a by each of b.
func distribute(a, b sum) (total sum) {
	for _, s := range a {
		for _, t := range b {
			total = append(total, mul(sum{s}, sum{t})...)
		}
	}
	return add(total)
}

// pow raises s, which is not 0, to the power p.
func pow(s sum, p *big.Rat) sum {
	// A root does not go through a product: the root of x² is not x.
	if len(s) != 1 || !p.IsInt() && (len(s[0].factors) != 1 || s.String() != s[0].factors[0].base().String()) {
		s = call("", s)
	}
	size := new(big.Int).Abs(p.Num())
	times := new(big.Rat).SetFrac(new(big.Int).Exp(s[0].times.Num(), size, nil), new(big.Int).Exp(s[0].times.Denom(), size, nil))
	if p.Sign() < 0 {
		times.Inv(times)
	}
	raised := term{times: times}
	for _, f := range s[0].factors {
		raised.factors = append(raised.factors, factor{f.name, f.arg, new(big.Rat).Mul(f.power, p)})
	}
	return mul(sum{raised})
}

func div(a, b sum) sum { return mul(a, pow(b, ratio(-1, 1))) }

func minus(a, b sum) sum { return add(a, mul(whole(-1), b)) }

// substitute puts what replace returns in the place of s, or else in that of
// the bases of its factors, from the outside in.
func (s sum) substitute(replace func(sum) (sum, bool)) (total sum) {
	if other, ok := replace(s); ok {
		return other
	}
	for _, t := range s {
		product := []sum{constant(t.times)}
		for _, f := range t.factors {
			base, ok := replace(f.base())
			if !ok {
				base = factor{name: f.name, arg: f.arg.substitute(replace)}.base()
			}
			product = append(product, pow(base, f.power))
		}
		total = add(total, mul(product...))
	}
	return total
}

// with returns s with every old replaced by other.
func (s sum) with(old, other sum) sum {
	text := old.String()
	return s.substitute(func(part sum) (sum, bool) { return other, part.String() == text })
}

// function is what is known of a function, with x for its argument.
type function struct {
	value      func(float64) float64
	derivative string
}

func functions() map[string]function {
	return map[string]function{
		"":       {func(v float64) float64 { return v }, "1"},
		"sin":    {math.Sin, "cos(x)"},
		"cos":    {math.Cos, "-sin(x)"},
		"exp":    {math.Exp, "exp(x)"},
		"ln":     {func(v float64) float64 { return math.Log(math.Abs(v)) }, "1/x"},
		"arctan": {math.Atan, "1/(x^2+1)"},
		"arcsin": {math.Asin, "1/sqrt(1-x^2)"},
	}
}

func (s sum) derivative() (total sum) {
	for _, t := range s {
		for _, f := range t.factors {
			inner := whole(1)
			if f.name != "x" {
				inner = mul(known(functions()[f.name].derivative).with(variable(), f.arg), f.arg.derivative())
			}
			total = add(total, mul(sum{t}, constant(f.power), sum{{ratio(1, 1), []factor{{f.name, f.arg, ratio(-1, 1)}}}}, inner))
		}
	}
	return total
}

func (s sum) at(x float64) (total float64) {
	for _, t := range s {
		product, _ := t.times.Float64()
		for _, f := range t.factors {
			base := x
			if f.name != "x" {
				base = functions()[f.name].value(f.arg.at(x))
			}
			power, _ := f.power.Float64()
			product *= math.Pow(base, power)
		}
		total += product
	}
	return total
}
