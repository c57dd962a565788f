package tree

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/balancelab/balancelab/internal/diag"
)

// Limits on a document, far above real use.
const (
	MaxFileSize = 16 << 20 // bytes
	MaxDepth    = 64       // tables and arrays inside one another
)

// A Store holds files. Their names are as package filepath makes them, wherever they lie.
type Store struct {
	FS fs.FS // nil for the disk
}

// Disk is the store of the operating system.
var Disk Store

func slashed(name string) string { return path.Clean(filepath.ToSlash(name)) }

// Open is [os.Open].
func (s Store) Open(name string) (fs.File, error) {
	if s.FS == nil {
		return os.Open(name)
	}
	return s.FS.Open(slashed(name))
}

// Stat is [os.Stat].
func (s Store) Stat(name string) (fs.FileInfo, error) {
	if s.FS == nil {
		return os.Stat(name)
	}
	return fs.Stat(s.FS, slashed(name))
}

// ReadDir is [os.ReadDir].
func (s Store) ReadDir(name string) ([]fs.DirEntry, error) {
	if s.FS == nil {
		return os.ReadDir(name)
	}
	return fs.ReadDir(s.FS, slashed(name))
}

// Has reports whether there is a file or a folder of that name.
func (s Store) Has(name string) bool {
	_, err := s.Stat(name)
	return err == nil
}

// IsFolder reports whether there is a folder of that name.
func (s Store) IsFolder(name string) bool {
	info, err := s.Stat(name)
	return err == nil && info.IsDir()
}

// ReadFile reads and parses a TOML file.
func (s Store) ReadFile(name string) (*Node, error) {
	data, err := s.ReadBytes(name)
	if err != nil {
		return nil, err
	}
	return Parse(name, data)
}

// ReadBytes reads a file, but no more of it than shows that it is past MaxFileSize.
func (s Store) ReadBytes(name string) ([]byte, error) {
	f, err := s.Open(name)
	if err != nil {
		return nil, fileError(name, err)
	}
	defer f.Close()
	return readAll(name, f)
}

// ReadUnlimited is ReadBytes for a file that may hold artwork too.
func (s Store) ReadUnlimited(name string) (data []byte, err error) {
	if s.FS == nil {
		data, err = os.ReadFile(name)
	} else {
		data, err = fs.ReadFile(s.FS, slashed(name))
	}
	if err != nil {
		return nil, fileError(name, err)
	}
	return data, nil
}

func readAll(name string, r io.Reader) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(r, MaxFileSize+1))
	if err != nil {
		return nil, fileError(name, err)
	}
	return data, checkSize(name, data)
}

// ReadText reads a file of text that is not TOML.
func (s Store) ReadText(name string) (string, error) {
	data, err := s.ReadBytes(name)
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
