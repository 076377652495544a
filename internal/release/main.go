// Release builds the archives and checksums of "make dist". It runs from the
// repository's root.
package main

import (
	"bytes"
	"crypto/sha256"
	"flag"
	"fmt"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/vantage-dice/vantage/internal/safefile"
)

func main() {
	version := flag.String("version", "development", "the version that the programs report")
	out := flag.String("o", "dist", "the folder for the archives")
	flag.Parse()
	log.SetFlags(0)
	if err := release(*version, *out); err != nil {
		log.Fatal(err)
	}
}

func release(version, out string) error {
	if err := os.MkdirAll(out, 0o777); err != nil {
		return err
	}
	var sums bytes.Buffer
	for _, system := range []string{"linux", "darwin", "windows"} {
		for _, processor := range []string{"amd64", "arm64"} {
			files, err := contents(version, system, processor)
			if err != nil {
				return err
			}
			name, archive, err := pack(fmt.Sprintf("vantage-%s-%s-%s", version, system, processor), files, system == "windows")
			if err != nil {
				return err
			}
			if err := safefile.WriteBytes(filepath.Join(out, name), archive); err != nil {
				return err
			}
			fmt.Fprintf(&sums, "%x  %s\n", sha256.Sum256(archive), name)
			fmt.Println(filepath.Join(out, name))
		}
	}
	return safefile.WriteBytes(filepath.Join(out, "SHA256SUMS"), sums.Bytes())
}

// contents builds the programs for one system, and adds the manual to them.
func contents(version, system, processor string) (files []file, err error) {
	bin, err := os.MkdirTemp("", "vantage-release")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(bin) }()
	build := exec.Command("go", "build", "-trimpath", "-o", bin,
		"-ldflags=-s -w -X github.com/vantage-dice/vantage/internal/cli.version="+version, "./cmd/sim", "./cmd/report")
	build.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+system, "GOARCH="+processor)
	build.Stderr = os.Stderr
	if err := build.Run(); err != nil {
		return nil, fmt.Errorf("building for %s/%s: %w", system, processor, err)
	}
	if files, err = collect(os.DirFS(bin), 0o755, "."); err != nil {
		return nil, err
	}
	manual, err := collect(os.DirFS("."), 0o644, "LICENSE", "README.md", "docs", "examples")
	return append(files, manual...), err
}

func collect(folder fs.FS, mode fs.FileMode, roots ...string) (files []file, err error) {
	for _, root := range roots {
		err := fs.WalkDir(folder, root, func(path string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() || filepath.Ext(path) == ".go" {
				return err
			}
			data, err := fs.ReadFile(folder, path)
			files = append(files, file{path, mode, data})
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	return files, nil
}
