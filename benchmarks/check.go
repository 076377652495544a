package main

import (
	"os"
	"path/filepath"
	"strings"
)

func init() { register("check", "sim check, at the size of the built-in study", check) }

// checkedStudy has the built-in study's 480 configurations, and an expectation on each.
const checkedStudy = `dice = "1..12"
weapon = [
  {name = "sum-d6", dice = "1d6"},
  {name = "threes-d6", dice = "1d6", scoring = "threes"},
  {name = "hits-d10", dice = "1d{0..9}", to_hit = "5 or less"},
]
expect = [{of = "sd", max = 10}]
`

func check(b *bench) error {
	sim, err := b.program("sim")
	if err != nil {
		return err
	}
	for name, text := range map[string]string{"same.toml": checkedStudy, "moved.toml": strings.Replace(checkedStudy, "5 or", "4 or", 1)} {
		if err := os.WriteFile(filepath.Join(b.dir, name), []byte(text), 0o600); err != nil {
			return err
		}
	}
	said, err := b.output(sim, "lock", "same.toml")
	if err != nil {
		return err
	}
	b.note("%s", strings.TrimSpace(said))
	best, err := b.best(
		b.process(sim, "lock", "same.toml"),
		b.process(sim, "check", "same.toml"),
		b.process(sim, "check", "moved.toml", "--lock", "same.lock", "--tolerance", "100%"),
	)
	if err != nil {
		return err
	}
	var rows [][]string
	for i, name := range []string{"sim lock", "sim check, no change", "sim check, one to-hit changed"} {
		rows = append(rows, []string{name, duration(best[i].wall), megabytes(best[i].peak)})
	}
	return b.table([]string{"command", "time", "memory"}, rows)
}
