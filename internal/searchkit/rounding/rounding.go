// Package rounding compares sums of costs that users wrote as decimals.
package rounding

// Up returns the largest number that counts as equal to cost, so that 0.1 + 0.2
// does not exceed 0.3. Whole numbers stay apart, however large.
func Up(cost float64) float64 { return cost + min(cost*1e-12, 1.0/1024) }
