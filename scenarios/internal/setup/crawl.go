package setup

import (
	"cmp"
	"slices"
	"strings"

	"github.com/balancelab/balancelab/internal/diag"
	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/internal/tree"
)

// MaxRooms is the most rooms in a crawl.
const MaxRooms = 1000

// Crawl is the [crawl] table.
type Crawl struct {
	Party []string              `toml:"party,required,single"`
	Start string                `toml:"start,required"`
	Rooms map[string]*Room      `toml:"rooms,required"`
	Loot  map[string]*LootTable `toml:"loot"`
}

// A Room is a table under [crawl.rooms]. What it leaves out comes from [fight].
type Room struct {
	Enemies  []string      `toml:"enemies,single"`
	Scene    []string      `toml:"scene,single"`
	Distance *model.Length `toml:"distance" min:"0"`
	Ambush   string        `toml:"ambush" enum:"a b none"`
	Loot     []string      `toml:"loot,single"`
	Rest     struct {
		ID     string  `toml:"id,short" ref:"rest" also:"none"`
		Health float64 `toml:"health" min:"0" max:"1"`
		Pool   float64 `toml:"pool" min:"0" max:"1"`
	} `toml:"rest"`
	Exits []struct {
		To     string `toml:"to,required,short"`
		Weight int    `toml:"weight" default:"1" min:"0" limit:"10000"`
	} `toml:"exits,single"`
}

// A LootTable is a table under [crawl.loot].
type LootTable struct {
	Rolls   int `toml:"rolls" default:"1" min:"0" limit:"1000"`
	Entries []struct {
		Item     string `toml:"item,short" ref:"item"`
		Quantity int    `toml:"quantity" default:"1" min:"1" limit:"10000"`
		Weight   int    `toml:"weight" default:"1" min:"0" limit:"10000"`
	} `toml:"entries,required"`
}

var roomsPath = tree.Path{"crawl", "rooms"}

func (b *builder) buildCrawl() (model.Fight, *model.Crawl) {
	for _, side := range []string{"a", "b"} {
		if b.scenario.Get("fight", side) != nil {
			b.fail(tree.Path{"fight", side}, "a crawl takes its sides from crawl.party and each room's enemies; remove this key")
		}
	}
	ids := sortedKeys(b.crawl.Rooms)
	if len(ids) > MaxRooms {
		b.fail(roomsPath, "%d rooms are past the limit of %d", len(ids), MaxRooms)
		return model.Fight{}, nil
	}
	b.checkGraph(ids)
	party, loot := b.side(tree.Path{"crawl", "party"}, b.crawl.Party), b.lootTables()
	crawl := &model.Crawl{Start: slices.Index(ids, b.crawl.Start)}
	for _, id := range ids {
		room := b.crawl.Rooms[id]
		crawl.Rooms = append(crawl.Rooms, model.Room{
			ID: id, Fight: b.roomFight(id, party), Loot: b.roomLoot(id, loot), Rest: b.rest(model.Rest(room.Rest)), Exits: b.exits(id, ids),
		})
	}
	calm := b.fight
	calm.Ambush = ""
	return b.stage(calm, [2][]*model.Combatant{party}), crawl
}

// rest fills in the shares that a room leaves to the rule that it names.
func (b *builder) rest(written model.Rest) model.Rest {
	rule := b.Rules.Rests[written.ID]
	if rule == nil {
		return model.Rest{Health: written.Health, Pool: written.Pool}
	}
	return model.Rest{ID: written.ID, Health: cmp.Or(written.Health, rule.Health), Pool: cmp.Or(written.Pool, rule.Pool)}
}

func (b *builder) roomFight(id string, party []*model.Combatant) *model.Fight {
	room, f := b.crawl.Rooms[id], b.fight
	if len(room.Enemies) == 0 {
		return nil
	}
	f.Distance, f.Ambush = *cmp.Or(room.Distance, &f.Distance), cmp.Or(room.Ambush, f.Ambush)
	if room.Scene != nil {
		f.Scene = room.Scene
	}
	return new(b.stage(f, [2][]*model.Combatant{party, b.side(roomsPath.Child(id, "enemies"), room.Enemies)}))
}

// lootTables leaves out rows of weight 0, which an axis may use to turn one off.
func (b *builder) lootTables() map[string]model.LootTable {
	tables := map[string]model.LootTable{}
	for id, written := range b.crawl.Loot {
		table := model.LootTable{Rolls: written.Rolls}
		for _, e := range written.Entries {
			if e.Weight > 0 {
				table.Entries = append(table.Entries, model.Loot(e))
			}
		}
		if len(table.Entries) == 0 {
			b.fail(tree.Path{"crawl", "loot", id, "entries"}, "needs an entry whose weight is above 0")
		}
		tables[id] = table
	}
	return tables
}

func (b *builder) roomLoot(id string, tables map[string]model.LootTable) (loot []model.LootTable) {
	for _, name := range b.crawl.Rooms[id].Loot {
		table, ok := tables[name]
		if !ok {
			b.fail(roomsPath.Child(id, "loot"), "%s", diag.Unknown("loot table", name, sortedKeys(tables)))
		}
		loot = append(loot, table)
	}
	return loot
}

// exits leaves out those of weight 0.
func (b *builder) exits(id string, ids []string) (exits []model.Exit) {
	written := b.crawl.Rooms[id].Exits
	for _, e := range written {
		if to, _ := slices.BinarySearch(ids, e.To); e.Weight > 0 {
			exits = append(exits, model.Exit{To: to, Weight: e.Weight})
		}
	}
	if len(written) > 0 && len(exits) == 0 {
		b.fail(roomsPath.Child(id, "exits"), "needs an exit whose weight is above 0; a last room has no exits at all")
	}
	return exits
}

// checkGraph reports unknown rooms, and else cycles and rooms that no way leads to.
func (b *builder) checkGraph(ids []string) {
	before := len(b.faults)
	checkKnown := func(at tree.Path, id string) {
		if b.crawl.Rooms[id] == nil {
			b.fail(at, "%s", diag.Unknown("room", id, ids))
		}
	}
	checkKnown(tree.Path{"crawl", "start"}, b.crawl.Start)
	for _, id := range ids {
		for i, exit := range b.crawl.Rooms[id].Exits {
			checkKnown(roomsPath.Child(id, "exits").Index(i), exit.To)
		}
	}
	if len(b.faults) > before {
		return
	}
	reached := map[string]bool{}
	b.explore([]string{b.crawl.Start}, reached)
	for _, id := range ids {
		if !reached[id] {
			b.fail(roomsPath.Child(id), "cannot be reached from %q; add an exit that leads here, or remove the room", b.crawl.Start)
		}
	}
}

// explore goes depth first from the last room of a trail.
func (b *builder) explore(trail []string, reached map[string]bool) {
	here := trail[len(trail)-1]
	reached[here] = true
	for i, exit := range b.crawl.Rooms[here].Exits {
		if from := slices.Index(trail, exit.To); from >= 0 {
			b.fail(roomsPath.Child(here, "exits").Index(i), "closes the cycle %s -> %s; a crawl must end, so lead on to a copy of the room instead",
				strings.Join(trail[from:], " -> "), exit.To)
		} else if !reached[exit.To] {
			b.explore(append(trail, exit.To), reached)
		}
	}
}
