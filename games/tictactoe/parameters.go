package tictactoe

// SearchParameters implements [games.SearchTuner].
func (g *mnk) SearchParameters() map[string]int {
	return map[string]int{"ProofPlies": 36, "ProofShare": 10}
}

// SearchParameters implements [games.SearchTuner].
func (g *gomoku) SearchParameters() map[string]int {
	return map[string]int{"ProofPlies": 36}
}
