package chess

// SearchParameters implements [games.SearchTuner].
func (p *Position) SearchParameters() map[string]int {
	return map[string]int{"CheckExtension": 0}
}
