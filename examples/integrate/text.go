package main

import (
	"errors"
	"fmt"
	"math/big"
	"regexp"
	"strings"
)

func (s sum) String() string {
	if len(s) == 0 {
		return "0"
	}
	terms := make([]string, len(s))
	for i, t := range s {
		terms[i] = t.String()
	}
	return strings.ReplaceAll(strings.Join(terms, " + "), "+ -", "- ")
}

func (t term) String() string {
	var above, below []string
	if size := new(big.Int).Abs(t.times.Num()).String(); size != "1" {
		above = append(above, size)
	}
	if !t.times.IsInt() {
		below = append(below, t.times.Denom().String())
	}
	for _, f := range t.factors {
		text := f.baseText()
		if power := new(big.Rat).Abs(f.power); !power.IsInt() {
			text += "^(" + power.RatString() + ")"
		} else if power.RatString() != "1" {
			text += "^" + power.RatString()
		}
		if f.power.Sign() > 0 {
			above = append(above, text)
		} else {
			below = append(below, text)
		}
	}
	if above == nil {
		above = []string{"1"}
	}
	text := strings.Join(append([]string{strings.Join(above, "*")}, below...), "/")
	if t.times.Sign() < 0 {
		return "-" + text
	}
	return text
}

func (f factor) baseText() string {
	switch f.name {
	case "x", placeholder:
		return f.name
	case "ln":
		return "ln|" + f.arg.String() + "|"
	default:
		return f.name + "(" + f.arg.String() + ")"
	}
}

// The limits of an integrand, which keep its numbers and its nesting small.
const (
	maxLength = 200
	maxPower  = 64
)

// parser reads an expression by recursive descent. After an error it reads no
// further, and what it returns is of no use.
type parser struct {
	tokens []string
	err    error
}

// parse reads numbers, x, + - * / ^, brackets and functions. A * may be left out.
func parse(text string) (sum, error) {
	if len(text) > maxLength {
		return nil, fmt.Errorf("an integrand has at most %d characters", maxLength)
	}
	p := parser{tokens: regexp.MustCompile(`\d+(\.\d+)?|arc(sin|tan)|sin|cos|tan|exp|ln|sqrt|\S`).FindAllString(strings.ToLower(text), -1)}
	s := p.sum()
	if len(p.tokens) > 0 {
		p.fail(fmt.Errorf("unexpected %q", p.tokens[0]))
	}
	return s, p.err
}

// known reads an expression that is part of this program.
func known(text string) sum {
	s, _ := parse(text)
	return s
}

func (p *parser) fail(err error) sum {
	if p.tokens = nil; p.err == nil {
		p.err = err
	}
	return whole(1)
}

// next reports whether the next token is one of the characters in set.
func (p *parser) next(set string) bool {
	return len(p.tokens) > 0 && strings.Contains(set, p.tokens[0])
}

func (p *parser) take(token string) bool {
	if len(p.tokens) == 0 || p.tokens[0] != token {
		return false
	}
	p.tokens = p.tokens[1:]
	return true
}

func (p *parser) sum() sum {
	s := p.product()
	for p.take("+") || p.next("-") {
		s = add(s, p.product())
	}
	return s
}

func (p *parser) product() sum {
	s := p.power()
	for len(p.tokens) > 0 && !p.next("+-)") {
		if p.take("/") {
			s = mul(s, p.raise(p.power(), whole(-1)))
		} else {
			p.take("*")
			s = mul(s, p.power())
		}
	}
	return s
}

func (p *parser) power() sum {
	if p.take("-") {
		return mul(whole(-1), p.power())
	}
	if p.take("e") {
		if p.take("^") {
			return call("exp", p.power())
		}
		return call("exp", whole(1))
	}
	s := p.atom()
	if p.take("^") {
		return p.raise(s, p.power())
	}
	return s
}

func (p *parser) raise(s, exponent sum) sum {
	switch {
	case len(exponent) == 0:
		return whole(1)
	case len(exponent) > 1 || len(exponent[0].factors) > 0 || exponent[0].times.Num().CmpAbs(big.NewInt(maxPower)) > 0 || len(s.String()) > maxLength:
		return p.fail(fmt.Errorf("a power must be a number up to %d; for others, use exp", maxPower))
	case len(s) == 0 && exponent[0].times.Sign() < 0:
		return p.fail(errors.New("division by zero"))
	case len(s) == 0:
		return nil
	default:
		return pow(s, exponent[0].times)
	}
}

func (p *parser) atom() sum {
	if len(p.tokens) == 0 {
		return p.fail(errors.New("the expression ends too soon"))
	}
	name := p.tokens[0]
	if n, ok := new(big.Rat).SetString(name); ok && p.take(name) {
		return constant(n)
	}
	if p.take("x") {
		return variable()
	}
	if _, ok := functions()[name]; ok || name == "tan" || name == "sqrt" {
		p.take(name)
	}
	if !p.take("(") {
		return p.fail(fmt.Errorf("unexpected %q: write as in x^2*sin(3*x)^2", name))
	}
	arg := p.sum()
	switch {
	case !p.take(")"):
		return p.fail(errors.New("a bracket is not closed"))
	case name == "(":
		return arg
	case name == "tan":
		return div(call("sin", arg), call("cos", arg))
	case name == "sqrt":
		return p.raise(arg, constant(ratio(1, 2)))
	default:
		return call(name, arg)
	}
}
