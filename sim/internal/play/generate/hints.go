package main

import "github.com/balancelab/balancelab/sim/internal/native/translate"

// What is known of the action under way, and all that the next sets anew.
const (
	action = " f.action f.actor f.Frames.1"
	aimed  = action + " f.target f.Frames.2"
	call   = aimed + " f.first f.last f.waited f.refused f.felled f.rolls f.amounts"
)

const (
	apart    = translate.Apart
	rare     = translate.Rare
	leftToGo = translate.LeftToGo
)

// A function is worth a hint if its code folds once some values are known, or if it is large and has many callers.
var hints = translate.Hints{
	Package: "github.com/balancelab/balancelab/sim/internal/policy",
	Root:    "engine.Fight.Trial",
	Funcs: map[string]translate.Hint{
		// The clock
		"engine.Fight.open":         {Keys: "source b"},
		"engine.Fight.regenerate":   {Keys: "b"},
		"engine.Fight.refillBudget": {Is: apart, Keys: "b"},
		"engine.Fight.takeTurn":     {Is: apart, Keys: "b decides"},
		"engine.Fight.wait":         {Is: apart},
		"engine.Fight.endInstant":   {Is: apart},
		"engine.Fight.nextDeadline": {Is: apart, Keys: "b"},

		// Decisions
		"engine.Fight.Decide":        {Keys: "b"},
		"engine.Body.cool":           {Is: apart, Keys: "b"},
		"engine.Fight.best":          {Is: apart, Keys: "b a test"},
		"engine.Fight.admits":        {Keys: "b a target"},
		"engine.Fight.gatherSeveral": {Is: apart, Keys: "a f.actor"},
		"engine.Fight.Apply":         {Is: apart, Keys: "b m.Entry m.Target", Spoils: call},
		"engine.Fight.Pass":          {Is: apart, Keys: "b"},
		"policy.Picked.Decide":       {Is: leftToGo}, // its list changes between trials

		// Walking
		"engine.Fight.measureFrom":  {Is: apart, Keys: "b"},
		"engine.Fight.setsOff":      {Is: apart, Keys: "b again"},
		"engine.Fight.moveTogether": {Is: apart},
		"engine.Fight.arrival":      {Is: rare},
		"engine.Fight.keepCourses":  {Is: rare},

		// Steps
		"engine.Fight.performOn":   {Keys: "first" + action, Keeps: action},
		"engine.Fight.run":         {Keys: "s" + aimed, Keeps: aimed},
		"engine.Fight.commit":      {Keys: action},
		"engine.Fight.landWaiting": {Is: apart, Keeps: aimed},
		"engine.each.runOnAll":     {Is: apart, Keys: "e" + aimed, Keeps: action},
		"engine.each.runOn":        {Keys: "e target" + action, Keeps: action},
		"engine.use.run":           {Is: apart, Keys: "u" + aimed, Keeps: aimed},
		"engine.repeat.run":        {Is: apart, Keys: "r" + aimed, Keeps: aimed},
		"engine.summon.run":        {Is: apart, Keys: "m" + aimed, Keeps: action},
		"engine.check.remember":    {Is: rare},
		"engine.Fight.vet":         {Is: rare},
		"engine.Fight.rollDice":    {Keys: "q s"},
		"dice.Term.rollByRules":    {Is: apart},

		// Health and conditions
		"engine.blow.follow":         {Is: rare, Keys: "f.actor f.target d.to", Keeps: aimed},
		"engine.Fight.healthChanged": {Keys: "source b"},
		"engine.Fight.fall":          {Is: rare, Keys: "b", Keeps: aimed},
		"engine.Fight.standUp":       {Is: rare},
		"engine.Fight.countSummons":  {Is: apart},
		"engine.Fight.runPulsesOf":   {Keys: "b c"},
		"engine.Fight.pulseFrom":     {Is: apart, Keys: "from b c"},
		"engine.Fight.runPulses":     {Keys: "b"},
		"engine.Fight.runExpiries":   {Keys: "b"},
		"engine.Fight.remove":        {Is: apart, Keys: "b c"},

		// Triggers
		"engine.Body.listenAfresh":  {Is: apart, Keys: "b"},
		"engine.Fight.listen":       {Keys: "list b h.event h.subject"},
		"engine.Fight.queue":        {Is: apart, Keys: "h.event h.subject"},
		"engine.Fight.runChain":     {Is: apart},
		"engine.Fight.interruptNow": {Is: apart, Keys: "h.event h.subject between", Keeps: aimed},
		"engine.Fight.interruptBy":  {Keys: "b h.event h.subject between"},
		"engine.Fight.cutIn":        {Is: apart},
		"engine.Fight.answers":      {Keys: "q.trigger q.owner"},
		"engine.Fight.fire":         {Is: apart, Keys: "q.trigger q.owner"},

		// Formulas
		"expr.Memory.get":        {Keys: "n"},
		"expr.Memory.Test":       {Keys: "f"},
		"expr.Memory.descend":    {Is: apart},
		"expr.Memory.fillNumber": {Is: rare},
		"expr.Memory.fillFlags":  {Is: rare},
		"expr.Memory.Fail":       {Is: leftToGo},
		"expr.Expr.Eval":         {Keys: "e"},
		"expr.Expr.verdict":      {Keys: "e"},
	},
	Distinct: []string{"engine.step", "engine.check", "engine.outcome", "engine.Entry"},
	Fixed:    []string{"engine.Roster", "engine.Plan.ofRoll", "expr.terms.trees"},
}
