package sweep

import "slices"

// Where returns the items that pass a test.
func Where[T any](list []T, test func(T) bool) []T {
	var passed []T
	for _, item := range list {
		if test(item) {
			passed = append(passed, item)
		}
	}
	return passed
}

// All reports whether every item passes a test.
func All[T any](list []T, test func(T) bool) bool {
	return !slices.ContainsFunc(list, func(item T) bool { return !test(item) })
}

// Group gathers the items that have the same key, in the order in which each key first comes.
func Group[T any, K comparable](list []T, key func(T) K) [][]T {
	var groups [][]T
	places := map[K]int{}
	for _, item := range list {
		k := key(item)
		if _, seen := places[k]; !seen {
			places[k], groups = len(groups), append(groups, nil)
		}
		groups[places[k]] = append(groups[places[k]], item)
	}
	return groups
}
