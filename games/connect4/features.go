package connect4

// A network sees, for each side to move, both sides' stones and threats.
const featurePlanes = 4

func (p *position) FeatureCount() int { return 2 * featurePlanes * p.cells }

func (p *position) Features(buf []uint32) []uint32 {
	first := p.stones & 1 * featurePlanes * p.cells
	for _, plane := range [featurePlanes]bitboard{p.mine, p.filled ^ p.mine, p.myThreats, p.theirThreats} {
		for ; plane != 0; plane &= plane - 1 {
			buf = append(buf, uint32(first+int(p.drawnAt[plane.lowest()&shiftMask])))
		}
		first += p.cells
	}
	return buf
}

// Symmetries is the mirror image.
func (p *position) Symmetries() [][]uint32 {
	mirror := make([]uint32, p.FeatureCount())
	for feature := range mirror {
		mirror[feature] = uint32(feature + p.width - 1 - 2*(feature%p.width))
	}
	return [][]uint32{mirror}
}
