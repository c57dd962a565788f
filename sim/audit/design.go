package audit

import (
	"fmt"
	"hash/fnv"
	"slices"

	"github.com/balancelab/balancelab/internal/model"
)

// A design is all that an audit knows before it plays. The duels follow from it alone,
// and shards carry it, so that they merge without the ruleset.
type design struct {
	Result    Result `json:"result"` // without figures; its findings are those that need no fights
	Arguments string `json:"arguments"`
	// Effort is the number of trials that the smaller studies take their shares of.
	Effort  int64                  `json:"effort"`
	Pools   []pool                 `json:"pools"`
	Races   map[string][]string    `json:"races"` // by class: all but its usual one
	Actions map[string]actionFacts `json:"actions"`
	Members []member               `json:"members,omitempty"`
	// Residents are the characters of an Eldiron project, when the roster is of its classes.
	Residents []resident `json:"residents,omitempty"`
}

// A pool is those who meet at one level.
type pool struct {
	Level    int       `json:"level"`
	Fighters []fighter `json:"fighters"`
}

// A fighter is a class or a creature at one level.
type fighter struct {
	Name    string  `json:"name"`
	OpensAt int     `json:"opens_at,omitempty"`
	Knows   []known `json:"knows"`
}

// A known is an action of one fighter.
type known struct {
	ID        string `json:"id"`
	Shortfall string `json:"shortfall,omitempty"` // what it cannot pay at the start, if anything
	Obstacle  string `json:"obstacle,omitempty"`  // what keeps it from use in the mirror match, if anything
}

// actionFacts are what the rules say of an action.
type actionFacts struct {
	Cost       float64 `json:"cost,omitempty"`        // to the pool
	CostVaries bool    `json:"cost_varies,omitempty"` // it is a formula
	Part       bool    `json:"part,omitempty"`        // a step of something else uses it
	Echoes     []echo  `json:"echoes,omitempty"`
	Taught     bool    `json:"taught,omitempty"`  // it has to be unlocked
	Basic      bool    `json:"basic,omitempty"`   // it is the ordinary attack, whose strength is its user's
	Harms      bool    `json:"harms,omitempty"`   // it deals damage
	Lingers    bool    `json:"lingers,omitempty"` // it does more than damage and healing
	ForGroups  bool    `json:"for_groups,omitempty"`
	Void       bool    `json:"void,omitempty"` // the rules alone show that it does nothing
	// WorksThrough holds its conditions, if their modifiers are all that it does.
	WorksThrough []string `json:"works_through,omitempty"`
}

// An echo is a metric, less its seat, of the health that an action moves after its turn.
type echo struct {
	Family string `json:"family"`
	Of     string `json:"of"`
}

// An entrant is all that a character is built from.
type entrant struct {
	name        string
	level       int    // 0: its own
	race        string // empty: its usual one
	house, clan string
	visit       visit // in a duel of a resident's
}

func (e entrant) String() string { return e.name + atLevel(e.level) }

// keys returns an entrant as a scenario writes it.
func (e entrant) keys(noun string) map[string]any {
	keys := map[string]any{noun: e.name}
	if e.visit != notVisiting {
		keys = map[string]any{ofCharacters: e.name}
	}
	if e.visit == following {
		keys["priority"] = []any{model.AutoAttack}
	}
	if e.level > 0 {
		keys["level"] = e.level
	}
	for key, id := range map[string]string{"race": e.race, "house": e.house, "clan": e.clan} {
		if id != "" {
			keys[key] = id
		}
	}
	return keys
}

var seatNames = [2]string{"a", "b"}

// A tier is a way to play.
type tier int

const (
	byDefault tier = iota
	atRandom
	bySearch // which win rates are judged by
)

// A duel is two entrants in their seats. If it has a ban, a placebo, skill, a house or a race for
// side a, it is paired with the one that has not.
type duel struct {
	a, b entrant
	tier tier
	ban  string
	// placebo is an action whose conditions lose their modifiers. Unlike a ban, that
	// leaves all later dice in place, so any change in a fight is the action's doing.
	placebo string
	skilled bool // side a alone plays by its searched list
}

// plain returns the duel that d is paired with, which is d if there is none.
func (d duel) plain() duel {
	if d.a.house == "" { // a member keeps the race that let it join
		d.a.race = ""
	}
	d.a.house, d.a.clan, d.ban, d.placebo, d.skilled = "", "", "", "", false
	return d
}

func (d duel) String() string { return fmt.Sprintf("%s against %s", d.a, d.b) }

// seed gives each seating of each pair dice of its own, so that their fights are
// independent and may be pooled. Names decide it, so an edit to one class leaves the
// dice of other pairs as they were. Default and searched lists play on the same.
func (d duel) seed(audit uint64) uint64 {
	if d.tier == bySearch {
		d.tier = byDefault
	}
	h := fnv.New64a()
	fmt.Fprintf(h, "%d %q %d %q %d %d", audit, d.a.name, d.a.level, d.b.name, d.b.level, d.tier)
	return h.Sum64()
}

// A booking is a duel and how often to play it.
type booking struct {
	duel
	trials int64
}

// alikeTrials is enough to see whether paired duels play alike, which is all that is asked.
const alikeTrials = 64

// duels lists all that there is to play, each duel once.
func (d *design) duels() (list []booking) {
	booked := map[duel]bool{}
	book := func(duel duel, trials int64) {
		if !booked[duel] {
			booked[duel], list = true, append(list, booking{duel, max(trials, 1)})
		}
	}
	for _, p := range d.Pools {
		for i := range p.Fighters { // each of these waits for one search, so that workers share them out
			book(duel{a: p.entrant(i), b: p.entrant(i), tier: bySearch}, d.Effort/4)
		}
		for i, f := range p.Fighters {
			self, panel, jury := p.entrant(i), p.panel(i), p.jury(i)
			for _, foe := range p.field(i) {
				book(duel{a: self, b: foe, tier: bySearch}, (d.Result.Trials+1)/2)
			}
			for _, foe := range panel {
				book(duel{a: self, b: foe, tier: atRandom}, d.Effort/20)
				book(duel{a: self, b: foe}, d.Effort/10)
				book(duel{a: self, b: foe, skilled: true}, d.Effort/4/int64(len(panel)))
				for _, action := range f.Knows {
					if slices.Contains(jury, foe) {
						book(duel{a: self, b: foe, ban: action.ID}, d.Effort/8/int64(len(jury)))
					}
					if d.Actions[action.ID].WorksThrough != nil {
						book(duel{a: self, b: foe, placebo: action.ID}, alikeTrials)
					}
				}
			}
		}
	}
	top := d.top()
	for i, f := range top.Fighters {
		steps, gaps := d.ladder(f)
		for _, duel := range slices.Concat(steps, gaps) {
			book(duel, d.Effort/5)
		}
		for _, duel := range d.raceDuels(i) {
			book(duel, alikeTrials)
		}
	}
	for _, m := range d.Members {
		book(m.duel(), d.Effort/5)
	}
	for _, r := range d.Residents {
		for _, class := range d.hosts(r) {
			book(duel{a: r.entrant(), b: class}, d.Effort/4)
			book(duel{a: class, b: r.entrant()}, d.Effort/4)
		}
	}
	return list
}

// top returns the pool of the highest level, which everybody is in.
func (d *design) top() pool {
	if len(d.Pools) == 0 {
		return pool{}
	}
	return d.Pools[len(d.Pools)-1]
}

// ladder returns a fighter's duels against itself at other levels: each level against the
// one before, and the middle level against those around it.
func (d *design) ladder(f fighter) (steps, gaps []duel) {
	const widestGap = 4
	low, high := max(min(d.Pools[0].Level, d.top().Level-1), f.OpensAt, 1), d.top().Level
	against := func(level, other int) duel {
		return duel{a: entrant{name: f.Name, level: level}, b: entrant{name: f.Name, level: other}}
	}
	for level := low + 1; level <= high; level++ {
		steps = append(steps, against(level, level-1))
	}
	if middle := d.Pools[(len(d.Pools)-1)/2].Level; middle >= low && high > low {
		for level := max(middle-widestGap, low); level <= min(middle+widestGap, high); level++ {
			gaps = append(gaps, against(level, middle))
		}
	}
	return steps, gaps
}

// raceDuels returns those of each other race of a fighter of the top pool.
func (d *design) raceDuels(i int) (duels []duel) {
	top := d.top()
	for _, race := range d.Races[top.Fighters[i].Name] {
		for _, foe := range top.panel(i) {
			duels = append(duels, duel{a: entrant{name: top.Fighters[i].Name, level: top.Level, race: race}, b: foe})
		}
	}
	return duels
}

func (p pool) entrant(i int) entrant { return entrant{name: p.Fighters[i].Name, level: p.Level} }

// field returns all the others, or the fighter itself if it is alone.
func (p pool) field(i int) (foes []entrant) {
	for j := range p.Fighters {
		if j != i || len(p.Fighters) == 1 {
			foes = append(foes, p.entrant(j))
		}
	}
	return foes
}

// panel returns the foes of the smaller studies: the field or, to keep the work of a large
// roster in step with its size, a few from all over it. Everybody is on its foes' panels.
func (p pool) panel(i int) (foes []entrant) {
	const largestWhole, eachWay = 12, 3
	n := len(p.Fighters)
	if n <= largestWhole {
		return p.field(i)
	}
	for k := range eachWay {
		offset := 1 + k*n/(2*eachWay+1)
		foes = append(foes, p.entrant((i+offset)%n), p.entrant((i+n-offset)%n))
	}
	return foes
}

// jury returns the few of the panel against whom actions are banned. Each ban needs new lists
// for each foe, which takes longer than its fights.
func (p pool) jury(i int) (foes []entrant) {
	const most = 4
	panel := p.panel(i)
	for k := range min(most, len(panel)) {
		foes = append(foes, panel[k*len(panel)/min(most, len(panel))])
	}
	return foes
}
