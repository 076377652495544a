package safefile

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// holds asserts that a file has these contents, in a folder of so many entries.
func holds(t *testing.T, path, want string, entries int) {
	t.Helper()
	got, err := Read(path)
	must(t, err)
	found, err := os.ReadDir(filepath.Dir(path))
	must(t, err)
	if string(got) != want || len(found) != entries {
		t.Errorf("got %q among %v, want %q among %d entries", got, found, want, entries)
	}
}

func TestAFailedWriteLeavesTheEarlierFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "results.json")
	must(t, WriteBytes(path, []byte("earlier")))
	full := errors.New("the disk is full")
	err := Write(path, func(w io.Writer) error {
		_, err := w.Write(make([]byte, 1<<20))
		return errors.Join(err, full)
	})
	if !errors.Is(err, full) {
		t.Errorf("got %v, want the failure", err)
	}
	must(t, Writable(path))
	holds(t, path, "earlier", 1)
}

func TestAbandonRemovesAWriteUnderWay(t *testing.T) {
	path := filepath.Join(t.TempDir(), "results.json")
	must(t, WriteBytes(path, []byte("earlier")))
	err := Write(path, func(io.Writer) error {
		Abandon()
		holds(t, path, "earlier", 1)
		return nil
	})
	if err == nil {
		t.Error("an abandoned write reported success")
	}
}

func TestWriteKeepsLinksAndPermissions(t *testing.T) {
	dir := t.TempDir()
	target, link := filepath.Join(dir, "rules.md"), filepath.Join(dir, "link.md")
	must(t, os.WriteFile(target, nil, 0o600))
	if err := os.Symlink(target, link); err != nil {
		t.Skip("this system has no links:", err)
	}
	must(t, WriteBytes(link, []byte("new")))
	holds(t, target, "new", 2)
	if info, err := os.Stat(target); err != nil || info.Mode().Perm() != 0o600 {
		t.Errorf("the permissions changed: %v, %v", info, err)
	}
}

func TestWritableNamesTheCause(t *testing.T) {
	dir := t.TempDir()
	must(t, os.WriteFile(filepath.Join(dir, "locked"), nil, 0o400))
	for name, want := range map[string]string{".": "folder", "absent/file": "make its folder", "locked": "read-only"} {
		if err := Writable(filepath.Join(dir, name)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", name, err, want)
		}
	}
}

func TestReadStopsAtTheLimit(t *testing.T) {
	path := filepath.Join(t.TempDir(), "table.csv")
	must(t, WriteBytes(path, nil))
	must(t, os.Truncate(path, MaxSize))
	_, err := Read(path)
	must(t, err)
	must(t, os.Truncate(path, MaxSize+1))
	if _, err := Read(path); !errors.Is(err, ErrTooLarge) {
		t.Errorf("a file: got %v", err)
	}
	if _, err := Drain("input", strings.NewReader("12345"), 4); !errors.Is(err, ErrTooLarge) {
		t.Errorf("a stream: got %v", err)
	}
}
