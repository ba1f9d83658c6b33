package match_test

import (
	"reflect"
	"testing"
	"time"

	"github.com/boyi-engine/boyi/match"
	"github.com/boyi-engine/boyi/protocol/client"
)

func TestParsePlayer(t *testing.T) {
	base := match.Player{Options: []client.Setting{{Name: "Hash", Value: "8"}}, Limits: match.Limits{Depth: 3}}
	for text, change := range map[string]func(*match.Player){
		"name=Bob's  bot CMD=./b proto=UGI": func(p *match.Player) { p.Name, p.Command, p.Protocol = "Bob's bot", "./b", client.UGI },
		`cmd="C:\Program Files\e.exe"`:      func(p *match.Player) { p.Command = `C:\Program Files\e.exe` },
		"cmd=python3 bot.py --level=2":      func(p *match.Player) { p.Command, p.Args = "python3", []string{"bot.py", "--level=2"} },
		`args="-a 'b c'" arg=$(d) e;`:       func(p *match.Player) { p.Args = []string{"-a", "b c", "$(d) e;"} },
		`args=-x "k=v" ''`:                  func(p *match.Player) { p.Args = []string{"-x", "k=v", ""} },
		"nodes=500 movetime=20 restart=on": func(p *match.Player) {
			p.Limits, p.Restart = match.Limits{Nodes: 500, MoveTime: 20 * time.Millisecond}, true
		},
		"name=a ponder":                  func(p *match.Player) { p.Name, p.Ponder = "a", true },
		"ponder cmd=b debug":             func(p *match.Player) { p.Command, p.Args, p.Ponder = "b", []string{"debug"}, true },
		`name="a ponder" cmd=b 'ponder'`: func(p *match.Player) { p.Name, p.Command, p.Args = "a ponder", "b", []string{"ponder"} },
		"option.hash=16":                 func(p *match.Player) { p.Options = []client.Setting{{Name: "hash", Value: "16"}} },
		`option.Skill Level=3 option."A B"='x = y' "option.C D=é f" option.Clear Hash=`: func(p *match.Player) {
			p.Options = append(p.Options, []client.Setting{{Name: "Skill Level", Value: "3"}, {Name: "A B", Value: "x = y"}, {Name: "C D", Value: "é f"}, {Name: "Clear Hash"}}...)
		},
	} {
		want := base
		change(&want)
		if got, err := match.ParsePlayer(text, base); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s\n got %+v, %v\nwant %+v", text, got, err, want)
		}
	}
	for text, cause := range map[string]string{
		"stockfish":            "is not KEY=VALUE",
		"cmd=a nodse=5":        `unknown key "nodse"`,
		"cmd='a":               "not closed",
		"depth=0":              "positive",
		"tc=fast":              "time control",
		"name=a whitepov":      `"whitepov" is no setting`,
		"name=a restart":       `"restart" is no setting`,
		"restart=maybe":        "on or off",
		"option.A option.B=1":  "is not KEY=VALUE",
		"option.Ponder name=A": "is not KEY=VALUE",
	} {
		_, err := match.ParsePlayer(text, base)
		wantError(t, err, cause)
	}
}

func FuzzParsePlayer(f *testing.F) {
	f.Add(`name=A cmd=./b args="-a 'b c'" option.Skill Level=3 tc=40/1:30+0.5`)
	f.Fuzz(func(t *testing.T, text string) {
		base := match.Player{Args: []string{"a", "b"}[:1], Options: []client.Setting{{Name: "Hash", Value: "8"}}}
		p, err := match.ParsePlayer(text, base)
		if base.Args[:2][1] != "b" || base.Options[0].Value != "8" {
			t.Error("the base was changed")
		}
		if err == nil && (len(p.Args) == 0 || len(p.Options) == 0) {
			t.Errorf("%+v lost its base", p)
		}
	})
}

func TestParseTimeControl(t *testing.T) {
	for text, want := range map[string]match.TimeControl{
		"10+0.1":      {Time: 10 * time.Second, Increment: 100 * time.Millisecond},
		"40/1:30":     {Moves: 40, Time: 90 * time.Second},
		"0+1":         {Increment: time.Second},
		"0.29 + .007": {Time: 290 * time.Millisecond, Increment: 7 * time.Millisecond},
	} {
		if got, err := match.ParseTimeControl(text); err != nil || got != want {
			t.Errorf("%q gave %v, %v", text, got, err)
		}
	}
	for _, text := range []string{"", "0", "-1", "NaN", "inf", "1e30", "0/10", "40/0+1", "10+", "1,5", "1+2+3"} {
		if got, err := match.ParseTimeControl(text); err == nil {
			t.Errorf("%q gave %v", text, got)
		}
	}
}

func FuzzParseTimeControl(f *testing.F) {
	f.Add("40/1:30+0.25")
	f.Fuzz(func(t *testing.T, text string) {
		if control, err := match.ParseTimeControl(text); err == nil {
			if again, err := match.ParseTimeControl(control.String()); err != nil || again != control {
				t.Errorf("%v came back as %v, %v", control, again, err)
			}
		}
	})
}

func TestValidate(t *testing.T) {
	for cause, change := range map[string]func(*match.Config){
		"2 to 256 engines":      func(c *match.Config) { c.Players = c.Players[:1] },
		"two engines are named": func(c *match.Config) { c.Players[1].Name = "A" },
		"not printable":         func(c *match.Config) { c.Players[1].Name = "B\n" },
		"has no cmd":            func(c *match.Config) { c.Players[1].Command = "" },
		"uci, ugi or gomocup":   func(c *match.Config) { c.Players[1].Protocol = "xboard" },
		"nothing limits":        func(c *match.Config) { c.Limits = match.Limits{} },
		"whole milliseconds":    func(c *match.Config) { c.Limits.Clock.Time = time.Microsecond },
		"at least 1":            func(c *match.Config) { c.Games = 0 },
		"no opponents":          func(c *match.Config) { c.Gauntlet = 2 },
		"needs no referee":      func(c *match.Config) { c.Referee = &c.Players[0] },
		"does not exist":        func(c *match.Config) { c.Shard = match.Shard{Index: 3, Count: 2} },
	} {
		config := duel(2)
		change(&config)
		wantError(t, config.Validate(), cause)
	}
}
