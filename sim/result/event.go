package result

// A Replay is one trial, blow by blow.
type Replay struct {
	Name      string  `json:"name"`
	Version   string  `json:"version"`
	RulesHash string  `json:"rules_hash"`
	Seed      uint64  `json:"seed"`
	Cell      int     `json:"cell"`
	At        At      `json:"at,omitempty"` // the cell's value on each axis
	Trial     int64   `json:"trial"`
	Clock     string  `json:"clock"` // "rounds" or "realtime"
	Events    []Event `json:"events,omitempty"`
}

// An Event is one thing that happened in a trial. Its Kind says which fields are set.
type Event struct {
	Time    float64   `json:"time"` // round number or seconds, within its fight
	Kind    EventKind `json:"kind"`
	Actor   string    `json:"actor,omitempty"`   // a seat, such as a1
	Target  string    `json:"target,omitempty"`  // a seat
	Subject string    `json:"subject,omitempty"` // the action, condition, attribute, trigger, item or room
	Outcome string    `json:"outcome,omitempty"`

	Dice      []Roll     `json:"dice,omitempty"`
	Modifiers []Modifier `json:"modifiers,omitempty"` // added to the dice
	Steps     []Modifier `json:"steps,omitempty"`     // the running amount after each later step
	Total     float64    `json:"total"`               // the roll with its modifiers, or the change made
	DC        float64    `json:"dc,omitempty"`
	DCParts   []Modifier `json:"dc_parts,omitempty"`  // given when situations moved the DC
	Advantage []Modifier `json:"advantage,omitempty"` // the sign of their sum decides
	Left      float64    `json:"left"`                // health, resource or stacks afterwards
	Max       float64    `json:"max,omitempty"`       // maximum health
	Lasts     float64    `json:"lasts,omitempty"`     // rounds or seconds
	Position  []float64  `json:"position,omitempty"`  // x and y, in tiles
}

// A Roll is one term of dice as it fell.
type Roll struct {
	Dice  string `json:"dice"` // such as 2d6 or 2d20kl1
	Faces []int  `json:"faces"`
}

// A Modifier is a named number.
type Modifier struct {
	Name  string  `json:"name"`
	Value float64 `json:"value"`
}

// An EventKind names a kind of Event. Later versions may add kinds.
type EventKind string

// The kinds of event, each with the fields that it sets.
const (
	EventEnter      EventKind = "enter"      // Actor, Subject (its name), Left, Max, Position; Target is its summoner, if any
	EventInitiative EventKind = "initiative" // Actor, Dice, Modifiers, Total; in fight order
	EventUse        EventKind = "use"        // Actor, Target (the first), Subject; Outcome "refused" if taken back
	EventSkip       EventKind = "skip"       // Actor, Outcome (why its turn passed)
	EventCast       EventKind = "cast"       // Actor, Subject, Dice, Modifiers, Total, DC, Outcome: misfire, fizzle, landed or crit
	EventResist     EventKind = "resist"     // Actor (who resists), Subject (the save), as cast; Outcome: resisted, partial or full
	EventPay        EventKind = "pay"        // Actor, Subject (resource or item), Total, Left
	EventDamage     EventKind = "damage"     // Actor, Target, Subject (its cause), Outcome (its kind), Dice, Modifiers, Steps, Total, Left, Max
	EventHeal       EventKind = "heal"       // as damage, without a kind
	EventModify     EventKind = "modify"     // Target, Subject, Total, Left; Outcome is the new text, if text; Max if it is health
	EventRegen      EventKind = "regen"      // Target, Subject, Total, Left; Max if it is health
	EventApply      EventKind = "apply"      // Actor, Target, Subject, Left, Lasts (0: for good); Outcome "immune" or "ignored" if it failed
	EventRemove     EventKind = "remove"     // Target, Subject, Outcome: expired, removed or down
	EventDown       EventKind = "down"       // Actor (the cause), Target
	EventRevive     EventKind = "revive"     // Target
	EventXP         EventKind = "xp"         // Actor, Total, Left (its level now)
	EventMove       EventKind = "move"       // Actor, Position
	EventWindup     EventKind = "windup"     // Actor, Target, Subject, Lasts
	EventShoot      EventKind = "shoot"      // Actor, Target, Subject, Lasts
	EventWhiff      EventKind = "whiff"      // Actor, Subject, Outcome (why)
	EventLift       EventKind = "lift"       // Actor, Target, Lasts
	EventTrigger    EventKind = "trigger"    // Actor, Subject, Outcome (the event)
	EventWear       EventKind = "wear"       // Actor, Subject, Total, Left
	EventRoom       EventKind = "room"       // Subject
	EventLoot       EventKind = "loot"       // Target, Subject, Total, Left
	EventRest       EventKind = "rest"       // Target, Subject (the resource), Total, Left; Max if it is health
	EventCheck      EventKind = "check"      // as cast, for a check of the ruleset's own: Actor (who rolls), Subject (the check); without Dice once triggers have changed it
	EventRoll       EventKind = "roll"       // Actor, Subject (what the dice are for), Dice, Total; Steps if that is not their sum; Outcome yes or no if they decide a branch
	EventDivert     EventKind = "divert"     // Actor; Target, if it redirects and does not cancel what is pending
	EventLeave      EventKind = "leave"      // Actor, who leaves the fight without going down
	EventEnd        EventKind = "end"        // Outcome: win.a, win.b, draw or timeout; Subject is the room, if it ends only that
)
