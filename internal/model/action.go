package model

// Priority entries that are built in rather than defined under [actions].
const (
	AutoAttack = "auto_attack" // Eldiron's follow-attack
	UseTool    = "tool"        // the next blow or shot of the combatant's tool
)

// An Action is anything that a combatant can choose to do.
type Action struct {
	Name          string        `toml:"name"`
	Target        Target        `toml:"target" enum:"self hostile_entity hostile_or_neutral_entity friendly_entity friendly_or_self any_entity"`
	Targets       Variable[int] `toml:"targets" default:"1" min:"1" limit:"1000" formula:"cost"` // with an area, all in it by default
	Area          *Area         `toml:"area"`
	Range         Range         `toml:"range"`
	CooldownGroup string        `toml:"cooldown_group"` // actions of a group share one timer
	Price
	Consumes []ItemCount  `toml:"consumes"`
	Requires Requirements `toml:"requires"`
	D20      *Check       `toml:"d20"`
	Result   Effects      `toml:"result" formula:"steps"`
	Steps    []Step       `toml:"steps,single" formula:"steps"` // on each target, after its result

	// WithWeapon makes the weapon the damage's source item and spends its
	// ammunition. It is true for damage = "weapon".
	WithWeapon bool `toml:"with_weapon"`
	// RefuseFutile makes the action unusable on a recipient that is immune, has an
	// "ignore" condition active, or lacks the condition to remove.
	RefuseFutile bool `toml:"refuse_futile"`
	// RefuseZero takes the action back, free of charge, when its roll comes to 0.
	RefuseZero bool `toml:"refuse_zero"`

	Kind        string       `toml:"kind"`   // a label, such as attack or spell
	Intent      string       `toml:"intent"` // "attack" marks the action that auto_attack follows
	Invocations []Invocation `toml:"invocations"`
	Notes
}

// A Target says whom an action may aim at. Any other value, such as Eldiron's
// ground_item, has no part in a fight.
type Target string

// The targets of a fight. Sides decide hostility, so nobody is neutral.
const (
	Self             Target = "self"
	Hostile          Target = "hostile_entity"
	HostileOrNeutral Target = "hostile_or_neutral_entity"
	Friendly         Target = "friendly_entity"
	FriendlyOrSelf   Target = "friendly_or_self"
	AnyEntity        Target = "any_entity"
)

// A Range is a number of tiles, "weapon", or { source = "weapon", fallback = N }.
type Range struct {
	Weapon   bool   // the weapon's range, when it has one
	Distance Length // otherwise this; 0 reaches anyone
}

// An ItemCount is a number of one item.
type ItemCount struct {
	Item     string `toml:"item,required,short" ref:"item"`
	Quantity int    `toml:"quantity" default:"1" min:"1"`
}

// Requirements must all hold for an action to be used.
type Requirements struct {
	Ability          string      `toml:"ability"`
	Spell            string      `toml:"spell"`
	Attributes       []Predicate `toml:"attributes"`
	TargetAttributes []Predicate `toml:"target_attributes"`
	When             Formula     `toml:"when"`
}

// A Predicate tests one attribute in exactly one way.
type Predicate struct {
	ID          string   `toml:"id,required,text" ref:"attribute" also:"race class traits"`
	Equals      Value    `toml:"equals"`
	NotEquals   Value    `toml:"not_equals"`
	AtLeast     *float32 `toml:"at_least"`
	AtMost      *float32 `toml:"at_most"`
	Contains    string   `toml:"contains"`
	NotContains string   `toml:"not_contains"`
}

// Effects are what an action or a trigger does, in the order of these fields.
type Effects struct {
	Damage          *Amount          `toml:"damage" also:"weapon"`
	DamageKind      string           `toml:"damage_kind" ref:"damage kind"` // empty only for the weapon's own kind
	Healing         *Amount          `toml:"healing"`
	Modify          []Modify         `toml:"modify,single"`
	RemoveCondition ConditionEffects `toml:"remove_condition,single"`
	ApplyCondition  ConditionEffects `toml:"apply_condition,single"`
	Script          string           `toml:"script"` // an Eldiron hook, which cannot run here
}

// A Recipient is who an effect lands on. Empty means the target.
type Recipient string

// The recipients.
const (
	ToTarget Recipient = "target"
	ToActor  Recipient = "actor"
)

// ConditionEffects is an id, an { id, recipient } table, or a list of those.
type ConditionEffects []ConditionEffect

// A ConditionEffect names a condition and who gains or loses it.
type ConditionEffect struct {
	ID        string    `toml:"id,required,short" ref:"condition"`
	Recipient Recipient `toml:"recipient" enum:"target actor"`
}

// Modify adds to, or sets, one stored value.
type Modify struct {
	Recipient        Recipient          `toml:"recipient" enum:"target actor"`
	Attribute        string             `toml:"attribute,text" ref:"attribute"` // exactly one of attribute and resource
	Resource         string             `toml:"resource,text" ref:"attribute"`
	State            string             `toml:"state"` // or a cooldown, charges, a budget, an item or a value of a condition
	Add              *Variable[float32] `toml:"add"`   // exactly one of add and set
	Set              Value              `toml:"set"`
	SetTo            Formula            `toml:"-"` // in place of Set, if that is the text of a formula
	Minimum          *float32           `toml:"minimum"`
	Maximum          *float32           `toml:"maximum"`
	MaximumAttribute string             `toml:"maximum_attribute" ref:"attribute"`
}

// Field returns the name of the attribute, resource or state.
func (m Modify) Field() string { return m.Attribute + m.Resource + m.State }

// UsesWeapon reports whether these effects, or some steps, deal a weapon's damage.
func (e *Effects) UsesWeapon(steps []Step) bool {
	found := e.Damage != nil && e.Damage.Weapon
	WalkSteps(steps, nil, func(s *Step, _ []string) { found = found || s.Damage != nil && s.Damage.Weapon })
	return found
}
