package main

import (
	"os"
	"path/filepath"
	"testing"
)

func TestKernelsAreUpToDate(t *testing.T) {
	files, err := generate()
	if err != nil || len(files) != 6 {
		t.Fatalf("generated %d files, want two for each of three targets: %v", len(files), err)
	}
	for name, want := range files {
		if got, err := os.ReadFile(filepath.Join("..", "kernel", name)); string(got) != want {
			t.Errorf("%s is stale (%v): run go generate ./sim/...", name, err)
		}
	}
}
