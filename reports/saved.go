package reports

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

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
	if err := use(transform.NewReader(in, unicode.BOMOverride(transform.Nop))); err != nil {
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
		err := members(d, func(key string) (err error) {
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
		case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
			found = runKind // the likeliest, whose reader says how it is cut short
			return nil
		case isMalformed(err):
			return fmt.Errorf("not a report, or one that was edited: %w; a command writes one with --format json", err)
		case err != nil && !errors.Is(err, errShape):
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

func openReplay(f *savedFile, options OpenOptions) (*Report, error) {
	head, err := f.replay(func(result.Event) bool { return true }) // so that nothing of a damaged file is drawn
	if err != nil {
		return nil, err
	}
	return ReplayStream(head, func(yield func(result.Event) bool) {
		if _, err := f.replay(yield); err != nil && !errors.Is(err, errEnough) {
			panic(unreadable{err})
		}
	}, options.From), nil
}

// replay passes on the events of a saved replay, from its list or the lines after it, and returns the rest.
func (f *savedFile) replay(see func(result.Event) bool) (*result.Replay, error) {
	head := new(result.Replay)
	return head, f.read(func(in io.Reader) error {
		d := json.NewDecoder(in)
		events := func() error {
			for d.More() {
				var e result.Event
				if err := d.Decode(&e); err != nil {
					return err
				}
				if e.Kind == "" {
					return errors.New("an event has no kind")
				}
				if !see(e) {
					return errEnough
				}
			}
			return nil
		}
		others := map[string]*json.RawMessage{}
		err := members(d, func(key string) error {
			if key == "events" {
				return between(d, '[', events)
			}
			others[key] = new(json.RawMessage)
			return d.Decode(others[key])
		})
		if err == nil {
			err = events()
		}
		if err != nil {
			return damage(d, err)
		}
		text, err := json.Marshal(others)
		return damage(d, cmp.Or(err, json.Unmarshal(text, head), atEnd(d)))
	})
}

var errShape = errors.New("an object or a list is missing")

// members reads an object. For each key, read must read the value.
func members(d *json.Decoder, read func(key string) error) error {
	return between(d, '{', func() error {
		for d.More() {
			key, err := d.Token()
			if err != nil {
				return err
			}
			if err := read(fmt.Sprint(key)); err != nil {
				return err
			}
		}
		return nil
	})
}

// between reads a bracket, then what it holds, and then its fellow.
func between(d *json.Decoder, bracket json.Delim, inside func() error) error {
	if token, err := d.Token(); token != bracket {
		return cmp.Or(err, errShape)
	}
	if err := inside(); err != nil {
		return err
	}
	_, err := d.Token()
	return err
}

func atEnd(d *json.Decoder) error {
	if _, err := d.Token(); !errors.Is(err, io.EOF) {
		return errors.New("text follows its end")
	}
	return nil
}

func isMalformed(err error) bool {
	_, syntax := errors.AsType[*json.SyntaxError](err)
	_, mistyped := errors.AsType[*json.UnmarshalTypeError](err)
	return syntax || mistyped
}

// damage puts an error of decoding, if there is one, into a user's words.
func damage(d *json.Decoder, err error) error {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		return errors.New("the file is truncated; write it again")
	}
	return fmt.Errorf("the file is damaged after byte %d: %w; write it again", d.InputOffset(), err)
}
