package tictactoe

// SearchParameters implements [games.SearchTuner].
func (g *mnk) SearchParameters() map[string]int {
	return map[string]int{"ProofPlies": 36, "ProofShare": 10}
}

// SearchParameters implements [games.SearchTuner]. The values follow a run of "engine spsa".
func (g *gomoku) SearchParameters() map[string]int {
	return map[string]int{
		"ProofPlies": 36, "AspirationMargin": 25, "ThreatSequenceDepth": 20, "SingularDepth": 8,
		"ReverseFutilityMargin": 35, "RazorMargin": 420, "NullMoveReduction": 4600, "NullMoveMargin": 240,
		"FutilityBase": 30, "FutilityMargin": 105, "MoveCountBase": 6, "QuietExchangeMargin": 27,
		"ReductionBase": 680, "ReductionGrowth": 350, "ReduceCutNode": 950, "ReduceNotImproving": 1050, "SparePrincipal": 450,
		"QuiescenceTable": 0, "QuiescenceMoves": 0, "GambitMargin": 0, "HindsightMargin": 0, "GainBonus": 0,
	}
}
