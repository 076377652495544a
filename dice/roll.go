// Package dice describes rolls, and reads and prints the dice notation.
//
// A [Roll] is a graph of [Value]s that ends in named measures. It says what is
// rolled and how it is read, and nothing about chances: package exact solves it
// and package sim rolls it. Most rolls come from [Parse].
//
// A value is rolled once however often it is used, so the same pointer in two
// places is the same number, and two equal values are two independent rolls.
package dice

// A Roll is one throw of the dice, with everything that is measured on it.
type Roll struct {
	Measures []Measure

	names map[Value]string // as typed after "let"
}

// A Measure is one named reading of a roll.
type Measure struct {
	Name  string
	Value Value
	// Labels, if any, name the outcomes 0, 1, 2 and so on.
	Labels []string
}

// Scored returns the roll whose only measure, "score", is v.
func Scored(v Value) Roll {
	return Roll{Measures: []Measure{{Name: scoreName, Value: v}}}
}

const scoreName = "score"

func (r Roll) values() []Value {
	values := make([]Value, len(r.Measures))
	for i, m := range r.Measures {
		values[i] = m.Value
	}
	return values
}
