package jsonfile

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// ErrDamaged marks a file that is of the right kind, but not whole.
var ErrDamaged = errors.New("write it again")

// ErrShape marks JSON of another shape than was wanted.
var ErrShape = errors.New("an object or a list is missing")

var errNewer = errors.New("upgrade balance to read it")

// Text returns the text of a saved file as UTF-8, without its byte order mark.
func Text(in io.Reader) io.Reader { return transform.NewReader(in, unicode.BOMOverride(transform.Nop)) }

// Read decodes a file of some kind, such as "result", up to the newest format. It
// returns the items of the member named list, and decodes the others into header.
func Read[T any](in io.Reader, kind string, newest int, header any, list string) ([]T, error) {
	d := json.NewDecoder(Text(in))
	var (
		items  []T
		format int
		others = map[string]json.RawMessage{}
	)
	err := Members(d, func(key string, d *json.Decoder) (err error) {
		if key == list {
			items = nil
			err = Items(d, func() error {
				items = append(items, *new(T))
				return d.Decode(&items[len(items)-1])
			})
			if errors.Is(err, ErrShape) {
				format = 0 // it is another command's file, which uses the key for something else
			}
			return err
		}
		var raw json.RawMessage
		if err := d.Decode(&raw); err != nil {
			return err
		}
		others[key] = raw
		if key == "format" && json.Unmarshal(raw, &format) == nil && format > newest {
			return fmt.Errorf("the %s file has format %d, and this version knows up to %d; %w", kind, format, newest, errNewer)
		}
		return nil
	})
	if err := verdict(d, err, kind, list, format); err != nil {
		return nil, err
	}
	text, err := json.Marshal(others)
	if err == nil {
		err = json.Unmarshal(text, header)
	}
	if err != nil {
		return nil, fmt.Errorf("the %s file is damaged: %w; %w", kind, err, ErrDamaged)
	}
	return items, nil
}

// verdict puts the outcome of reading a file's object into a user's words.
func verdict(d *json.Decoder, err error, kind, list string, format int) error {
	switch {
	case errors.Is(err, errNewer):
		return err
	case errors.Is(err, io.EOF) && d.InputOffset() == 0:
		return fmt.Errorf("the %s file is empty; %w", kind, ErrDamaged)
	case IsTruncated(err):
		return fmt.Errorf("the %s file is truncated; %w", kind, ErrDamaged)
	case err != nil && !errors.Is(err, ErrShape) && !IsMalformed(err):
		return err
	case format < 1:
		return fmt.Errorf("not %s file: those are JSON objects with a \"format\" number and a list of %s", withArticle(kind), list)
	case err != nil:
		return fmt.Errorf("the %s file is damaged near byte %d: %w; %w", kind, d.InputOffset(), err, ErrDamaged)
	}
	if _, err := d.Token(); !errors.Is(err, io.EOF) {
		return fmt.Errorf("the %s file is damaged: text follows its end; %w", kind, ErrDamaged)
	}
	return nil
}

// NewDecoder returns a decoder that keeps numbers of unknown type exact.
func NewDecoder(data []byte) *json.Decoder {
	d := json.NewDecoder(bytes.NewReader(data))
	d.UseNumber()
	return d
}

// IsTruncated reports whether an error of decoding comes of JSON that is cut short.
func IsTruncated(err error) bool {
	return errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF)
}

// IsMalformed reports whether it comes of text that is no JSON, or of a value of the wrong type.
func IsMalformed(err error) bool {
	_, syntax := errors.AsType[*json.SyntaxError](err)
	_, mistyped := errors.AsType[*json.UnmarshalTypeError](err)
	return syntax || mistyped
}

// Members reads an object in order. For each key, decode must read the value.
func Members(d *json.Decoder, decode func(key string, d *json.Decoder) error) error {
	return each(d, '{', func() error {
		token, err := d.Token()
		if err != nil {
			return err
		}
		key, _ := token.(string) // the decoder allows nothing else here
		return decode(key, d)
	})
}

// Items reads a list in order. Each call of decode must read one item.
func Items(d *json.Decoder, decode func() error) error { return each(d, '[', decode) }

func each(d *json.Decoder, bracket json.Delim, decode func() error) error {
	if token, err := d.Token(); token != bracket {
		return cmp.Or(err, ErrShape)
	}
	for d.More() {
		if err := decode(); err != nil {
			return err
		}
	}
	_, err := d.Token() // the decoder allows only the bracket's fellow
	return err
}

func withArticle(noun string) string {
	if strings.IndexAny(noun, "aeiou") == 0 {
		return "an " + noun
	}
	return "a " + noun
}
