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
	{Margin: 297, Spread: 49},
	{Margin: 232, Spread: 69},
	{Margin: 138, Spread: 56},
	{Margin: 100, Spread: 52},
	{Margin: 82, Spread: 58},
	{Margin: 62, Spread: 59},
	{Margin: 56, Spread: 64},
	{Margin: 51, Spread: 70},
}

// OutcomeCurve implements [eval.Curved].
func (p *Position) OutcomeCurve() eval.Curve { return outcomeCurves[p.Phase()] }
