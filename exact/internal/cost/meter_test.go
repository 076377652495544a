package cost

import (
	"errors"
	"testing"
)

func TestTheMeterStopsJustPastItsLimit(t *testing.T) {
	for name, c := range map[string]struct {
		solve func(*Meter)
		stops bool
	}{
		"all the work":      {func(m *Meter) { m.Spend(600); m.Spend(400) }, false},
		"more work":         {func(m *Meter) { m.Spend(600); m.Spend(401) }, true},
		"all the memory":    {func(m *Meter) { m.Hold(60); m.Allocate(20) }, false},
		"more memory":       {func(m *Meter) { m.Hold(60); m.Allocate(21) }, true},
		"memory held twice": {func(m *Meter) { m.Hold(60); m.Hold(60) }, true},
		"memory given back": {func(m *Meter) { m.Hold(60); m.Release(60); m.Hold(60) }, false},
	} {
		err := Run(t.Context(), Cost{Work: 1000, Bytes: 100}, nil, c.solve)
		if _, stopped := errors.AsType[*Overrun](err); stopped != c.stops {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestOtherPanicsPassThrough(t *testing.T) {
	defer func() {
		if r := recover(); r != "fault" {
			t.Errorf("recovered %v", r)
		}
	}()
	t.Error(Run(t.Context(), Cost{}, nil, func(*Meter) { panic("fault") }))
}
