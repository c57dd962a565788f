package printable

import "testing"

func TestControlsAreSpeltOut(t *testing.T) {
	const text = "Flèche 火\x1b[2J\r\n\t\u009b\u202e"
	if got, want := Line(text), `Flèche 火\x1b[2J\r\n\t\u009b\u202e`; got != want {
		t.Errorf("Line gives %s, want %s", got, want)
	}
	if got, want := Lines(text), "Flèche 火\\x1b[2J\\r\n\t\\u009b\\u202e"; got != want {
		t.Errorf("Lines gives %q, want %q", got, want)
	}
}
