// Generate writes engine.ir: the engine's source as data, from which long runs compile machine code for their own rules.
package main

import (
	"log"
	"os"

	"github.com/balancelab/balancelab/sim/internal/native"
	"github.com/balancelab/balancelab/sim/internal/native/translate"
)

func main() {
	encoded, err := generate()
	if err == nil {
		err = os.WriteFile("engine.ir", encoded, 0o644)
	}
	if err != nil {
		log.Fatal(err)
	}
}

func generate() ([]byte, error) {
	p, err := translate.Translate(hints)
	if err != nil {
		return nil, err
	}
	return native.Encode(p)
}
