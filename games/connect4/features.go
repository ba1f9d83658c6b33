package connect4

// A network sees planes of cells. For each side they are its threats, the cells
// above two of its stones, and for each slanting or level direction the stones
// that are still in an open line and the cells that would make a threat. Then
// come the playable cells. Each side to move has a set of its own.
const (
	sidePlanes    = 8
	featurePlanes = 2*sidePlanes + 1
	// The planes of the falling direction start here, and the rising one's two later.
	fallingPlane = 4
	// verdicts are the results of playing the game out by zugzwang.
	verdicts = 3
)

func (p *position) FeatureCount() int { return 2*featurePlanes*p.cells + verdicts }

func (p *position) Features(buf []uint32) []uint32 {
	first, theirs := p.stones&1*featurePlanes*p.cells, p.filled^p.mine
	buf = p.appendSide(buf, first, p.mine, theirs, p.myThreats)
	buf = p.appendSide(buf, first+sidePlanes*p.cells, theirs, p.mine, p.theirThreats)
	buf = p.appendPlane(buf, first+2*sidePlanes*p.cells, p.playable())
	return append(buf, uint32(2*featurePlanes*p.cells+1+p.zugzwangWinner(p.lastingThreats())))
}

func (p *position) appendSide(buf []uint32, first int, own, enemy, threats bitboard) []uint32 {
	open := p.all &^ enemy
	buf = p.appendPlane(buf, first, threats)
	buf = p.appendPlane(buf, first+p.cells, own<<1&(own<<2)&(open>>1)&open&^own)
	for _, step := range [...]uint{p.columnShift, p.columnShift - 1, p.columnShift + 1} {
		first += 2 * p.cells
		buf = p.appendPlane(buf, first, own&cellsOfLines(linesAlong(open, step), step))
		buf = p.appendPlane(buf, first+p.cells, twoInLines(own, open, step)&^own)
	}
	return buf
}

func (s *shape) appendPlane(buf []uint32, first int, plane bitboard) []uint32 {
	for ; plane != 0; plane &= plane - 1 {
		buf = append(buf, uint32(first+int(s.drawnAt[plane.lowest()&shiftMask])))
	}
	return buf
}

// Symmetries is the mirror image, in which the two slanting directions swap.
func (p *position) Symmetries() [][]uint32 {
	mirror := make([]uint32, p.FeatureCount())
	for feature := range mirror {
		image := feature
		if plane := feature / p.cells; plane < 2*featurePlanes {
			image += p.width - 1 - 2*(feature%p.width)
			if kind := plane % featurePlanes % sidePlanes; kind >= fallingPlane {
				image += ((kind ^ 2) - kind) * p.cells
			}
		}
		mirror[feature] = uint32(image)
	}
	return [][]uint32{mirror}
}
