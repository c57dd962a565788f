package jsonfile

import (
	"cmp"
	"encoding/json"
	"io"
)

// Kind returns the "kind" that a file or its "shard" names, or "" if neither does. It
// reads no further than that, so it can tell the kind of a file that is cut short.
func Kind(in io.Reader) string {
	var own string
	var shard struct{ Kind string }
	d := json.NewDecoder(Text(in))
	_ = Members(d, func(key string, d *json.Decoder) error { // Read reports what is wrong with the file
		switch key {
		case "kind":
			return cmp.Or(d.Decode(&own), io.EOF)
		case "shard":
			return cmp.Or(d.Decode(&shard), io.EOF)
		}
		return d.Decode(new(json.RawMessage))
	})
	return cmp.Or(own, shard.Kind)
}
