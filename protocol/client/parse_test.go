package client

import (
	"reflect"
	"strings"
	"testing"
)

func TestParseOption(t *testing.T) {
	for line, want := range map[string]Option{
		"option name Skill Level type spin default 20 min -20 max 20":             {Name: "Skill Level", Type: "spin", Default: "20", Min: "-20", Max: "20"},
		"option name Pruning type combo default Always var Always var Fail High":  {Name: "Pruning", Type: "combo", Default: "Always", Choices: []string{"Always", "Fail High"}},
		"option  name Book type string default my var min.bin":                    {Name: "Book", Type: "string", Default: "my var min.bin"},
		"option name Style type combo default default var default var aggressive": {Name: "Style", Type: "combo", Default: "default", Choices: []string{"default", "aggressive"}},
	} {
		if got, ok := parseOption(line); !ok || !reflect.DeepEqual(got, want) {
			t.Errorf("%q gave %+v", line, got)
		}
	}
}

func FuzzEngineOutput(f *testing.F) {
	f.Add("info depth 3 multipv 1 score mate -2 nodes 5 pv e2e4")
	f.Add("bestmove e2e4 ponder e7e5")
	f.Add("option name A B type combo default x var x var y z")
	f.Add("Depth 9-15 | Eval -M6 | Time 3ms")
	f.Fuzz(func(t *testing.T, line string) {
		var answer Answer
		answer.read([]byte(line), true)
		answer.readMessage([]byte(line), true)
		if answer.Depth < 0 || strings.ContainsAny(answer.Move, " \t\r\n") || !strings.Contains(line, answer.Move) {
			t.Errorf("read %+v", answer)
		}
		option, _ := parseOption(line)
		for _, choice := range option.Choices {
			if _, err := option.Accept(choice); err != nil {
				t.Error(err)
			}
		}
	})
}
