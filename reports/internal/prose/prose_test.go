package prose

import (
	"math/big"
	"testing"
)

func TestRoundingHidesNothing(t *testing.T) {
	for _, c := range []struct{ number, amount, percent string }{
		{"0", "0", "0%"},
		{"1", "+1", "+100%"},
		{"-21/25", "−0.84", "−84%"},
		{"1/12", "+0.083", "+8.3%"},
		{"1/30000", "+0.000033", "+0.0033%"},
		{"-1e-20", "−1e-20", "−1e-18%"},
		{"0.99999", "+1", "+99.999%"},
		{"-0.99999", "−1", "−99.999%"},
		{"1.00001", "+1", "+100.001%"},
	} {
		x, _ := new(big.Rat).SetString(c.number)
		if amount, percent := Signed(x), SignedPercent(x); amount != c.amount || percent != c.percent {
			t.Errorf("%s is written %s and %s, want %s and %s", c.number, amount, percent, c.amount, c.percent)
		}
	}
}
