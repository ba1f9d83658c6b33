package nnue

import (
	"encoding/binary"
	"errors"
	"hash/crc32"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/boyi-engine/boyi/eval"
	"github.com/boyi-engine/boyi/games"
)

// row is a game of filling cells. It has a board, and does not say whose turn it is.
type row struct {
	cells [11]games.Cell
	plies int
}

func (r *row) Moves(buf []games.Move) []games.Move {
	for at, cell := range r.cells {
		if cell == games.Empty {
			buf = append(buf, games.Move(at))
		}
	}
	return buf
}

func (r *row) Play(m games.Move) { r.cells[m], r.plies = games.Cell(1+r.plies%2), r.plies+1 }
func (r *row) Undo(m games.Move) { r.cells[m], r.plies = games.Empty, r.plies-1 }
func (r *row) Key() uint64       { return 0 }
func (r *row) Clone() games.Game { clone := *r; return &clone }

func (r *row) Outcome() games.Outcome {
	if r.plies == len(r.cells) {
		return games.Draw
	}
	return games.Ongoing
}

func (r *row) Board() games.Board {
	return games.Board{Columns: len(r.cells), Rows: 1, Pieces: []games.Piece{{Owner: games.First}, {Owner: games.Second}}}
}
func (r *row) Cells(buf []games.Cell) []games.Cell   { return append(buf, r.cells[:]...) }
func (r *row) Touches(m games.Move, buf []int) []int { return append(buf, int(m)) }

// featured lists its own features.
type featured struct{ row }

func (f *featured) FeatureCount() int              { return 2 * len(f.cells) }
func (f *featured) Features(buf []uint32) []uint32 { return f.seenBy(games.Player(f.plies%2), buf) }

func (f *featured) seenBy(p games.Player, buf []uint32) []uint32 {
	for at, cell := range f.cells {
		if cell != games.Empty {
			buf = append(buf, uint32(2*at)+uint32(games.Player(cell-1)^p))
		}
	}
	return buf
}

// updated also tells their changes, and has phases.
type updated struct{ featured }

func (u *updated) Turn() games.Player                                { return games.Player(u.plies % 2) }
func (u *updated) FeaturesFor(p games.Player, buf []uint32) []uint32 { return u.seenBy(p, buf) }
func (u *updated) PhaseCount() int                                   { return 3 }
func (u *updated) Phase() int                                        { return u.plies / 4 }

func (u *updated) FeatureChanges(m games.Move, changes *[2]games.FeatureChange) {
	for p := range games.Player(2) {
		if changes[p].Refresh = int(m) == int(p); !changes[p].Refresh {
			changes[p].Added = append(changes[p].Added, 2*uint32(m)+uint32(u.Turn()^p))
		}
	}
}

func specs() []games.Spec {
	return []games.Spec{
		{Name: "board", Start: func() games.Game { return &row{} }},
		{Name: "featured", Start: func() games.Game { return &featured{} }},
		{Name: "updated", Start: func() games.Game { return &updated{} }},
	}
}

func randomNetwork(tb testing.TB, spec games.Spec, hidden int) (*Network, []float32) {
	tb.Helper()
	in, err := InputsOf(spec)
	if err != nil {
		tb.Fatal(err)
	}
	random, weights := rand.New(rand.NewPCG(1, 1)), make([]float32, in.Shape(hidden).Size())
	for i := range weights {
		weights[i] = 0.2 * float32(random.NormFloat64())
	}
	return Quantise(in, hidden, weights), weights
}

// floatScore is the network's definition, with nothing rounded or remembered.
func floatScore(shape Shape, weights []float32, g games.Game, mover games.Player) float64 {
	var r Reader
	r.Attach(g)
	layers := LayersOf(shape, weights)
	logit := layers.OutputBias[r.Phase()]
	for view := range shape.Views {
		features := r.Features(mover^games.Player(view), nil)
		for unit, sum := range layers.Bias {
			for _, feature := range features {
				sum += layers.Input[int(feature)*shape.Hidden+unit]
			}
			sum = min(max(sum, 0), 1)
			logit += sum * sum * layers.Output[(r.Phase()*shape.Views+view)*shape.Hidden+unit]
		}
	}
	return float64(logit) * eval.LogitScale
}

func TestUpdatedRecomputedAndFloatScoresAgree(t *testing.T) {
	for _, spec := range specs() {
		n, weights := randomNetwork(t, spec, 5*Block)
		g, random := spec.Start(), rand.New(rand.NewPCG(2, 2))
		g.Play(5) // The second player is to move.
		var e Evaluator
		if !e.Attach(n, g) {
			t.Fatalf("%s: the network does not fit", spec.Name)
		}
		var line []games.Move
		var size float64
		for range 1500 {
			if moves := g.Moves(nil); len(moves) > 1 && (len(line) == 0 || random.IntN(2) == 0) {
				line = append(line, moves[random.IntN(len(moves))])
				e.Push(line[len(line)-1])
				g.Play(line[len(line)-1])
			} else {
				g.Undo(line[len(line)-1])
				e.Pop()
				line = line[:len(line)-1]
			}
			if random.IntN(3) > 0 {
				continue // Updates must catch up over several plies.
			}
			got, want := e.Evaluate(), floatScore(n.Shape(), weights, g, games.Player(1^len(line)%2))
			if fresh, _ := decode(n.Encode()); got != fresh.Evaluate(g) || math.Abs(float64(got)-want) > 10 {
				t.Fatalf("%s after %v: updated %d, recomputed %d, in floating point %.1f", spec.Name, line, got, fresh.Evaluate(g), want)
			}
			size = max(size, math.Abs(want))
		}
		if size < 200 {
			t.Errorf("%s: scores up to %.0f show nothing", spec.Name, size)
		}
	}
}

func TestKernelsAgreeWithPlainLoops(t *testing.T) {
	t.Logf("assembly: %v", assembly)
	random := rand.New(rand.NewPCG(3, 3))
	fill := func(n, limit int) []int16 {
		units := aligned(n)
		for i := range units {
			units[i] = int16(random.IntN(2*limit+1) - limit)
		}
		return units
	}
	for round := range 200 {
		const rows = 7
		hidden, fineBits := Block*(1+round%37), round%3/2*maxFineBits
		limit := []int{200, math.MaxInt16 / 7}[round%2]
		weights, base, outputs := fill(rows*hidden, limit), fill(hidden, limit), fill(hidden, maxOutput)
		var lists [2][]uint32
		want := slices.Clone(base)
		for side, sign := range []int16{1, -1} {
			for range random.IntN(4) {
				// Some features are out of range.
				feature := random.Uint32N(rows+1) << (random.IntN(9) / 8 * 29)
				lists[side] = append(lists[side], feature)
				for i := range want {
					want[i] += sign * weights[int(min(feature, rows-1))*hidden+i]
				}
			}
		}
		var total int32
		for i, sum := range want {
			unit := int32(min(max(sum>>fineBits, 0), one))
			total += unit * unit * int32(outputs[i])
		}
		plain := inputLayer{weights, base, hidden, (rows - 1) * hidden, fineBits, nil}
		packed, change := plain.packed(), &games.FeatureChange{Added: lists[0], Removed: lists[1]}
		check := func(advance func(_, _ *int16, _ *games.FeatureChange, _ *int16) int32, bias []int16, offset int16) {
			for output, total := range map[*int16]int32{&outputs[0]: total, nil: 0} {
				sums := aligned(hidden)
				got := advance(&sums[0], &bias[0], change, output)
				if same := slices.EqualFunc(sums, want, func(a, b int16) bool { return a-offset == b }); got != total || !same {
					t.Fatalf("round %d, offset %d: got %d, want %d; the sums agree: %v", round, offset, got, total, same)
				}
			}
		}
		if check(packed.portableAdvance, packed.bias, math.MinInt16); assembly {
			check(plain.advance, plain.bias, 0)
		}
	}
}

func TestWrongAndDamagedFilesAreRefused(t *testing.T) {
	spec := specs()[0]
	n, _ := randomNetwork(t, spec, Block)
	good := n.Encode()
	changed := func(at int) []byte {
		data := slices.Clone(good)
		data[at]++
		return data
	}
	otherBoard := games.Spec{Name: spec.Name, Start: func() games.Game { return &row{cells: [11]games.Cell{1, 2}, plies: 2} }}
	path := filepath.Join(t.TempDir(), "network")
	for _, c := range []struct {
		data []byte
		spec games.Spec
		want string
	}{
		{nil, spec, "not a Boyi network"},
		{[]byte("1. e4 e5 2. Nf3"), spec, "not a Boyi network"},
		{good[:20], spec, "damaged"},
		{good[:len(good)-1], spec, "damaged"},
		{changed(len(good) / 2), spec, "checksum"},
		{changed(len(magic)), spec, "version 2"},
		{good, specs()[1], `for "board", not for featured`},
		{good, otherBoard, "other features"},
	} {
		if err := os.WriteFile(path, c.data, 0o600); err != nil {
			t.Fatal(err)
		}
		if got, err := Load(path, c.spec); got != nil || err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
	if again, err := Decode(good, spec); err != nil || !slices.Equal(again.Weights(), n.Weights()) {
		t.Errorf("the good file: %v", err)
	}
}

func TestAGameWithNothingToLookAtIsRefused(t *testing.T) {
	type bare struct{ games.Game }
	spec := games.Spec{Name: "bare", Start: func() games.Game { return bare{&row{}} }}
	if _, err := InputsOf(spec); !errors.Is(err, ErrNoFeatures) {
		t.Errorf("got %v", err)
	}
	n, _ := randomNetwork(t, specs()[0], Block)
	if new(Evaluator).Attach(n, spec.Start()) || new(Evaluator).Attach(n, &featured{}) {
		t.Error("a network was attached to another game")
	}
}

func FuzzDecode(f *testing.F) {
	for _, spec := range specs() {
		n, _ := randomNetwork(f, spec, Block)
		f.Add(n.Encode())
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		// Without a right checksum, few inputs would get far.
		if end := len(data) - 4; end > 0 {
			data = binary.LittleEndian.AppendUint32(slices.Clone(data[:end]), crc32.ChecksumIEEE(data[:end]))
		}
		for _, spec := range specs() {
			if n, err := Decode(data, spec); err == nil && (n.Evaluate(spec.Start()).Decisive() || !slices.Equal(n.Encode(), data)) {
				t.Error("the network is not what the file says")
			}
		}
	})
}
