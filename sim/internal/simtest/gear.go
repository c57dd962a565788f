package simtest

func (g *generator) addGear(r table) {
	arm := table{"handed": "one_handed"}
	g.maybe(4, arm, "range", 2)
	r["equipment"] = table{
		"weapon_slots": []string{"hand", "off_hand"}, "armor_slots": []string{"body", "head"},
		"weapon_categories": table{"arm": arm, "bow": table{"handed": "two_handed", "occupies_slots": []string{"hand", "off_hand"}}},
		"armor_categories":  table{"coat": table{}},
	}
	stick := g.weapon("arm", "hand", table{})
	delete(stick, "damage")
	r["items"] = table{
		"weapons": table{
			"sword": g.weapon("arm", "hand", table{}), "dagger": g.weapon("arm", "off_hand", table{}), "stick": stick,
			"bow": g.weapon("bow", "hand", table{"range": 6, "ammunition": "arrow", "ammunition_quantity": pick(g, 1, 1, 2), "damage_kind": pick(g, kinds...)}),
		},
		"armor":    table{"mail": g.worn("coat", "body", table{"ARMOR": 1}), "helm": g.worn("coat", "head", table{"ARMOR": pick(g, 0.5, 1)})},
		"supplies": each(goods, func() table { return table{"attributes": table{"quantity": g.upTo(3, 8)}} }),
	}
	g.maybe(6, r, "recipes", table{"forge": table{"produces": []table{{"item": "sword", "quantity": 1}}, "skill": "smith", "difficulty": 20, "attribute": "STR"}})
	r["skills"] = table{"smith": table{}}
}

func (g *generator) worn(category, slot string, attributes table) table {
	item := table{"category": category, "slot": slot, "attributes": attributes}
	g.maybe(5, attributes, "condition", 40)
	g.addTriggers(item)
	return item
}

func (g *generator) weapon(category, slot string, attributes table) table {
	attributes["quality"], attributes["EDGE"] = pick(g, 20, 100), g.between(0, 2)
	if !g.oneIn(4) {
		attributes["attack_cooldown"] = g.span()
	}
	w := g.worn(category, slot, attributes)
	w["damage"] = g.rollTable()
	return w
}

func (g *generator) tool() table {
	t := table{
		"action": pick(g, "melee", "melee", "work"), "reach_mm": pick(g, 1200, 2500), "windup_ticks": g.between(1, 3), "recover_ticks": g.between(2, 5),
		"arc_permille": pick(g, 0, 700, 1000), "targets": g.between(1, 3), "combo": g.list(3, g.blow),
	}
	if g.oneIn(3) {
		t["action"], t["projectile"], t["reach_mm"], t["release_ticks"] = "ranged", "dart", 6000, g.between(0, 2)
		g.maybe(2, t, "ammo", "arrow")
	}
	g.maybe(12, t, "combo", []table{})
	g.maybe(2, t, "stamina", g.between(1, 3))
	g.maybe(4, t, "hug_mm", 600)
	g.maybe(3, t, "damage_type", pick(g, kinds...))
	g.maybe(2, t, "siege_damage", g.between(1, 6))
	g.maybe(3, t, "hit_status", pick(g, g.conditions...))
	g.maybe(4, t, "lift_mm_per_tick", 30)
	return t
}

func (g *generator) blow() table {
	b := table{"damage": g.dice() + pick(g, "", "+STR"), "power_permille": pick(g, 1000, 1000, 500, 1500)}
	g.maybe(2, b, "ticks", g.between(1, 4))
	return b
}
