package spsa

import (
	"context"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/boyi-engine/boyi/match"
	"github.com/boyi-engine/boyi/protocol/client"
)

const (
	// MaxParameters is the most that one run tunes.
	MaxParameters = 1024
	// stepsInRange makes the usual step a twentieth of a parameter's range.
	stepsInRange = 20
	// leastStep still gives the two sides different whole numbers.
	leastStep = 0.5
)

// Parameter is a whole-number option of an engine.
type Parameter struct {
	Name  string `json:"name"`
	Start int    `json:"start"`
	Min   int    `json:"min"`
	Max   int    `json:"max"`
	// Step is how far each side plays from the estimate by the end of the run.
	// It should cost a few Elo. 0 means a twentieth of the range.
	Step float64 `json:"step"`
}

func (p Parameter) validate() error {
	switch {
	case p.Name == "":
		return errors.New("a parameter has no name")
	case p.Min >= p.Max || p.Min < math.MinInt32 || p.Max > math.MaxInt32:
		return fmt.Errorf("%s: the range %d to %d is empty, or beyond 32 bits", p.Name, p.Min, p.Max)
	case p.Start < p.Min || p.Start > p.Max:
		return fmt.Errorf("%s: the start %d is not from %d to %d", p.Name, p.Start, p.Min, p.Max)
	case p.Step != 0 && !(p.Step >= leastStep && p.Step <= float64(p.Max)-float64(p.Min)):
		return fmt.Errorf("%s: the step %v is not from %v to the size of the range", p.Name, p.Step, leastStep)
	}
	return nil
}

func (p Parameter) clamp(value float64) float64 {
	return min(max(value, float64(p.Min)), float64(p.Max))
}

var (
	// resource matches the options that say how an engine is run, and not how it searches.
	resource = regexp.MustCompile(`(?i)^(UCI_.*|Syzygy.*|Gaviota.*|.*Hash.*|Threads|MultiPV|Move ?Overhead|Skill.*|Level|Seed|nodestime|Slow Mover|Contempt)$`)
	timing   = regexp.MustCompile(`(?i)clock|time`)
)

// Tunable reports whether p looks like a search parameter that games under limits
// can judge. Hash and Threads do not, nor a switch, nor one at the end of its
// range, which mostly turns a technique off, nor one about time if no clock runs.
func (p Parameter) Tunable(limits match.Limits) bool {
	idle := timing.MatchString(p.Name) && limits.Clock == match.TimeControl{}
	return p.Min < p.Start && p.Start < p.Max && !resource.MatchString(p.Name) && !idle && p.validate() == nil
}

// Offered starts the program of config's first player, and returns its spin
// options. Each starts from the value that the player gives it, or its default.
func Offered(ctx context.Context, config match.Config) ([]Parameter, error) {
	if len(config.Players) == 0 {
		return nil, errOneEngine
	}
	player := config.Players[0]
	engine, _, err := match.Launch(ctx, player, config)
	if err != nil {
		return nil, err
	}
	defer engine.Close()
	// Now that the engine knows the game, it may have other options and defaults.
	if engine.Protocol() != client.Gomocup {
		if err := engine.Identify(); err != nil {
			return nil, err
		}
	}
	var offered []Parameter
	for _, option := range engine.Options() {
		for _, given := range player.Options {
			if strings.EqualFold(given.Name, option.Name) {
				option.Default = given.Value
			}
		}
		p := Parameter{Name: option.Name}
		if _, err := fmt.Sscan(option.Default+" "+option.Min+" "+option.Max, &p.Start, &p.Min, &p.Max); err == nil && option.Type == "spin" {
			offered = append(offered, p)
		}
	}
	return offered, nil
}

// ParseParameter reads "NAME[=START[,MIN,MAX[,STEP]]]". What is left out comes
// from the offered parameter of that name, whose range must hold the one given.
func ParseParameter(text string, offered []Parameter) (Parameter, error) {
	name, values, hasValues := strings.Cut(text, "=")
	p, declared := Parameter{Name: strings.TrimSpace(name)}, Parameter{Min: math.MinInt, Max: math.MaxInt}
	at := slices.IndexFunc(offered, func(o Parameter) bool { return strings.EqualFold(o.Name, p.Name) })
	if at >= 0 {
		p, declared = offered[at], offered[at]
	}
	var fields []string
	if hasValues {
		fields = strings.Split(values, ",")
	}
	bad := len(fields) == 2 || len(fields) > 4
	for i, field := range fields {
		var err error
		if field = strings.TrimSpace(field); i < 3 {
			*[]*int{&p.Start, &p.Min, &p.Max}[i], err = strconv.Atoi(field)
		} else {
			p.Step, err = strconv.ParseFloat(field, 64)
		}
		bad = bad || err != nil
	}
	switch {
	case bad:
		return p, fmt.Errorf("%.60q is not NAME[=START[,MIN,MAX[,STEP]]], with whole numbers but for STEP", text)
	case at < 0 && len(fields) < 3:
		return p, fmt.Errorf("the engine offers no spin option %.40q: if it takes one all the same, give NAME=START,MIN,MAX", p.Name)
	case p.Min < declared.Min || p.Max > declared.Max:
		return p, fmt.Errorf("%s: the engine takes only %d to %d", p.Name, declared.Min, declared.Max)
	}
	return p, p.validate()
}
