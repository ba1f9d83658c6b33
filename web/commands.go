package web

import (
	"cmp"
	"context"
	"io"

	"github.com/boyi-engine/boyi/protocol"
)

// pageCommands adds what one page needs to the engine's own extra commands.
func pageCommands(engine protocol.Config, page io.Writer) map[string]protocol.Command {
	d := newDesk(engine)
	commands := map[string]protocol.Command{
		"program":   describeProgram(engine),
		"catalog":   d.catalog,
		"import":    withJSON(d.importText),
		"recognise": withJSON(d.recognise),
		"record":    withJSON(d.checkRecord),
		"pgn":       withJSON(d.exportRecord),
		"review":    reviewCommand(engine, page),
		"frame":     withJSON(d.frame),
		"solve":     withJSON(d.solve),
		"explain":   withJSON(d.explain),
		"picture":   withJSON(d.picture),
	}
	for name, command := range engine.Commands {
		if commands[name] == nil {
			commands[name] = command
		}
	}
	return commands
}

// program is what the page must know before it shows anything.
type program struct {
	Name string `json:"name"`
	// Game is the default.
	Game    string `json:"game"`
	MaxHash int    `json:"maxHash"`
	// Options are those of each game that declares any.
	Options map[string][]gameOption `json:"options"`
}

type gameOption struct {
	Name    string   `json:"name"`
	About   string   `json:"about"`
	Default any      `json:"default"`
	Min     int      `json:"min"`
	Max     int      `json:"max"`
	Choices []string `json:"choices,omitempty"`
}

func describeProgram(engine protocol.Config) protocol.Command {
	return func(context.Context, string) (any, error) {
		p := program{Name: cmp.Or(engine.Name, "Boyi"), MaxHash: engine.MaxHashMB, Options: map[string][]gameOption{}}
		if spec, err := engine.Games.Find(engine.Game); err == nil {
			p.Game = spec.Name
		}
		for _, spec := range engine.Games {
			for _, o := range spec.Options {
				p.Options[spec.Name] = append(p.Options[spec.Name], gameOption{o.Name, o.About, o.Default, o.Min, o.Max, o.Choices})
			}
		}
		return p, nil
	}
}
