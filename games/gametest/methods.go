package gametest

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/boyi-engine/boyi/eval"
	"github.com/boyi-engine/boyi/eval/nnue"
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
		reflect.TypeFor[games.StyleNeeder](), reflect.TypeFor[eval.Curved](),
		reflect.TypeFor[games.GoalBounder](), reflect.TypeFor[games.CheckSpotter](), reflect.TypeFor[eval.WayCounter](),
		reflect.TypeFor[games.Ender](), reflect.TypeFor[games.LineMaker](), reflect.TypeFor[games.WinRuler](),
		reflect.TypeFor[games.Boarder](), reflect.TypeFor[games.Heaper](), reflect.TypeFor[games.GoalRanker](),
		reflect.TypeFor[games.Capturer](), reflect.TypeFor[games.Exposer](), reflect.TypeFor[games.Structured](), reflect.TypeFor[games.SearchTuner](),
		reflect.TypeFor[games.Featurer](), reflect.TypeFor[games.FeatureUpdater](), reflect.TypeFor[games.FeatureSymmetries](),
		reflect.TypeFor[games.Phaser](), reflect.TypeFor[games.ScoreAdjuster](), reflect.TypeFor[nnue.Networked](),
		reflect.TypeFor[games.MoveFeaturer](), reflect.TypeFor[games.Shortlister](), reflect.TypeFor[games.Threatener](),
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
		if !seemsMeant(game, capability) {
			continue
		}
		var has, lacks []string
		for wanted := range capability.Methods() {
			method, found := methodLike(game, wanted.Name)
			if !found {
				lacks = append(lacks, wanted.Name)
				continue
			}
			if got, want := signature(game, method), declaration(wanted); got != want {
				return fmt.Errorf("method %s looks like part of %v, which needs %s", got, capability, want)
			}
			if !standsAlone(wanted.Name, capability) {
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

// everydayNames are those that a game may well give methods of its own.
var everydayNames = []string{"Board", "Cells", "Touches", "Heaps", "Takes", "Features", "Phase", "Victim", "Exposures", "Structure", "Symmetries", "Network", "Threats"}

// seemsMeant reports whether a game has a method that shows it to want a
// capability: one with a rarer name, or two that are right but for one.
func seemsMeant(game, capability reflect.Type) bool {
	found, right := 0, 0
	for wanted := range capability.Methods() {
		method, ok := methodLike(game, wanted.Name)
		switch {
		case !ok || capability.NumMethod() > 1 && standsAlone(wanted.Name, capability):
			continue
		case !slices.Contains(everydayNames, wanted.Name):
			return true
		case signature(game, method) == declaration(wanted):
			right++
		}
		found++
	}
	return found > 1 && right > 0
}

// standsAlone reports whether a method is a whole capability, or part of one
// that a larger capability builds on.
func standsAlone(name string, within reflect.Type) bool {
	return slices.ContainsFunc(capabilities(), func(capability reflect.Type) bool {
		_, has := capability.MethodByName(name)
		return has && (capability.NumMethod() == 1 || capability != within && within.Implements(capability))
	})
}

// declaration returns a method of an interface as it is declared.
func declaration(method reflect.Method) string {
	return method.Name + strings.TrimPrefix(method.Type.String(), "func")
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
