// Release builds the archives that users download, and their checksums. Run it from the
// module's root:
//
//	go run ./internal/release
//
// The same sources and Go version give the same bytes.
package main

import (
	"crypto/sha256"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/balancelab/balancelab/internal/atomicfile"
	"github.com/balancelab/balancelab/internal/version"
)

const allTargets = "linux/amd64,linux/arm64,darwin/amd64,darwin/arm64,windows/amd64,windows/arm64"

func main() {
	out := flag.String("out", "dist", "the `folder` to write to")
	targets := flag.String("targets", allTargets, "a `list` of OS/ARCH")
	flag.Parse()
	log.SetFlags(0)
	if err := release(*out, strings.Split(*targets, ",")); err != nil {
		log.Fatal(err)
	}
}

func release(dir string, targets []string) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	var sums strings.Builder
	for _, target := range targets {
		name, archive, err := pack(target)
		if err != nil {
			return fmt.Errorf("%s: %w", target, err)
		}
		if err := save(filepath.Join(dir, name), archive); err != nil {
			return err
		}
		fmt.Fprintf(&sums, "%x  %s\n", sha256.Sum256(archive), name)
	}
	return save(filepath.Join(dir, "SHA256SUMS"), []byte(sums.String()))
}

// pack returns the archive for one target.
func pack(target string) (name string, archive []byte, err error) {
	system, arch, _ := strings.Cut(target, "/")
	program, extension, compress := "balance", ".tar.gz", tarball
	if system == "windows" {
		program, extension, compress = "balance.exe", ".zip", zipFile
	}
	files, err := manual()
	if err != nil {
		return "", nil, err
	}
	binary, err := build(system, arch)
	if err != nil {
		return "", nil, err
	}
	folder := fmt.Sprintf("balance_%s_%s_%s", version.String(), system, arch)
	archive, err = compress(folder, append(files, file{program, 0o755, binary}))
	return folder + extension, archive, err
}

func build(system, arch string) ([]byte, error) {
	dir, err := os.MkdirTemp("", "release")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	path := filepath.Join(dir, "balance")
	cmd := exec.Command("go", "build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", path, "./cmd/balance")
	cmd.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+system, "GOARCH="+arch)
	cmd.Stderr = os.Stderr
	if err := cmd.Run(); err != nil {
		return nil, err
	}
	return os.ReadFile(path)
}

// manual returns the documents that travel with the program.
func manual() ([]file, error) {
	var files []file
	for _, pattern := range []string{"README.md", "CHANGELOG.md", "LICENSE*", "docs/*.md", "docs/*.png", "docs/*.svg", "docs/*/*"} {
		paths, _ := filepath.Glob(pattern) // fails only for a malformed pattern
		for _, path := range paths {
			content, err := os.ReadFile(path)
			if err != nil {
				return nil, err
			}
			files = append(files, file{filepath.ToSlash(path), 0o644, content})
		}
	}
	return files, nil
}

func save(path string, content []byte) error {
	log.Print(path)
	return atomicfile.Write(path, func(w io.Writer) error {
		_, err := w.Write(content)
		return err
	})
}
