// Package search improves priority lists by playing them.
//
// It is policy iteration with a list as the policy (Lagoudakis and Parr, "Reinforcement learning as
// classification", 2003). In each lesson the pupil plays some fights, and at each of its decisions every
// move is played out on the same dice (survey.go). That one survey prices thousands of edits at no further
// cost in fights: any entry, at any place, under a test of anything that can change (edit.go, facts.go).
// The best are then raced against the list in whole fights (pupil.go), and the end is confirmed on fresh dice.
package search

import (
	"cmp"
	"context"
	"slices"

	"github.com/balancelab/balancelab/dice"
	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/internal/program"
	"github.com/balancelab/balancelab/sim/internal/spar"
)

// UsualWork is the budget of play = "searched", in steps of a fight: about one for each move.
const UsualWork = 2_500_000

// seed is the search's own, so that a cell has the same lists in every run and replay.
const seed = 0x5ea2c4ed_11575

// A lesson is one round of the search.
type lesson struct {
	take  func(p *pupil, score score, stream dice.Stream, work int) error
	share int // of the work
	score score
}

type score = func(spar.Result) float64

func byLead(weight float64) score { return func(r spar.Result) float64 { return r.Score(weight) } }

// Early lessons are short and go by the lead, to find large gains quickly. Late ones go by wins.
var (
	firstScore, lastScore = byLead(0.8), byLead(0.1)

	lessons = []lesson{
		{(*pupil).learn, 2, firstScore},
		{(*pupil).forgo, 2, firstScore},
		{(*pupil).learn, 2, firstScore},
		{(*pupil).learn, 3, firstScore},
		{(*pupil).forgo, 2, byLead(0.7)},
		{(*pupil).learn, 3, byLead(0.7)},
		{(*pupil).learn, 4, byLead(0.6)},
		{(*pupil).forgo, 2, byLead(0.4)},
		{(*pupil).learn, 5, byLead(0.4)},
		{(*pupil).learn, 6, byLead(0.2)},
		{(*pupil).learn, 7, lastScore},
		{(*pupil).tidy, 2, lastScore},
		{(*pupil).tidy, 1, lastScore}, // one edit may leave another rule idle
		{(*pupil).bound, 1, lastScore},
	}
)

// The shares of the work that come before the lessons, and after.
const startShare, confirmShare = 2, 2

// A Finding is the list that was found for a role.
type Finding struct {
	spar.Role
	List     []model.Entry
	Improved bool // or else List is the one that it started with
	// Wins is the share of fresh fights that its side won by List, and Before by the list that it started
	// with, on the same dice. In both, the other roles play by what was found for them.
	Wins, Before float64
	// StandardError is that of the difference between the two.
	StandardError float64
	Fights        int
}

// Improve searches for better lists for some roles, each to serve in all of some fights in which everybody has one.
// They share the work, and learn side by side: in each lesson, against what the others had after the last.
// A role keeps the list that it has in the first fight unless the new one beats those that it has, on fresh dice.
func Improve(ctx context.Context, rules *model.Rules, fights []model.Fight, roles []spar.Role, work int) ([]Finding, error) {
	shares := startShare + confirmShare
	for _, l := range lessons {
		shares += l.share
	}
	share, stream := work/max(len(roles), 1)/shares, dice.NewStream(seed)
	var pupils []*pupil
	for _, role := range roles {
		start, err := bestStart(rules, fights, role, stream.Fork(0), startShare*share)
		if err != nil {
			return nil, err
		}
		pupils = append(pupils, newPupil(rules, fights, role, start))
	}
	phase := uint64(0)
	each := func(do func(p *pupil, stream dice.Stream) error) error {
		lists := spar.Lists{}
		for _, p := range pupils {
			lists[p.role] = p.written(p.list)
		}
		phase++
		for _, p := range pupils {
			p.others = lists
			if err := cmp.Or(do(p, stream.Fork(phase)), ctx.Err()); err != nil {
				return err
			}
		}
		return nil
	}
	for _, l := range lessons {
		if err := each(func(p *pupil, s dice.Stream) error { return l.take(p, l.score, s, l.share*share) }); err != nil {
			return nil, err
		}
	}
	var findings []Finding
	err := each(func(p *pupil, s dice.Stream) error {
		found, err := p.confirm(s, confirmShare*share)
		findings = append(findings, found)
		return err
	})
	return findings, err
}

// outlasting puts first all that a list does for its own side, overdrawn where the rules allow that. Such
// a plan pays only as a whole, so no single edit leads to it.
func outlasting(rules *model.Rules, c *model.Combatant) []model.Entry {
	const mostOverdrawn = "uses < 8"
	var first []model.Entry
	choices := spar.Choices(rules, c)
	for _, e := range slices.Backward(c.Priority) { // an action's last entry is its widest
		action := rules.Actions[e.Action]
		if action == nil || e.Overdraw || program.AimsAtFoes(action) || slices.ContainsFunc(first, func(f model.Entry) bool { return f.Action == e.Action }) {
			continue
		}
		if slices.ContainsFunc(choices, func(o model.Entry) bool { return o.Action == e.Action && o.Overdraw }) {
			e = spar.When(e, mostOverdrawn)
			e.Overdraw = true
		}
		first = append(first, e)
	}
	return spar.Menu(first, c.Priority)
}

// bestStart returns, of the lists that a role has in some fights and one made to outlast, the one that does best in all of them.
// It goes by wins, as those who outlast win narrowly.
func bestStart(rules *model.Rules, fights []model.Fight, role spar.Role, stream dice.Stream, work int) ([]model.Entry, error) {
	var lists [][]model.Entry
	add := func(list []model.Entry) {
		if !slices.ContainsFunc(lists, func(known []model.Entry) bool { return slices.EqualFunc(known, list, spar.Same) }) {
			lists = append(lists, list)
		}
	}
	for _, fight := range fights {
		add(role.In(fight).Priority)
	}
	add(outlasting(rules, role.In(fights[0])))
	if len(lists) == 1 {
		return lists[0], nil
	}
	scores := make([]float64, len(lists))
	for i, fight := range fights {
		ring, err := spar.New(rules, fight, spar.Lists{role: spar.Menu(lists...)})
		if err != nil {
			return nil, err
		}
		ring.Back(role.Side)
		trials := 0
		for j, list := range lists {
			ring.Use(role, list)
			for trial := 0; trial < trials || j == 0 && ring.Work <= work/len(fights)/len(lists); trial++ {
				scores[j] += lastScore(ring.Play(stream.Fork(uint64(i)).Fork(uint64(trial))))
				if trials = max(trials, trial+1); ring.Fault != nil {
					return nil, ring.Fault
				}
			}
		}
	}
	return lists[slices.Index(scores, slices.Max(scores))], nil
}

// confirm plays the pupil's list against the one that it had in each fight, on dice that neither has met.
func (p *pupil) confirm(stream dice.Stream, work int) (Finding, error) {
	trials := max(work/2/p.fightWork/len(p.fights), 4)
	found := Finding{Role: p.role, List: spar.Menu(p.written(p.list)), Fights: trials * len(p.fights)}
	var before, wins, scores spar.Gain
	for i, fight := range p.fights {
		old := p.role.In(fight).Priority
		ring, err := p.enter(fight, old)
		if err != nil {
			return found, err
		}
		var results [2][]spar.Result
		for j, list := range [][]model.Entry{old, found.List} {
			ring.Use(p.role, list)
			for trial := range trials {
				if results[j] = append(results[j], ring.Play(stream.Fork(uint64(i*trials+trial)))); ring.Fault != nil {
					return found, ring.Fault
				}
			}
		}
		for trial, was := range results[0] {
			is := results[1][trial]
			before.Add(was.Won)
			wins.Add(is.Won - was.Won)
			scores.Add(lastScore(is) - lastScore(was))
		}
	}
	found.Before, found.Wins = before.Mean(), before.Mean()
	if found.Improved = scores.Sum > 0 && wins.Sum >= 0; found.Improved {
		found.Wins, found.StandardError = (before.Sum+wins.Sum)/wins.N, wins.StandardError()
	} else {
		found.List = slices.Clone(p.role.In(p.fights[0]).Priority)
	}
	return found, nil
}
