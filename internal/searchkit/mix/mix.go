// Package mix turns small numbers into well-spread 64-bit keys.
package mix

// Hash returns output n of the SplitMix64 generator. Different numbers give
// different results, which never change between runs or releases.
func Hash(n uint64) uint64 {
	n = (n + 1) * 0x9e3779b97f4a7c15
	n = (n ^ n>>30) * 0xbf58476d1ce4e5b9
	n = (n ^ n>>27) * 0x94d049bb133111eb
	return n ^ n>>31
}
