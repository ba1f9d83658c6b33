package match

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/protocol/client"
)

const hashOption = "Hash"

// The options through which engines learn the game.
const (
	gameOption     = "Game"
	variantOption  = "UCI_Variant"
	chess960Option = "UCI_Chess960"
	// uciGame is what a UCI engine plays unless it is told otherwise.
	uciGame = "chess"
)

// contestant is what a program and a [Searcher] have in common.
type contestant interface {
	NewGame() error
	Set(settings ...client.Setting) error
	Option(name string) (client.Option, bool)
	Close()
}

// seat is a running player, set up for the match's game. Its contestant is either
// program or guest.
type seat struct {
	contestant
	program *client.Engine
	guest   *guest
	style   games.Style
	ponders bool
}

// Launch starts p's program as a match would, with its options and its game. It
// returns the notation in which the program reads positions and moves. Of config
// only Spec, Game, Self, Timeout and Log matter. The program is killed when ctx
// ends, and the caller must close it.
func Launch(ctx context.Context, p Player, config Config) (*client.Engine, games.Style, error) {
	config.Players = []Player{p}
	config.Settings = config.completed()
	if p = config.Players[0]; p.New != nil {
		return nil, 0, fmt.Errorf("engine %q is no program", p.Name)
	}
	if err := errors.Join(p.validate(), config.admits(p)); err != nil {
		return nil, 0, fmt.Errorf("engine %q: %w", p.Name, err)
	}
	s, err := (&runner{Config: config}).start(ctx, p)
	if err != nil {
		return nil, 0, err
	}
	return s.program, s.style, nil
}

// start runs p. Its error ends the match.
func (r *runner) start(ctx context.Context, p Player) (*seat, error) {
	s, err := r.open(ctx, p)
	if err == nil {
		if s.guest != nil || p.Protocol == client.Gomocup {
			err = s.Set(p.Options...)
		} else {
			err = r.configure(s, p)
		}
		if err == nil {
			return s, nil
		}
		s.Close()
	}
	return nil, fmt.Errorf("engine %q cannot start: %w", p.Name, err)
}

func (r *runner) open(ctx context.Context, p Player) (_ *seat, err error) {
	if p.New != nil {
		g := &guest{ctx: ctx, timeout: cmp.Or(r.Timeout, client.DefaultTimeout)}
		g.searcher, err = p.New()
		return &seat{contestant: g, guest: g}, err
	}
	config := client.Config{
		Command: p.program(r.Self), Args: p.Args, Dir: p.Dir, Protocol: p.Protocol, Timeout: r.Timeout,
		Log: r.Log.With().Str("engine", p.Name).Logger(),
	}
	if p.Protocol == client.Detect && r.Spec.UCIVariant == uciGame {
		config.Protocol = client.UCI
	}
	if p.Protocol == client.Gomocup {
		if config.Gomoku, err = gomokuOf(r.Spec); err != nil {
			return nil, err
		}
	}
	program, err := client.Start(ctx, config)
	return &seat{contestant: program, program: program}, err
}

func (r *runner) configure(s *seat, p Player) error {
	for _, setting := range p.Options {
		// This program has options that it does not list, and refuses any that it lacks.
		if _, offered := s.Option(setting.Name); !offered && p.Command != SelfCommand {
			r.warn("engine %q offers no option %q", p.Name, setting.Name)
		}
	}
	// The variant comes last, since another option may be what loads it.
	options := slices.DeleteFunc(slices.Clone(p.Options), func(s client.Setting) bool { return strings.EqualFold(s.Name, variantOption) })
	if err := s.Set(options...); err != nil {
		return err
	}
	if err := r.chooseGame(s, p); err != nil {
		return err
	}
	if value, _ := p.option(chess960Option); r.chess960 || strings.EqualFold(value, "true") {
		s.style = games.Chess960
		if _, offered := s.Option(chess960Option); !offered && p.Notation == "" {
			return fmt.Errorf("it offers no option %s, which these games need", chess960Option)
		}
		if err := s.Set(client.Setting{Name: chess960Option, Value: "true"}); err != nil {
			return err
		}
	}
	if style, ok := styleNamed(p.Notation); ok {
		s.style = style
	}
	if !p.Ponder {
		return nil
	}
	if _, s.ponders = s.Option(ponderOption); !s.ponders {
		return fmt.Errorf("it offers no option %s, so it cannot ponder", ponderOption)
	}
	return s.Set(client.Setting{Name: ponderOption, Value: "true"})
}

// chooseGame tells an engine of several games which one to play. Any other is
// taken to play the right one, in its plain notation.
func (r *runner) chooseGame(s *seat, p Player) error {
	if !r.knowsRules() && r.Referee == nil && s.program.Protocol() != client.UGI {
		return fmt.Errorf("%q is no game known here, so its engines must speak UGI and referee it", r.Game)
	}
	if variant, given := p.option(variantOption); given {
		return r.chooseVariant(s, variant)
	}
	if _, given := p.option(gameOption); given {
		return nil
	}
	if offer, offered := s.Option(gameOption); offered {
		err := s.Set(client.Setting{Name: gameOption, Value: r.Game})
		if !r.knowsRules() && errors.Is(err, client.ErrRefused) && offer.Default != uciGame {
			r.warn("engine %q knows no game %q, and plays %s", p.Name, r.Game, offer.Default)
			return s.Set(client.Setting{Name: gameOption, Value: offer.Default})
		}
		return err
	}
	if _, offered := s.Option(variantOption); !offered || p.Notation != "" {
		return nil
	}
	switch {
	case r.Spec.UCIVariant != "":
		return r.chooseVariant(s, r.Spec.UCIVariant)
	case r.knowsRules() || s.program.Protocol() == client.UCI:
		return fmt.Errorf("give its name for %s with option.%s", r.Game, variantOption)
	}
	return nil
}

func (r *runner) chooseVariant(s *seat, variant string) error {
	if s.style = r.Spec.UCIStyle; r.Spec.UCIVariant == "" {
		s.style = games.Drops
	}
	accepts := func() bool {
		offer, _ := s.Option(variantOption)
		_, err := offer.Accept(variant)
		return err == nil
	}
	if !accepts() {
		if err := s.program.Identify(); err != nil {
			return err
		}
	}
	if !accepts() {
		return fmt.Errorf("it has no variant %q (Fairy-Stockfish loads more from option.VariantPath)", variant)
	}
	return s.Set(client.Setting{Name: variantOption, Value: variant})
}
