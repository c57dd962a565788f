package tactics

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/internal/program"
	"github.com/balancelab/balancelab/sim/internal/compile"
	"github.com/balancelab/balancelab/sim/internal/spar"
)

// devise writes the default lists of some roles. Each is made against the mere attacks of the
// others, and not against their finished lists, so it does not matter which comes first.
func devise(setup *model.Setup, fight model.Fight, roles []spar.Role) (spar.Lists, error) {
	rules, menus := setup.Rules, spar.Lists{}
	for _, role := range roles {
		menus[role] = program.Repertoire(rules, role.In(fight))
	}
	ring, err := spar.New(rules, fight, menus)
	if err != nil {
		return nil, err
	}
	var writers []*writer
	for _, role := range roles {
		if !role.In(fight).Random && len(menus[role]) > 0 {
			w := &writer{rehearsal: newRehearsal(ring, role), crawls: setup.Crawl != nil}
			w.known = w.options(menus[role])
			ring.Use(role, w.attacks())
			writers = append(writers, w)
		}
	}
	for _, w := range writers {
		w.enter()
		menus[w.role] = w.list()
	}
	return menus, nil
}

// A writer makes the default list of one role. Its times are in rounds or seconds.
type writer struct {
	*rehearsal
	known   []*option
	crawls  bool                 // and so the list must serve against other foes too
	windUps []*compile.Condition // a foe's own, which make its next turn much worse

	limit, length float64 // the most that the fight can last, and a guess
	span          int     // for which a move is followed
	dealt, taken  float64 // by its side, in a unit of time
	takenSpread   float64 // the variance of that
	purse         float64 // the pool that it will have had by the end
	fallback      float64 // the worth of the staple
	staple        *option // the best that it can always do for nothing
	blow, worst   float64 // of what it takes between two turns: the mean, weighted by size, and the most
	care          float64 // what its health is worth, in tenths: little if it would outlast the time, or can barely win in it
}

// attacks is the list by which the role plays while moves are followed: what harms and leaves nothing behind, hardest first.
func (w *writer) attacks() (list []model.Entry) {
	options := slices.DeleteFunc(slices.Clone(w.known), func(o *option) bool { return o.harm <= 0 })
	if slices.ContainsFunc(options, func(o *option) bool { return !o.lasts && o.cost == 0 }) {
		options = slices.DeleteFunc(options, func(o *option) bool { return o.lasts })
	}
	slices.SortStableFunc(options, func(x, y *option) int { return cmp.Or(compare(y.worth, x.worth), compare(x.cost, y.cost)) })
	for _, o := range options {
		list = append(list, o.line)
	}
	return list
}

// compare overlooks rounding.
func compare(x, y float64) int { return cmp.Compare(math.Round(x*1e6), math.Round(y*1e6)) }

func (w *writer) list() []model.Entry {
	if len(w.known) == 1 && !w.known[0].lasts && w.known[0].strikes && w.known[0].cost == 0 && w.known[0].spared == nil {
		return []model.Entry{w.known[0].line}
	}
	usual := w.scout()
	var lines []*line
	for _, o := range w.known {
		lines = append(lines, w.linesOf(o, usual)...)
	}
	w.order(lines)
	var blows []*line
	if w.duel() {
		blows = w.killingBlows(lines)
		w.keepPace(lines)
	}
	list := w.reachable(lines)
	if w.save(list); w.duel() {
		list = slices.Concat(blows, w.gamble(list))
	}
	return w.written(w.trimmed(list))
}

// takesTurns reports whether one action shuts out all others.
func (w *writer) takesTurns() bool { return !w.Plan.Realtime && len(w.Plan.Rules.Turn.Budget) == 0 }

func (w *writer) duel() bool { return w.takesTurns() && len(w.Bodies) == 2 }

// scout learns the pace of the fight. It returns the sequel of a pass.
func (w *writer) scout() sequel {
	const glance, shortest, longest, mostFollowed = 3, 2, 30, 6
	s := w.follow(nil, scene{allies: 1}, glance)
	w.dealt, w.taken, w.takenSpread = s.dealt/glance, s.taken/glance, s.takenVariance/glance
	w.Load(&w.opening)
	w.limit = float64(w.Horizon) / float64(w.Unit)
	w.length = min(longest, w.limit)
	for foes, pace := range []float64{w.taken, w.dealt} {
		if pace > 0 {
			w.length = min(w.length, float64(w.Left(w.body.Side^foes))/pace)
		}
	}
	w.care, w.worst, w.blow = 1, s.worst, s.squares/max(s.taken, 1)
	if spare := float64(w.Left(w.body.Side)) - float64(w.taken*(w.limit-1)); w.taken > 0 && !w.crawls {
		w.care = math.Round(5*math.Erfc(spare/math.Sqrt(2*(float64(w.takenSpread*w.limit)+1)))) / 10
	}
	if reach := w.dealt * w.limit / float64(w.Left(1-w.body.Side)); reach > 0.5 && !w.crawls { // a win that needs every turn has none to spare
		w.care = min(w.care, math.Round(20*max(reach-1, 0))/10)
	}
	w.length = max(w.length, shortest)
	w.span = min(max(int(math.Round(w.length*hurt)), shortest), mostFollowed)
	w.purse = w.poolLeft() + float64(s.regained/glance*w.length)
	for _, o := range w.known {
		if o.harm > 0 && w.always(o) && !w.Plan.Realtime && o.worth > w.fallback {
			w.fallback, w.staple = o.worth, o
		}
	}
	if !slices.ContainsFunc(w.known, func(o *option) bool { return o.lasts }) {
		return sequel{}
	}
	foe := w.Sides[1-w.body.Side][0]
	for _, c := range foe.Kind.Conditions {
		if w.duel() && w.Plan.Rules.Conditions[c.ID] != nil && slices.Contains(c.Sources, foe.Kind) {
			if next := w.follow(nil, scene{allies: hurt, target: foe, bears: c.ID}, 1); next.taken > 1.5*w.taken && next.taken <= w.worst {
				w.windUps = append(w.windUps, c)
			}
		}
	}
	return w.follow(nil, scene{allies: hurt}, w.span)
}

// swing values a sequel. Health is worth keeping only for one who would otherwise fall in time.
func (w *writer) swing(s sequel) float64 { return s.dealt - float64(w.care*s.taken) }

// always reports whether an option can be taken in every turn, on anybody who is in reach.
func (w *writer) always(o *option) bool { return o.cost == 0 && w.needsOnly(o, "") }

// needsOnly reports whether nothing but the want of one resource can keep an option from being taken.
func (w *writer) needsOnly(o *option, resource string) bool {
	a := o.entry.Action
	return len(a.Guards)+len(a.Aim.Guards) == 0 && !a.RefuseZero && w.cooldown(o) <= 1 &&
		!slices.ContainsFunc(a.Costs, func(c program.Cost) bool { return c.State != resource && !strings.HasPrefix(c.State, program.Budget) })
}

// counts reports whether a formula reads how often an option has been used.
func (w *writer) counts(o *option) bool { return w.body.Kind.State(compile.Uses+o.entry.ID) != nil }

func (w *writer) cooldown(o *option) float64 {
	return float64(o.entry.Cooldown()*w.Stretch) / float64(w.Unit)
}
