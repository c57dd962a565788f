package reports

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"iter"
	"slices"

	"github.com/balancelab/balancelab/internal/jsonfile"
	"github.com/balancelab/balancelab/internal/misuse"
	"github.com/balancelab/balancelab/reports/internal/document"
	"github.com/balancelab/balancelab/reports/internal/replays"
	"github.com/balancelab/balancelab/reports/internal/text"
	"github.com/balancelab/balancelab/sim/result"
)

// JSONLines is a format of replays: a line that names the trial, then a line for each event.
const JSONLines Format = "jsonl"

// Replay returns a report on one trial, as [ReplayStream] does from its first event.
func Replay(r *result.Replay) *Report {
	if err := misuse.Nil(r); err != nil {
		return &Report{err: err}
	}
	return ReplayStream(r, slices.Values(r.Events), 0)
}

// ReplayStream returns a report on a trial of any length, which reads events anew each time
// it is written, in place of r's own. JSON, JSON Lines and CSV hold them all. The other formats
// tell up to 50,000, starting at the one numbered from, and say what they leave out.
func ReplayStream(r *result.Replay, events iter.Seq[result.Event], from int) *Report {
	if err := misuse.Nil(r, events); err != nil {
		return &Report{err: err}
	}
	head := *r
	head.Events = nil
	return &Report{
		describe: func() *document.Document { return replays.Describe(&head, events, max(from, 0)) },
		direct: map[Format]func(io.Writer) error{
			CSV:       func(w io.Writer) error { return text.CSV(w, replays.Data(&head, events)) },
			JSON:      func(w io.Writer) error { return writeReplay(w, head, events) },
			JSONLines: func(w io.Writer) error { return writeReplayLines(w, head, events) },
		},
	}
}

// writeReplay writes what encoding the whole replay would, an event at a time.
func writeReplay(w io.Writer, head result.Replay, events iter.Seq[result.Event]) error {
	var pending bytes.Buffer
	if err := newEncoder(&pending, "", indent).Encode(head); err != nil {
		return err
	}
	pending.Truncate(pending.Len() - len("\n}\n"))
	encoder := newEncoder(&pending, indent+indent, indent)
	before, end := ",\n"+indent+`"events": [`, "\n}\n"
	for event := range events {
		pending.WriteString(before + "\n" + indent + indent)
		if err := encoder.Encode(event); err != nil {
			return err
		}
		pending.Truncate(pending.Len() - len("\n"))
		if _, err := pending.WriteTo(w); err != nil {
			return err
		}
		before, end = ",", "\n"+indent+"]\n}\n"
	}
	pending.WriteString(end)
	_, err := pending.WriteTo(w)
	return err
}

func writeReplayLines(w io.Writer, head result.Replay, events iter.Seq[result.Event]) error {
	encoder := newEncoder(w, "", "")
	err := encoder.Encode(head)
	for event := range events {
		if err = cmp.Or(err, encoder.Encode(event)); err != nil {
			break
		}
	}
	return err
}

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
		event := func() error {
			var e result.Event
			switch err := d.Decode(&e); {
			case err != nil:
				return err
			case e.Kind == "":
				return errors.New("an event has no kind")
			case !see(e):
				return errEnough
			}
			return nil
		}
		others := map[string]*json.RawMessage{}
		err := jsonfile.Members(d, func(key string, d *json.Decoder) error {
			if key == "events" {
				return jsonfile.Items(d, event)
			}
			others[key] = new(json.RawMessage)
			return d.Decode(others[key])
		})
		for err == nil && d.More() {
			err = event()
		}
		if err != nil {
			return damage(d, err)
		}
		text, err := json.Marshal(others)
		return damage(d, cmp.Or(err, json.Unmarshal(text, head), atEnd(d)))
	})
}
