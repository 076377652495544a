package findings

import (
	"math/big"
	"slices"

	"github.com/vantage-dice/vantage/reports/internal/sweep"
)

// A series is one exact figure for each of some pools.
type series struct {
	pools  []*sweep.Pool
	values []*big.Rat
}

// seriesOf leaves out the pools that have no value.
func seriesOf(pools []*sweep.Pool, value func(*sweep.Pool) *big.Rat) series {
	var s series
	for _, p := range pools {
		if v := value(p); v != nil {
			s.pools, s.values = append(s.pools, p), append(s.values, v)
		}
	}
	return s
}

// extremes returns the places of the first least and the first greatest value.
func (s series) extremes() (least, greatest int) {
	for i, v := range s.values {
		if v.Cmp(s.values[least]) < 0 {
			least = i
		}
		if v.Cmp(s.values[greatest]) > 0 {
			greatest = i
		}
	}
	return least, greatest
}

// sizes returns the series without its signs. It reports false if they differ.
func (s series) sizes() (series, bool) {
	has := func(sign int) bool {
		return slices.ContainsFunc(s.values, func(v *big.Rat) bool { return v.Sign() == sign })
	}
	sizes := series{pools: s.pools}
	for _, v := range s.values {
		sizes.values = append(sizes.values, new(big.Rat).Abs(v))
	}
	return sizes, !has(-1) || !has(1)
}

// A trend counts the steps of a series.
type trend struct{ up, level, down int }

func (s series) trend() (t trend) {
	for i := 1; i < len(s.values); i++ {
		switch s.values[i].Cmp(s.values[i-1]) {
		case 1:
			t.up++
		case -1:
			t.down++
		default:
			t.level++
		}
	}
	return t
}

func (t trend) flat() bool   { return t.up+t.down == 0 }
func (t trend) uneven() bool { return t.up > 0 && t.down > 0 }

// String is the verb for a series.
func (t trend) String() string {
	verb, how := "grows", " at every step"
	switch {
	case t.flat():
		return "stays the same"
	case t.uneven():
		return "goes up and down"
	case t.down > 0:
		verb = "shrinks"
	}
	if t.level > 0 {
		how = " at some steps and stays level at the others"
	} else if t.up+t.down == 1 {
		how = ""
	}
	return verb + how
}
