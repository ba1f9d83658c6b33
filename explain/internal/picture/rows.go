package picture

import "slices"

// rows returns the row of each node.
func (p *Picture) rows() []int {
	out := make([][]int, len(p.Nodes))
	for _, e := range p.Edges {
		out[e.From] = append(out[e.From], e.To)
	}
	if p.ByDistance {
		return distances(out)
	}
	// In reverse postorder only the edges that close a cycle point backwards.
	var order []int
	finish := make([]int, len(out)) // from 1; -1 while being visited
	var visit func(n int)
	visit = func(n int) {
		if finish[n] != 0 {
			return
		}
		finish[n] = -1
		for _, to := range out[n] {
			visit(to)
		}
		order = append(order, n)
		finish[n] = len(order)
	}
	for n := range out {
		visit(n)
	}
	rows := make([]int, len(out))
	for _, n := range slices.Backward(order) {
		for _, to := range out[n] {
			if finish[to] < finish[n] {
				rows[to] = max(rows[to], rows[n]+1)
			}
		}
	}
	return rows
}

func distances(out [][]int) []int {
	rows := make([]int, len(out))
	if len(out) == 0 {
		return rows
	}
	for queue := []int{0}; len(queue) > 0; queue = queue[1:] {
		for _, to := range out[queue[0]] {
			if to != 0 && rows[to] == 0 {
				rows[to] = rows[queue[0]] + 1
				queue = append(queue, to)
			}
		}
	}
	return rows
}

// across reports whether the graph, whose nodes are in rows, is turned.
func (p *Picture) across(rows []int) bool {
	if !p.MayTurn || len(rows) == 0 {
		return false
	}
	widths := make([]int, slices.Max(rows)+1)
	for _, row := range rows {
		widths[row]++
	}
	return len(widths) > max(slices.Max(widths)+1, 3)
}
