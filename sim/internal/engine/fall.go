package engine

import "github.com/balancelab/balancelab/sim/internal/compile"

// A wound is the last instant at which a body lost health, and the most that it had then. Only
// metrics read it, so it is no part of a [State].
type wound struct {
	at     moment
	health int32
}

// noteWound is told of the health that b had before it lost some.
func (f *Fight) noteWound(b *Body, before int32) {
	most := b.health
	if b.at != f.now {
		most = 0
	}
	b.wound = wound{f.now, max(most, before)}
}

// measureFall takes the samples of how b went down. A summon is nobody's loss. Until the fight is
// finished, Comeback holds 1 more than the side that was first to lose somebody.
func (f *Fight) measureFall(b *Body) {
	if b.Summoner >= 0 {
		return
	}
	if f.Tally[compile.Downed+b.Side] = 1; f.Tally[compile.Comeback] == 0 {
		f.Tally[compile.Comeback] = int64(1 + b.Side)
	}
	if !f.hasActed(b) && !b.Sheet.Structure {
		f.Tally[compile.DownedBeforeActing+b.Side] = 1
	}
	if w := b.wound; w.at == f.now && w.health >= f.fullHealth(b) {
		f.Tally[compile.DownedFromFull+b.Side] = 1
	}
}

func (f *Fight) hasActed(b *Body) bool {
	for _, e := range b.kind.entries {
		if e.action != nil && *b.Sample(e.action.uses) > 0 {
			return true
		}
	}
	return false
}

// fullHealth is the maximum of one who is down or, if that says nothing, its first health.
func (f *Fight) fullHealth(b *Body) int32 {
	if b.kind.tiedToHealth || f.Plan.Rules.Attributes.Roles.MaxHealth == "" {
		return b.Kind.Initial[compile.Health]
	}
	return int32(max(f.MaxHealth(b), 1))
}
