package audit

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/balancelab/balancelab/internal/jsonfile"
	"github.com/balancelab/balancelab/internal/misuse"
)

// Holds reports whether a file is a saved audit or a shard of one. It leaves the
// faults of a file to whoever then reads it.
func Holds(path string) bool {
	in, err := os.Open(path)
	if err != nil {
		return false
	}
	defer in.Close()
	return jsonfile.Kind(in) == kind
}

// Read reads a saved audit. Its errors leave the file's name to the caller.
func Read(in io.Reader) (*Result, error) {
	if err := misuse.Nil(in); err != nil {
		return nil, err
	}
	var file struct {
		Result
		Shard any `json:"shard"`
	}
	levels, err := jsonfile.Read[Level](in, kind, format, &file, "levels")
	switch {
	case err != nil:
		return nil, err
	case file.Shard != nil:
		return nil, errors.New("this is one shard of an audit, not a result; join the shards with `balance merge`")
	case file.Kind != kind:
		return nil, errors.New("not an audit: `balance audit --format json` writes one")
	case len(levels) == 0 || slices.ContainsFunc(levels, Level.isDamaged):
		return nil, fmt.Errorf("the audit file is damaged: it lacks a level, or a level lacks matchups; %w", jsonfile.ErrDamaged)
	}
	file.Levels = levels
	return &file.Result, nil
}

func (l Level) isDamaged() bool {
	n := len(l.Standings)
	return n == 0 || len(l.Matchups) != n*(n-1)/2
}
