package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"io"
	"io/fs"
	"testing"
)

var program = []file{{"balance", 0o755, []byte("code")}}

func ok[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func TestTarballHoldsAnExecutableInAFolder(t *testing.T) {
	archive := tar.NewReader(ok(gzip.NewReader(bytes.NewReader(ok(tarball("v1", program))(t))))(t))
	header := ok(archive.Next())(t)
	if content := ok(io.ReadAll(archive))(t); header.Name != "v1/balance" || header.Mode != 0o755 || string(content) != "code" {
		t.Errorf("got %+v holding %q", header, content)
	}
}

func TestZipHoldsTheProgramInAFolder(t *testing.T) {
	data := ok(zipFile("v1", program))(t)
	archive := ok(zip.NewReader(bytes.NewReader(data), int64(len(data))))(t)
	if content := ok(fs.ReadFile(archive, "v1/balance"))(t); string(content) != "code" {
		t.Errorf("got %q", content)
	}
}
