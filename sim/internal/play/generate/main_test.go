package main

import (
	"bytes"
	"os"
	"testing"
)

func TestTheEngineHasBeenTranslatedAsItIs(t *testing.T) {
	want, err := generate()
	if err != nil {
		t.Fatal(err)
	}
	if got, err := os.ReadFile("../engine.ir"); err != nil || !bytes.Equal(got, want) {
		t.Errorf("engine.ir is out of date (%v); run go generate ./sim/internal/play", err)
	}
}
