package tree

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/balancelab/balancelab/internal/diag"
)

// Limits on a document, far above real use.
const (
	MaxFileSize = 16 << 20 // bytes
	MaxDepth    = 64       // tables and arrays inside one another
)

// ReadFile reads and parses a TOML file.
func ReadFile(name string) (*Node, error) {
	data, err := ReadBytes(name)
	if err != nil {
		return nil, err
	}
	return Parse(name, data)
}

// ReadBytes reads a file, but no more of it than shows that it is past MaxFileSize.
func ReadBytes(name string) ([]byte, error) {
	f, err := os.Open(name)
	if err != nil {
		return nil, fileError(name, err)
	}
	defer f.Close()
	return readAll(name, f)
}

func readAll(name string, r io.Reader) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(r, MaxFileSize+1))
	if err != nil {
		return nil, fileError(name, err)
	}
	return data, checkSize(name, data)
}

// ReadText reads a file of text that is not TOML.
func ReadText(name string) (string, error) {
	data, err := ReadBytes(name)
	if err == nil {
		data, err = toUTF8(name, data)
	}
	return string(data), err
}

// ReadTextFrom is ReadText for a stream.
func ReadTextFrom(name string, r io.Reader) (string, error) {
	data, err := readAll(name, r)
	if err == nil {
		data, err = toUTF8(name, data)
	}
	return string(data), err
}

func fileError(name string, err error) error {
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		err = inner.Err
	}
	return diag.List{{File: name, Message: err.Error()}}
}

func checkSize(name string, data []byte) error {
	if len(data) > MaxFileSize {
		return fileError(name, fmt.Errorf("larger than the limit of %d MiB for a file", MaxFileSize>>20))
	}
	return nil
}

// toUTF8 obeys a byte order mark, and leaves text without one as it is.
func toUTF8(name string, data []byte) ([]byte, error) {
	if err := checkSize(name, data); err != nil {
		return nil, err
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return nil, fileError(name, err)
	}
	return text, nil
}
