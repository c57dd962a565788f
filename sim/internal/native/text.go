package native

import "errors"

// Only what is used of these takes memory. The stack grows down to the code, which stops it as it cannot be written.
const (
	maxText  = 2 << 20 // more would outgrow the processor's caches, and be slower than Go
	maxStack = 16 << 20
)

// text is memory that can be run or written, but never both.
type text struct {
	bytes []byte
	used  int
}

// memory returns the text, and after it the counters of its units and then their stack.
func (t *text) memory() []byte { return t.bytes[:cap(t.bytes)] }

func (t *text) add(code []byte) error {
	if len(code) > len(t.bytes)-t.used {
		return errors.New("there is no room for more machine code")
	}
	t.used += (copy(t.bytes[t.used:], code) + 15) &^ 15
	return nil
}
