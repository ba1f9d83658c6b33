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
	{Margin: 360, Spread: 71},
	{Margin: 180, Spread: 47},
	{Margin: 114, Spread: 48},
	{Margin: 80, Spread: 62},
	{Margin: 56, Spread: 65},
	{Margin: 56, Spread: 81},
	{Margin: 45, Spread: 79},
	{Margin: 43, Spread: 69},
}

// OutcomeCurve implements [eval.Curved].
func (p *Position) OutcomeCurve() eval.Curve { return outcomeCurves[p.Phase()] }
