package engine

import (
	"github.com/balancelab/balancelab/sim/internal/compile"
	"github.com/balancelab/balancelab/sim/internal/plane"
)

// At is [Body.At].
func (*Fight) At(b *Body, s slot) *int32 { return b.At(s) }

// Health is [Body.Health].
func (*Fight) Health(b *Body) int32 { return b.Health() }

// Stands is [Body.Stands].
func (*Fight) Stands(b *Body) bool { return b.Stands() }

// Place is [Body.Place].
func (*Fight) Place(b *Body) plane.Vector { return b.Place() }

// Sample is [Body.Sample].
func (*Fight) Sample(b *Body, c compile.Counter) *int64 { return b.Sample(c) }
