package study

// A Selection picks configurations. An empty list picks all. Each name is as the
// user typed it: in any case, or several joined by commas.
type Selection struct {
	// Weapons names weapons and named rolls.
	Weapons, Ranges, Models, Levels []string
	Dice                            []int
}
