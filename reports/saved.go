package reports

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"

	"github.com/balancelab/balancelab/internal/jsonfile"
	"github.com/balancelab/balancelab/sim/result"
)

// A savedFile is the JSON of a report.
type savedFile struct {
	path string
}

// read passes the file's text to use, and names the file in an error.
func (f *savedFile) read(use func(io.Reader) error) error {
	in, err := os.Open(f.path)
	if err != nil {
		return err
	}
	defer in.Close()
	if err := use(jsonfile.Text(in)); err != nil {
		return fmt.Errorf("%s: %w", f.path, err)
	}
	return nil
}

// errEnough ends the reading of a file early.
var errEnough = errors.New("enough has been read")

// identify reads as far as the key that tells the file's kind.
func (f *savedFile) identify() (found kind, err error) {
	err = f.read(func(in io.Reader) error {
		d := json.NewDecoder(in)
		var newer error
		err := jsonfile.Members(d, func(key string, d *json.Decoder) (err error) {
			if key == "format" {
				var format int
				if err = d.Decode(&format); format > result.Format {
					newer = fmt.Errorf("the file has format %d, and this version knows up to %d; upgrade balance to read it", format, result.Format)
				}
				return err
			}
			if k, known := kinds[key]; known {
				found = k
				return errEnough
			}
			return d.Decode(new(json.RawMessage))
		})
		switch {
		case found.name == runKind.name: // its reader knows which formats it has
			return nil
		case newer != nil || errors.Is(err, errEnough):
			return newer
		case jsonfile.IsTruncated(err):
			found = runKind // the likeliest, whose reader says how it is cut short
			return nil
		case jsonfile.IsMalformed(err):
			return fmt.Errorf("not a report, or one that was edited: %w; a command writes one with --format json", err)
		case err != nil && !errors.Is(err, jsonfile.ErrShape):
			return err
		}
		return errors.New("not a report: a command writes one with --format json")
	})
	return found, err
}

// decode reads a file that holds one value.
func (f *savedFile) decode(value any) error {
	return f.read(func(in io.Reader) error {
		d := json.NewDecoder(in)
		if err := d.Decode(value); err != nil {
			return damage(d, err)
		}
		return damage(d, atEnd(d))
	})
}

// guard draws a report, and puts a fault of drawing down to the file or, if f is nil, to the result.
// Drawing trusts the lists of a result to match in length, which those of an edited one may not.
func (f *savedFile) guard(draw func() error) (err error) {
	defer func() {
		switch fault := recover().(type) {
		case nil:
		case unreadable:
			err = fault.error
		case runtime.Error:
			if f == nil {
				err = fmt.Errorf("the parts of the result do not fit together (%w); draw it as its package returned it", fault)
			} else {
				err = fmt.Errorf("%s: the file is damaged: its parts do not fit together (%w); write it again", f.path, fault)
			}
		default:
			panic(fault)
		}
	}()
	return draw()
}

// unreadable carries an error out of a sequence of events to guard.
type unreadable struct{ error }

func atEnd(d *json.Decoder) error {
	if _, err := d.Token(); !errors.Is(err, io.EOF) {
		return errors.New("text follows its end")
	}
	return nil
}

// damage puts an error of decoding, if there is one, into a user's words.
func damage(d *json.Decoder, err error) error {
	switch {
	case err == nil:
		return nil
	case jsonfile.IsTruncated(err):
		return errors.New("the file is truncated; write it again")
	}
	return fmt.Errorf("the file is damaged after byte %d: %w; write it again", d.InputOffset(), err)
}
