package gametest

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/boyi-engine/boyi/eval"
	"github.com/boyi-engine/boyi/games"
)

func capabilities() []reflect.Type {
	return []reflect.Type{
		reflect.TypeFor[games.Evaluator](), reflect.TypeFor[games.Ranker](), reflect.TypeFor[games.Forecaster](),
		reflect.TypeFor[games.Bounder](), reflect.TypeFor[games.Selector](), reflect.TypeFor[games.Finite](),
		reflect.TypeFor[games.Turner](), reflect.TypeFor[games.DrawRules](), reflect.TypeFor[games.Tactical](),
		reflect.TypeFor[games.Exchanger](), reflect.TypeFor[games.NullMover](), reflect.TypeFor[games.Preparer](),
		reflect.TypeFor[games.Describer](), reflect.TypeFor[games.MoveWriter](), reflect.TypeFor[games.MoveReader](),
		reflect.TypeFor[games.PositionWriter](), reflect.TypeFor[games.Illustrator](), reflect.TypeFor[games.Styler](),
		reflect.TypeFor[games.StyleNeeder](),
		reflect.TypeFor[games.GoalBounder](), reflect.TypeFor[games.CheckSpotter](), reflect.TypeFor[eval.WayCounter](),
		reflect.TypeFor[games.Ender](), reflect.TypeFor[games.LineMaker](),
	}
}

// checkMethods finds capabilities that a game seems to want but does not have,
// which a search would pass over in silence.
func checkMethods(game reflect.Type) error {
	for _, capability := range capabilities() {
		if game.Implements(capability) {
			continue
		}
		if game.Kind() != reflect.Pointer && reflect.PointerTo(game).Implements(capability) {
			return fmt.Errorf("*%v is a %v, but Start returns the value %v", game, capability, game)
		}
		var has, lacks []string
		for wanted := range capability.Methods() {
			method, found := methodLike(game, wanted.Name)
			if !found {
				lacks = append(lacks, wanted.Name)
				continue
			}
			if got, want := signature(game, method), wanted.Name+strings.TrimPrefix(wanted.Type.String(), "func"); got != want {
				return fmt.Errorf("method %s looks like part of %v, which needs %s", got, capability, want)
			}
			if !standsAlone(wanted.Name) {
				has = append(has, wanted.Name)
			}
		}
		// One or two common names, such as Legal, show no intent.
		if len(has) >= len(lacks) {
			return fmt.Errorf("with %s it looks like a %v, but it lacks %s",
				strings.Join(has, ", "), capability, strings.Join(lacks, ", "))
		}
	}
	return nil
}

// standsAlone reports whether a method is a whole capability by itself.
func standsAlone(name string) bool {
	return slices.ContainsFunc(capabilities(), func(capability reflect.Type) bool {
		return capability.NumMethod() == 1 && capability.Method(0).Name == name
	})
}

func methodLike(game reflect.Type, name string) (reflect.Method, bool) {
	for method := range game.Methods() {
		if strings.EqualFold(method.Name, name) {
			return method, true
		}
	}
	return reflect.Method{}, false
}

// signature returns a method as an interface would declare it.
func signature(game reflect.Type, method reflect.Method) string {
	return method.Name + strings.TrimPrefix(reflect.Zero(game).Method(method.Index).Type().String(), "func")
}
