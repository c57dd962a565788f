package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/balancelab/balancelab/internal/atomicfile"
)

// An outFile is one that a flag names for a command to write.
type outFile struct{ flag, path string }

// addExtra adds a flag for a file that is written beside the result. It is checked as --out is, before any work is done.
func (o *output) addExtra(flag, usage string) *outFile {
	f := &outFile{flag: flag}
	o.cmd.Flags().StringVar(&f.path, flag, "", usage)
	o.extras = append(o.extras, f)
	return f
}

// write writes the file, if the flag was given.
func (f *outFile) write(text string) error {
	if f.path == "" {
		return nil
	}
	return atomicfile.Write(f.path, verbatim(text))
}

// files returns all that the command will write.
func (o *output) files() []*outFile {
	all := append([]*outFile{{"out", o.path}}, o.extras...)
	return slices.DeleteFunc(all, func(f *outFile) bool { return f.path == "" })
}

// checkFiles finds a file that cannot be written, or is named twice, or is among the arguments.
func (o *output) checkFiles(args []string) error {
	if err := o.spare(slices.DeleteFunc(slices.Clone(args), isAbsent)...); err != nil {
		return err
	}
	for _, f := range o.files() {
		if f.flag != "out" && sameFile(f.path, o.path) {
			return fmt.Errorf("--%s and --out are both %s; give each its own file", f.flag, f.path)
		}
		if err := atomicfile.Check(f.path); err != nil {
			return err
		}
	}
	return nil
}

// spare refuses to write over one of the command's inputs.
func (o *output) spare(inputs ...string) error {
	for _, f := range o.files() {
		if slices.ContainsFunc(inputs, func(input string) bool { return sameFile(input, f.path) }) {
			return fmt.Errorf("--%s: %s is an input of this command; choose another file", f.flag, f.path)
		}
	}
	return nil
}

// sameFile reports whether two paths lead to one regular file, or will once it is written.
func sameFile(a, b string) bool {
	if a == "" || b == "" {
		return false
	}
	if isAbsent(a) && isAbsent(b) {
		wholeA, errA := filepath.Abs(a)
		wholeB, errB := filepath.Abs(b)
		return errA == nil && errB == nil && wholeA == wholeB
	}
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && infoA.Mode().IsRegular() && os.SameFile(infoA, infoB)
}

func isAbsent(path string) bool {
	_, err := os.Stat(path)
	return errors.Is(err, fs.ErrNotExist)
}
