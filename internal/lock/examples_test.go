package lock

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/vantage-dice/vantage/study"
	"github.com/vantage-dice/vantage/weapons"
)

func TestEveryExampleHasItsLock(t *testing.T) {
	paths, err := filepath.Glob("../../examples/*.toml")
	if err != nil || paths == nil {
		t.Fatalf("no examples: %v", err)
	}
	for _, path := range paths {
		s, _, err := study.Load(path, weapons.Defaults{})
		if err != nil {
			t.Fatal(err)
		}
		results, err := s.Run(t.Context(), study.Options{})
		if err != nil {
			t.Fatal(err)
		}
		if locked, err := os.ReadFile(PathFor(path)); err != nil || string(locked) != textOf(t, Of(s, results)) {
			t.Errorf("the lock of %s is missing or stale (%v); if its odds were meant to move, run sim lock on it", path, err)
		}
	}
}
