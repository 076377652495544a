package dice

import "strconv"

// A namer gives out the names under which shared values are printed.
type namer struct {
	typed map[Value]string
	taken map[string]bool
}

func newNamer(r Roll) namer { return namer{r.names, map[string]bool{}} }

// name returns the name that v was typed with if it is free, or else a new one.
func (n namer) name(v Value) string {
	name := n.typed[v]
	for i := len(n.taken) + 1; name == "" || n.taken[name]; i++ {
		name = "x" + strconv.Itoa(i)
	}
	n.taken[name] = true
	return name
}

// uses counts how often each value and each pool of one scope is read.
type uses struct {
	order  []Value
	values map[Value]int
	pools  map[*Pool]int
}

func countUses(values []Value) uses {
	u := uses{Order(values...), map[Value]int{}, map[*Pool]int{}}
	for _, v := range values {
		u.values[v]++
	}
	for _, v := range u.order {
		if r, ok := v.(*Reading); ok {
			if u.pools[r.Pool]++; u.pools[r.Pool] > 1 {
				continue
			}
		}
		for _, input := range v.Inputs() {
			u.values[input]++
		}
	}
	return u
}

// shared reports whether v needs a name, since writing it twice would roll it twice.
func (u uses) shared(v Value) bool {
	switch v.(type) {
	case Number, *Variable:
		return false
	}
	return u.values[v] > 1
}
