package model

import "slices"

// A Setup is one cell of a scenario, ready to compile.
type Setup struct {
	Rules *Rules
	Fight Fight  // in a crawl, side a is the party and side b is empty
	Crawl *Crawl // nil for a single fight
}

// A Fight is two sides and the ground that they meet on.
type Fight struct {
	Sides    [2][]*Combatant // a and b, as listed
	Listed   bool            // fight order is as listed, not by initiative
	MaxTime  Span
	Scene    []string
	Distance Length // between the sides' starting spots
	Ambush   string // "a" or "b": that side goes first, and the other starts with the ambush condition
}

// A Combatant is a character and the way that it fights.
type Combatant struct {
	Name      string
	Companion bool // it came with another, and Name is its creature's
	// Summoner is the place on its side, from 1, of the one that may summon it. It lies dormant until then.
	Summoner int
	Tags     []string // of its race, its class and its creature
	Character
	Conditions []string // active at the start; a repeated id is applied again
	Priority   []Entry  // nil asks for the default list; empty does nothing
	// Stock says that the list is a class's or a rated creature's, made for every fight, so that unused entries are no slip.
	Stock bool
	// Banned actions are left out of the default list and never used from a written one.
	Banned []string
	// Random takes any usable entry, with equal chances, instead of the first.
	Random   bool
	Play     Play
	Focus    Focus
	Reaction Span

	Position     *Point // nil: its side's spot
	Facing       *Point // a direction; nil: towards the other side's spot
	Radius       Length
	Speed        Length // a second or a round
	Strategy     Strategy
	KeepDistance Length // the gap that the keep_distance strategy holds
	Aim          Aim
	Tool         string
	Human        bool // wields the tool with a player's timing instead of an AI's
	Structure    bool // never acts or moves, and tools deal it their siege damage
}

// An Entry is one line of a priority list.
type Entry struct {
	Action   string  `toml:"action,required,short"` // an action id, auto_attack or tool
	When     Formula `toml:"when"`
	Overdraw bool    `toml:"overdraw"`
}

// Play says how a combatant chooses its moves. The zero Play is [ByList].
type Play string

// The ways to choose. [AtRandom] also sets Combatant.Random.
const (
	ByList   Play = "list"
	AtRandom Play = "random"
	Searched Play = "searched" // by a list that has been improved for this fight
	Optimal  Play = "optimal"
)

// LeavesItsList reports whether it may take any action that the combatant knows.
func (p Play) LeavesItsList() bool { return p == Searched || p == Optimal }

// Focus ranks hostile targets.
type Focus string

// The rankings.
const (
	Weakest     Focus = "weakest"
	Strongest   Focus = "strongest"
	First       Focus = "first"
	RandomFocus Focus = "random"
)

// A Strategy is a way to move.
type Strategy string

// The ways to move.
const (
	Charge       Strategy = "charge" // close in when range is all that blocks an entry
	Hold         Strategy = "hold"
	KeepDistance Strategy = "keep_distance" // as charge, but back away from an enemy that is too near
)

// Aim says whether a tool follows its target.
type Aim string

// The ways to aim.
const (
	AimFixed Aim = "fixed" // facing is set as the windup starts; a shot flies to where its target stood
	AimTrack Aim = "track" // the blow or shot follows the target, and only reach can foil it
)

// A Crawl is a directed graph of rooms without cycles.
type Crawl struct {
	Start int
	Rooms []Room // sorted by id
}

// TravelOrder lists the rooms so that each comes before all that it leads to, and
// otherwise in the order of their exits.
func (c *Crawl) TravelOrder() (order []int) {
	seen := make([]bool, len(c.Rooms))
	var visit func(at int)
	visit = func(at int) {
		if !seen[at] {
			seen[at] = true
			for _, exit := range slices.Backward(c.Rooms[at].Exits) {
				visit(exit.To)
			}
			order = append(order, at)
		}
	}
	visit(c.Start)
	slices.Reverse(order)
	for at := range c.Rooms {
		if !seen[at] { // every way in has a weight of 0
			order = append(order, at)
		}
	}
	return order
}

// A Room is an optional fight, then loot, then rest, then an exit. A room without
// exits ends the crawl, cleared.
type Room struct {
	ID    string
	Fight *Fight // nil if nobody is there; its side a is the party
	Loot  []LootTable
	Rest  Rest
	Exits []Exit
}

// A LootTable is drawn from Rolls times.
type LootTable struct {
	Rolls   int
	Entries []Loot
}

// Loot is one weighted row of a loot table. An empty Item gives nothing.
type Loot struct {
	Item     string
	Quantity int
	Weight   int
}

// Rest gives back shares, from 0 to 1, of maximum health and pool.
type Rest struct {
	ID           string // of the rule whose charges and steps follow, if any
	Health, Pool float64
}

// An Exit leads to the room at index To.
type Exit struct{ To, Weight int }

// Sides returns all who may fight. In a crawl side b is the enemies of every room.
func (s *Setup) Sides() [2][]*Combatant {
	sides := s.Fight.Sides
	if s.Crawl != nil {
		for _, room := range s.Crawl.Rooms {
			if room.Fight != nil {
				sides[1] = append(slices.Clip(sides[1]), room.Fight.Sides[1]...)
			}
		}
	}
	return sides
}
