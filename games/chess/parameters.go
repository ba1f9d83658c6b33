package chess

// SearchParameters implements [games.SearchTuner]. The network's scores vary less
// from ply to ply than the default margins allow for.
func (p *Position) SearchParameters() map[string]int {
	return map[string]int{
		"AspirationMargin": 9, "ReverseFutilityMargin": 48, "RazorMargin": 170, "NullMoveMargin": 110, "ProbCutMargin": 130,
		"FutilityBase": 80, "FutilityMargin": 62, "DeltaMargin": 90, "DeeperMargin": 30, "CheckExtension": 0,
		"SingularDepth": 6, "SingularMargin": 14, "DoubleExtensionMargin": 12, "TripleExtensionMargin": 50,
	}
}
