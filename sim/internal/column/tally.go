package column

import (
	"iter"
	"maps"
	"slices"

	"github.com/vantage-dice/vantage/sim/internal/kernel"
)

const (
	// maxDense is the widest range of outcomes that gets a counter for each.
	maxDense = 1 << 20
	// maxPasses is how many passes of TallyEight cost as much as counting lane by lane.
	maxPasses = 16
)

// A Tally counts the outcomes of one measure.
type Tally struct {
	base   int64    // the outcome that lane value 0 stands for
	dense  []uint64 // by lane value
	sparse map[uint32]uint64
	eight  func(counts *[8]uint64, lanes []byte, first uint64)
}

func (b *Builder) tally(c Column) *Tally {
	if c.constant() {
		t := &Tally{base: c.min, dense: make([]uint64, 1)}
		b.emit(func(m *Machine) { t.dense[0] += uint64(m.wanted) })
		return t
	}
	c = b.plain(c)
	t := &Tally{base: c.min}
	add := byWidth(c.width, t.addBytes, func(lanes []byte) { count(t.dense, kernel.As[uint16](lanes)) }, t.addWords)
	switch {
	case c.width == kernel.Bits8:
		t.dense, t.eight = make([]uint64, 256), b.kernels.TallyEight
	case c.span() < maxDense:
		t.dense = make([]uint64, c.span()+1)
	default:
		t.sparse = map[uint32]uint64{}
	}
	b.emit(func(m *Machine) { add(m.bytes(&c)[:m.wanted*c.width.Bytes()]) }, c)
	return t
}

// addBytes counts eight outcomes a pass, from the lowest up until no lane is
// left. So a long thin tail costs nothing.
func (t *Tally) addBytes(lanes []byte) {
	if t.eight != nil {
		whole := lanes[:len(lanes)-len(lanes)%kernel.TallyQuantum]
		lanes = lanes[len(whole):]
		first := 0
		for left := uint64(len(whole)); left > 0; first += 8 {
			counts := (*[8]uint64)(t.dense[first:])
			left += sum(counts)
			t.eight(counts, whole, uint64(first))
			left -= sum(counts)
		}
		if first > 8*maxPasses {
			t.eight = nil
		}
	}
	count(t.dense, lanes)
}

func sum(c *[8]uint64) uint64 { return c[0] + c[1] + c[2] + c[3] + c[4] + c[5] + c[6] + c[7] }

func (t *Tally) addWords(lanes []byte) {
	if t.sparse == nil {
		count(t.dense, kernel.As[uint32](lanes))
		return
	}
	for _, lane := range kernel.As[uint32](lanes) {
		t.sparse[lane]++
	}
}

func count[T kernel.Lane](counts []uint64, lanes []T) {
	for _, lane := range lanes {
		counts[lane]++
	}
}

// All yields each outcome that came up and how often, from the lowest.
func (t *Tally) All() iter.Seq2[int64, uint64] {
	return func(yield func(int64, uint64) bool) {
		for lane, times := range t.dense {
			if times > 0 && !yield(t.base+int64(lane), times) {
				return
			}
		}
		for _, lane := range slices.Sorted(maps.Keys(t.sparse)) {
			if !yield(t.base+int64(lane), t.sparse[lane]) {
				return
			}
		}
	}
}
