package expect

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/vantage-dice/vantage/internal/problem"
	"github.com/vantage-dice/vantage/study"
)

// A field is all the configurations that an expectation may speak of: the
// study's own, and any that the flags add.
type field struct {
	study          *study.Study
	configurations []*study.Configuration
	inRun          map[study.Key]bool
}

func newField(ctx context.Context, s *study.Study, flags study.Selection, run []study.Configuration) (*field, error) {
	f := &field{study: s, inRun: map[study.Key]bool{}}
	for _, c := range run {
		f.inRun[c.Key] = true
	}
	lists := [][]study.Configuration{run}
	if !flags.IsEmpty() {
		// The same sweep over all weapons holds the partners of the chosen ones.
		flags.Weapons, flags.Ranges = nil, nil
		for _, sel := range []study.Selection{flags, {}} {
			wider, err := s.Narrow(sel)
			if err != nil {
				return nil, err
			}
			list, _, err := wider.Expand(ctx)
			if err != nil {
				return nil, err
			}
			lists = append(lists, list)
		}
	}
	seen := map[study.Key]bool{}
	for _, list := range lists {
		for i, c := range list {
			if !seen[c.Key] {
				f.configurations, seen[c.Key] = append(f.configurations, &list[i]), true
			}
		}
	}
	return f, nil
}

// selected returns at least one configuration, and one for every weapon or roll that is named.
func (f *field) selected(e study.Expectation, weaponsOnly bool) (list []*study.Configuration, err error) {
	sel := e.Select
	if e.Rolls != nil {
		if !sel.IsEmpty() {
			return nil, errors.New("a named roll has no weapon, range, model, dice or level; keep either roll or those")
		}
		sel.Weapons = e.Rolls
	}
	picks, err := f.study.Picks(sel)
	if err != nil {
		return nil, f.aboutRolls(e, err)
	}
	// A named roll has no level and the like, so it cannot meet such a selector.
	anyRoll := len(sel.Ranges)+len(sel.Models)+len(sel.Levels)+len(sel.Dice) == 0 && (!weaponsOnly || sel.Weapons != nil)
	found := map[string]bool{}
	for _, c := range f.configurations {
		if picks(c.Key) && (anyRoll || !c.IsRoll()) {
			list, found[c.Weapon] = append(list, c), true
		}
	}
	if list == nil {
		return nil, errors.New("this [[expect]] selects nothing, as none of the study's configurations fits all its selectors; change them, or remove it")
	}
	if sel.Weapons == nil {
		return list, nil
	}
	isNamed, err := f.study.Picks(study.Selection{Weapons: sel.Weapons})
	for _, name := range f.names() {
		if err == nil && !found[name] && isNamed(study.Key{Weapon: name}) {
			return nil, fmt.Errorf("this [[expect]] selects nothing of %q, as none of its configurations fits the other selectors; change them, or leave it out", name)
		}
	}
	return list, err
}

// aboutRolls rewords the fault of an unknown name that was given as a roll's.
func (f *field) aboutRolls(e study.Expectation, err error) error {
	known := f.names()[len(f.study.Weapons):]
	for _, typed := range e.Rolls {
		if _, err := f.study.Picks(study.Selection{Weapons: []string{typed}}); err != nil {
			return fmt.Errorf("%w (roll takes the name of a [[roll]])", problem.Unknown("roll", typed, known))
		}
	}
	return err
}

// names lists the rows of the weapon table, and then the named rolls.
func (f *field) names() (list []string) {
	for _, w := range f.study.Weapons {
		list = append(list, w.Name)
	}
	for _, r := range f.study.NamedRolls {
		list = append(list, r.Name)
	}
	return list
}

// named returns the configurations of a weapon, of one of its range bands, or of a roll.
func (f *field) named(typed string) (list []*study.Configuration, err error) {
	for _, matches := range []func(k study.Key) bool{
		func(k study.Key) bool { return k.Weapon == typed },
		func(k study.Key) bool { return strings.EqualFold(k.Weapon, typed) },
		func(k study.Key) bool { return strings.EqualFold(k.Name(), typed) },
	} {
		for _, c := range f.configurations {
			if matches(c.Key) {
				list = append(list, c)
			}
		}
		if list != nil {
			return list, nil
		}
	}
	if indexOf(f.names(), typed) >= 0 {
		return nil, fmt.Errorf("versus: none of the study's models applies to %q, so it has no odds; add one that does", typed)
	}
	return nil, fmt.Errorf("versus: %w", problem.Unknown("weapon or roll", typed, slices.Compact(f.names())))
}

// pairUp finds each selected configuration its partner among the others, if there are any.
func (f *field) pairUp(selected, others []*study.Configuration) (pairs []pair, err error) {
	for _, c := range selected {
		p := pair{subject: c}
		if others != nil {
			// The flags may have left one of the study's own without a clear partner.
			if p.partner, err = partner(c.Key, others); err != nil && f.inRun[c.Key] {
				return nil, err
			}
		}
		if p.partner != c {
			pairs = append(pairs, p)
		}
	}
	if pairs == nil {
		return nil, errors.New("versus: this compares a weapon only with itself; name another")
	}
	return pairs, nil
}

// partner returns the one that has the same range, model, level and dice as k.
// Where none has the same, but the others offer no choice, that will do.
func partner(k study.Key, others []*study.Configuration) (*study.Configuration, error) {
	for _, part := range []struct {
		name string
		of   func(study.Key) string
	}{
		{"range", func(k study.Key) string { return k.Range }},
		{"model", func(k study.Key) string { return k.Model }},
		{"level", func(k study.Key) string { return k.Level.String() }},
		{"dice", study.Key.DiceText},
	} {
		var same []*study.Configuration
		choice := false
		for _, c := range others {
			if part.of(c.Key) == part.of(k) {
				same = append(same, c)
			}
			choice = choice || part.of(c.Key) != part.of(others[0].Key)
		}
		if same != nil {
			others = same
		} else if choice {
			return nil, noPartner(k, others[0].Key, part.name)
		}
	}
	return others[0], nil
}

func noPartner(k, other study.Key, part string) error {
	remedy := "select only what both have, with " + part + " = …"
	if part == "range" {
		remedy = fmt.Sprintf("choose a band, as in versus = %q", other.Name())
	} else if k.IsRoll() {
		remedy = fmt.Sprintf("turn the comparison round, with weapon = %q and versus = %q", other.Weapon, k.Weapon)
	}
	return fmt.Errorf("versus: %v has no partner of the same %s among those of %s; %s", k, part, other.Weapon, remedy)
}
