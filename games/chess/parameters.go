package chess

// SearchParameters implements [games.SearchTuner]. Most values come from "engine spsa".
func (p *Position) SearchParameters() map[string]int {
	return map[string]int{
		"AspirationMargin": 10, "ReverseFutilityMargin": 37, "ReverseFutilityBase": 20, "ReverseFutilityDoubt": 23,
		"RazorMargin": 174, "NullMoveReduction": 4011, "NullMoveGrowth": 374, "NullMoveMargin": 115, "ProbCutMargin": 154,
		"FutilityBase": 34, "FutilityMargin": 47, "MoveCountBase": 5, "MoveCountGrowth": 119, "HistoryPruningMargin": 4242,
		"NoisyExchangeMargin": 100, "QuietExchangeMargin": 26, "DeltaMargin": 120, "SingularDepth": 6, "SingularMargin": 13,
		"DoubleExtensionMargin": 11, "TripleExtensionMargin": 50, "CheckExtension": 0, "ReductionBase": 933, "ReductionGrowth": 255,
		"ReduceNotImproving": 749, "ReduceCutNode": 1384, "ReduceAfterNoisy": 785, "ReduceEasyCutoffs": 1010,
		"SparePrincipal": 1337, "SpareKiller": 1265, "SpareCheck": 1410, "SpareHistory": 842, "SpareCapture": 705,
		"HindsightMargin": 55, "DeeperMargin": 34, "HistoryBonus": 302, "MaxHistoryBonus": 1868, "HistoryMalus": 148,
		"FarHistory": 38, "FailLowBonus": 115, "GainBonus": 8,
	}
}
