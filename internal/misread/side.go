package misread

import "strings"

// Side takes apart a name in the notation of another tool, such as b.def or user.atk.
// It returns the prefix that formulas here give that side, and the rest of the name.
func Side(name string) (prefix, rest string, ok bool) {
	side, rest, dotted := strings.Cut(name, ".")
	switch strings.ToLower(side) {
	case "a", "actor", "attacker", "caster", "self", "user":
		return "", rest, dotted
	case "b", "defender", "enemy", "foe", "opponent":
		return "target.", rest, dotted
	}
	return "", "", false
}
