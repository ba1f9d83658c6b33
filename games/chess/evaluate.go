package chess

import (
	_ "embed" // The network.

	"github.com/boyi-engine/boyi/eval"
	"github.com/boyi-engine/boyi/eval/nnue"
	"github.com/boyi-engine/boyi/games"
)

//go:embed chess.nnue
var weights []byte

var network = nnue.Embedded(weights, Spec())

// Network implements [nnue.Networked]. It has learned from self-play alone.
func (p *Position) Network() *nnue.Network { return network() }

// Evaluate returns the worth of the position to the side to move; a pawn is
// about 100. It is blind to captures that are pending.
func (p *Position) Evaluate() games.Score { return network().Evaluate(p) }

// outcomeCurves are by phase, from "engine train wdl".
var outcomeCurves = [phaseCount]eval.Curve{
	{Margin: 339, Spread: 74},
	{Margin: 206, Spread: 50},
	{Margin: 202, Spread: 100},
	{Margin: 128, Spread: 107},
	{Margin: 120, Spread: 112},
	{Margin: 90, Spread: 113},
	{Margin: 78, Spread: 130},
	{Margin: 83, Spread: 132},
}

// OutcomeCurve implements [eval.Curved].
func (p *Position) OutcomeCurve() eval.Curve { return outcomeCurves[p.Phase()] }
