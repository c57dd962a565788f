package audit

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/balancelab/balancelab/internal/printable"
	"github.com/balancelab/balancelab/sim/result"
)

const (
	// decisive is how much of a fighter's win rate must hang on an action for it to be overpowering.
	decisive = 0.25
	// crowding is the share of uses past which an action leaves no room for the others.
	crowding = 0.9
)

// actions judges each action of the fighter.
func (h *hearing) actions() {
	wins := h.strict(h.career(h.self, bySearch, h.pool.field(h.i)...).won())
	for _, k := range h.pool.Fighters[h.i].Knows {
		if h.Actions[k.ID].Void {
			continue
		}
		h.overpowering(k.ID, wins)
		if k.Shortfall != "" {
			h.unaffordable(k)
		} else if h.isLastToKnow(k.ID) {
			h.unused(k)
		}
	}
}

// figure returns the figures of one of the fighter's actions.
func (h *hearing) figure(id string) Action {
	return h.figures.Actions[slices.IndexFunc(h.figures.Actions, func(a Action) bool { return a.Fighter == h.self.name && a.Action == id })]
}

// overpowering reports an action that makes a fighter too strong, or that it uses for everything.
func (h *hearing) overpowering(id string, wins result.Estimate) {
	jury, knows := h.pool.jury(h.i), h.pool.Fighters[h.i].Knows
	banned := h.paired(duel{a: h.self, ban: id}, jury)
	if facts, defined := h.Actions[id]; !defined || facts.Basic || banned.change.Mean > -decisive {
		return
	}
	change, without, share := h.strict(banned.change), banned.won().Mean, h.figure(id).Share
	with := h.career(h.self, byDefault, jury...).won().Mean // bans are played by default lists
	otherAttacks := slices.DeleteFunc(slices.Clone(knows), func(k known) bool { return k.ID == id || !h.Actions[k.ID].Harms || k.Shortfall != "" })
	d := draft{size: -change.Value, aspect: h.self.name, Finding: Finding{Kind: ActionOverpowering, Subject: actionPath(id), Figure: &change}}
	switch {
	case change.High > -decisive:
		return
	case wins.Low > 0.5+h.Result.Limits.ClassMargin && math.Abs(without-0.5) < with-0.5 && !h.everybodyUses(id):
		d.Severity = Fail
		d.Message = fmt.Sprintf("%s is overpowering: %s%s wins %s with it and %s without.", id, h.self.name, atLevel(h.self.level), percent(with), percent(without))
	case share > crowding && len(otherAttacks) > 1:
		d.Severity = Note
		d.Message = fmt.Sprintf("%s crowds out the other attacks of %s%s, which wins %s without it.", id, h.self.name, atLevel(h.self.level), percent(without))
	default:
		return
	}
	d.Evidence = fmt.Sprintf("By the default lists a ban costs %.1f to %.1f points, over %s paired fights. It is %s of all that %s does.",
		-100*change.High, -100*max(change.Low, -1), printable.Count(banned.trials), percent(share), h.self.name)
	d.Command = h.against(h.self, jury).acrossBan(id).String()
	h.report(d)
}

// everybodyUses reports whether an action is common to the pool, and so sets nobody apart.
func (h *hearing) everybodyUses(id string) bool {
	users := slices.DeleteFunc(slices.Clone(h.figures.Actions), func(a Action) bool { return a.Action != id || a.Share == 0 })
	return len(users) == len(h.pool.Fighters)
}

// unaffordable reports an action that the fighter cannot pay for at the start, and never came to.
func (h *hearing) unaffordable(k known) {
	if h.usesIn(h.pool, h.i, k.ID).ever() {
		return
	}
	d := draft{aspect: h.self.name, size: -float64(h.pool.Level), Finding: Finding{
		Kind: ActionUnaffordable, Severity: Fail, Subject: actionPath(k.ID),
		Message:  fmt.Sprintf("%s cannot use %s with its starting kit%s.", h.self.name, k.ID, atLevel(h.self.level)),
		Evidence: sentence(k.Shortfall) + " It was never used, even in random play.",
		Command:  h.fight(h.self, h.self).only(k.ID).String(),
	}}
	if !h.Actions[k.ID].Taught { // anybody may use it who finds the means
		d.Severity, d.aspect = Note, ""
	}
	h.report(d)
}

// unused reports an action that nobody can use, that does nothing when used, or that nobody chooses.
func (h *hearing) unused(k known) {
	id, all := k.ID, h.history(k.ID)
	facts, defined := h.Actions[id]
	d := draft{Finding: Finding{Subject: actionPath(id), Severity: Note, Levels: []int{}}}
	shown := h.against(h.self, h.pool.panel(h.i))
	switch {
	case !defined || facts.Part: // it is built in, or serves in the steps of another
		return
	case all.uses == 0:
		d.Kind, d.Message = ActionUntested, id+" could not be used in any duel, so the audit cannot judge it."
		d.Evidence, shown = sentence(strings.TrimSuffix(fmt.Sprintf("%s never used it: %s", h.self, k.Obstacle), ": ")), h.fight(h.self, h.self).only(id)
	case all.health == 0 && facts.Harms && !facts.Lingers:
		d.Kind, d.Severity, d.Message = ActionNoEffect, Fail, id+" does nothing."
		d.Evidence, shown = fmt.Sprintf("It was used %s times and never dealt a point of damage.", printable.Count(int64(math.Round(all.uses)))), shown.only(id).showing("damage.a1")
	case all.placebos > 0 && !all.mattered:
		d.Kind, d.Message = ActionNoEffect, id+" changes nothing in a duel."
		d.Evidence = fmt.Sprintf("It is used, but without the modifiers of %s all of %s fights went just the same on the same dice.",
			list(facts.WorksThrough, "and"), printable.Count(all.placebos))
		shown = shown.acrossModifiers(facts.WorksThrough)
	case !all.chosen:
		h.dominated(&d, id, facts)
		shown = shown.acrossPlay().showing("uses.a1."+id, "win.a")
	default:
		return
	}
	d.Command = shown.String()
	h.report(d)
}

func (h *hearing) dominated(d *draft, id string, facts actionFacts) {
	d.Kind, d.Severity, d.Message = ActionDominated, Fail, id+" is never worth using."
	switch first := h.knowers(id)[0].pool.Level; {
	case facts.ForGroups:
		d.Severity, d.Message = Note, id+" is never worth using in a duel, though it may be in a group."
	case first > 1 && first == h.Pools[0].Level:
		d.Severity, d.Message = Note, fmt.Sprintf("%s is not worth using from level %d, though it may be before.", id, first)
	}
	d.Evidence = "No default or searched list takes it, at any level that was played."
	own := h.figure(id)
	var rival Action
	for _, k := range h.pool.Fighters[h.i].Knows {
		other, price := h.figure(k.ID), h.Actions[k.ID]
		cheaper := price.Cost <= facts.Cost && !price.CostVaries && !facts.CostVaries
		if other.Share > rival.Share && (other.PerUse > own.PerUse && cheaper || other.PerPoolPoint > own.PerPoolPoint && facts.Cost > 0) {
			rival = other
		}
	}
	if own.PerUse > 0 && rival.Share > 0 {
		d.Evidence += fmt.Sprintf(" For %s it is worth %s, and %s %s.", h.self, h.worth(own), rival.Action, h.worth(rival))
	}
}

func (d *design) worth(a Action) string {
	if d.Actions[a.Action].CostVaries {
		return fmt.Sprintf("%.1f health for a cost that varies", a.PerUse)
	}
	if cost := d.Actions[a.Action].Cost; cost > 0 {
		return fmt.Sprintf("%.1f health for %s of pool", a.PerUse, result.Label(cost))
	}
	return fmt.Sprintf("%.1f health for nothing", a.PerUse)
}
