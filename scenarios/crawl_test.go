package scenarios

import (
	"testing"

	"github.com/balancelab/balancelab/internal/inside"
)

const cellar = `[combatants]
hero = {}
rat = {}
[fight]
scene = ["rain"]
max_time = 7
[crawl]
party = ["hero"]
start = "stairs"
loot.shelf = { rolls = 2, entries = ["tonic", { weight = 3 }, { item = "tonic", quantity = 9, weight = 0 }] }
rooms.stairs = { enemies = ["rat"], loot = "shelf", exits = ["shrine", { to = "lair", weight = 4 }] }
rooms.shrine = { rest = { health = 0.5 }, exits = "lair" }
rooms.lair = { enemies = ["rat", "rat"], scene = [], distance = 5, ambush = "b" }
`

func parseCrawl(text string, set ...string) (*Scenario, error) {
	return Parse("crawl.toml", []byte(text), Options{Ruleset: "testdata/game.toml", Set: set})
}

func TestCrawl(t *testing.T) {
	s, err := parseCrawl(cellar)
	if err != nil {
		t.Fatal(err)
	}
	c := inside.Of(cell(t, s, 0)).Setup()
	lair, shrine, stairs := c.Crawl.Rooms[0], c.Crawl.Rooms[1], c.Crawl.Rooms[2]
	prints(t, "2 hero [] [] []", c.Crawl.Start, c.Fight.Sides[0][0].Name, c.Fight.Sides[0][0].Conditions, c.Fight.Sides[1], s.Warnings())
	prints(t, "[{1 1} {0 4}] [{2 [{tonic 1 1} { 1 3}]}] [rain] 1000 7000", stairs.Exits, stairs.Loot, stairs.Fight.Scene, stairs.Fight.Distance, stairs.Fight.MaxTime)
	prints(t, "<nil> { 0.5 0} [{0 1}]", shrine.Fight, shrine.Rest, shrine.Exits)
	prints(t, "[] [] 5000 2 [dazed]", lair.Exits, lair.Fight.Scene, lair.Fight.Distance, len(lair.Fight.Sides[1]), lair.Fight.Sides[0][0].Conditions)
}

func TestFaultsInACrawl(t *testing.T) {
	for setting, want := range map[string]string{
		"crawl.start=stair":                               `no room "stair"; did you mean "stairs"?`,
		"crawl.rooms.shrine.exits=liar":                   `no room "liar"; did you mean "lair"?`,
		"crawl.rooms.stairs.exits=lair":                   `crawl.toml:12: crawl.rooms.shrine: cannot be reached from "stairs"; add an exit that leads here, or remove the room`,
		"crawl.rooms.lair.exits=shrine":                   "closes the cycle shrine -> lair -> shrine; a crawl must end, so lead on to a copy of the room instead",
		"crawl.rooms.lair.loot=shelv":                     `no loot table "shelv"; did you mean "shelf"?`,
		"crawl.rooms.lair.rest.pool=50":                   "must be from 0 to 1, not 50",
		"crawl.loot.shelf.entries=[]":                     "needs an entry whose weight is above 0",
		"fight.b=rat":                                     "a crawl takes its sides from crawl.party and each room's enemies; remove this key",
		"crawl.rooms.shrine.exits=[{to='lair',weight=0}]": "needs an exit whose weight is above 0; a last room has no exits at all",
	} {
		_, err := parseCrawl(cellar, setting)
		says(t, err, want)
	}
}
