package sweep

import (
	"fmt"
	"testing"

	"github.com/vantage-dice/vantage/dice"
	"github.com/vantage-dice/vantage/exact"
	"github.com/vantage-dice/vantage/study"
)

func chancesOf(t *testing.T, notation string) *Chances {
	roll, err := dice.Parse(notation)
	if err != nil {
		t.Fatal(err)
	}
	odds, err := exact.Solve(t.Context(), roll, exact.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return ChancesOf(&study.Measure{Exact: odds[0]})
}

func TestThresholds(t *testing.T) {
	for _, c := range []struct {
		roll  string
		asked []int
		most  int
		want  string
	}{
		{"2d6", nil, 12, "[3 4 5 6 7 8 9 10 11 12]"},
		{"2d6", nil, 5, "[4 6 8 10 12]"},
		{"2d6", []int{7}, 5, "[4 6 7 8 10 12]"},
		{"2d6", []int{7, 10}, 5, "[7 10]"},
		{"d20-15", nil, 5, "[-10 -5 0 5]"},
		{"100d6", nil, 6, "[320 340 360 380]"}, // 99% of rolls lie within 44 of 350
		{"4", nil, 12, "[4 5]"},
		{"d2*1000000000", nil, 0, "[1500000000 2000000000]"},
	} {
		if got := fmt.Sprint(Thresholds([]*Chances{chancesOf(t, c.roll), nil}, c.asked, c.most)); got != c.want {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}

func TestOnlyCertaintyIsRoundedToIt(t *testing.T) {
	c := chancesOf(t, "2000d2")
	for threshold, want := range map[int]string{2000: "100%", 2001: ">99.9%", 4000: "<0.1%", 4001: "0%"} {
		if got := c.Percent(c.AtLeast(threshold)); got != want {
			t.Errorf("%d or more is %s, want %s", threshold, got, want)
		}
	}
}
