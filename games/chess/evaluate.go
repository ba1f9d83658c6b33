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
	{Margin: 284, Spread: 123},
	{Margin: 197, Spread: 157},
	{Margin: 131, Spread: 207},
	{Margin: 100, Spread: 234},
	{Margin: 78, Spread: 243},
	{Margin: 72, Spread: 271},
	{Margin: 70, Spread: 294},
	{Margin: 64, Spread: 294},
}

// OutcomeCurve implements [eval.Curved].
func (p *Position) OutcomeCurve() eval.Curve { return outcomeCurves[p.Phase()] }
