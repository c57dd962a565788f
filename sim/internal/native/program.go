package native

import (
	"bytes"
	"encoding/gob"
	"unsafe"

	"github.com/balancelab/balancelab/sim/internal/native/ir"
)

// A Program is ready to be compiled. Machines may share it.
type Program struct{ *ir.Program }

// Encode returns a program as [Decode] reads it.
func Encode(p *ir.Program) ([]byte, error) {
	var encoded bytes.Buffer
	err := gob.NewEncoder(&encoded).Encode(p)
	return encoded.Bytes(), err
}

// Decode reads a program.
func Decode(encoded []byte) (*Program, error) {
	p := &Program{new(ir.Program)}
	if err := gob.NewDecoder(bytes.NewReader(encoded)).Decode(p.Program); err != nil {
		return nil, err
	}
	for _, i := range p.InText {
		p.Constants[i] += uint64(uintptr(unsafe.Pointer(unsafe.StringData(p.Text))))
	}
	return p, nil
}
