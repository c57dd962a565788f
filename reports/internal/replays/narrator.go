package replays

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/balancelab/balancelab/reports/internal/document"
	"github.com/balancelab/balancelab/sim/result"
)

// A narrator tells events in order, and remembers who has entered.
type narrator struct {
	rounds bool
	crawl  bool
	names  map[string]string // by seat
}

func newNarrator(r *result.Replay) *narrator {
	return &narrator{rounds: r.Clock == "rounds", names: map[string]string{}}
}

func (n *narrator) timeAxis() string {
	if n.rounds {
		return "round"
	}
	return "second"
}

func (n *narrator) who(seat string) string { return strings.TrimSpace(seat + " " + n.names[seat]) }

// note remembers what later events need of this one.
func (n *narrator) note(e result.Event) {
	if n.crawl = n.crawl || e.Kind == result.EventRoom; e.Kind == result.EventEnter {
		n.names[e.Actor] = e.Subject
	}
}

// tell returns a headline, or a consequence set in beneath it.
func (n *narrator) tell(e result.Event) string {
	n.note(e)
	if headline := n.headline(e); headline != "" {
		return headline
	}
	return document.Bullet + cmp.Or(n.consequence(e), strings.Join(strings.Fields(fmt.Sprintln(e.Kind, e.Actor, e.Target, e.Subject, e.Outcome)), " "))
}

func (n *narrator) headline(e result.Event) string {
	actor := n.who(e.Actor)
	switch e.Kind {
	case result.EventEnter:
		return actor + " enters" + with(" at ", position(e)) + with(", called by ", n.who(e.Target))
	case result.EventLeave:
		return actor + " leaves the fight"
	case result.EventInitiative:
		return actor + " rolls initiative: " + roll(e, e.Total)
	case result.EventUse:
		if e.Target == e.Actor {
			e.Target = ""
		}
		return actor + " uses " + e.Subject + with(" on ", n.who(e.Target)) + with(": ", e.Outcome)
	case result.EventSkip:
		return actor + " does nothing" + with(": ", e.Outcome)
	case result.EventMove:
		return actor + " moves to " + position(e)
	case result.EventRegen:
		return fmt.Sprintf("%s regains %s %s, now %s", n.who(e.Target), number(e.Total), e.Subject, number(e.Left))
	case result.EventTrigger:
		return actor + "'s trigger " + e.Subject + " fires" + with(" on ", e.Outcome)
	case result.EventDown:
		return n.who(e.Target) + " goes down"
	case result.EventRevive:
		return n.who(e.Target) + " stands up again"
	case result.EventRoom:
		return "the party enters " + e.Subject
	case result.EventLoot:
		return fmt.Sprintf("%s finds %s %s, and has %s", n.who(e.Target), number(e.Total), e.Subject, number(e.Left))
	case result.EventRest:
		return fmt.Sprintf("%s rests: %s %s, now %s", n.who(e.Target), e.Subject, signed(e.Total), number(e.Left))
	case result.EventEnd:
		if n.crawl && e.Subject == "" {
			return crawlEndings[e.Outcome]
		}
		return cmp.Or(endings[e.Outcome], e.Outcome) + with(" in ", e.Subject)
	default:
		return ""
	}
}

var endings = map[string]string{"win.a": "side a wins", "win.b": "side b wins", "draw": "a draw", "timeout": "time runs out"}

var crawlEndings = map[string]string{
	"win.a": "the party clears the crawl", "win.b": "the party is wiped out", "draw": "the party is wiped out", "timeout": "the party gets no further",
}

func (n *narrator) consequence(e result.Event) string {
	switch e.Kind {
	case result.EventCast:
		return "cast" + with(" at ", e.Target) + ": " + check(e)
	case result.EventResist:
		return e.Actor + " resists" + with(" with ", e.Subject) + ": " + check(e)
	case result.EventCheck:
		if e.Dice == nil {
			return e.Actor + "'s " + e.Subject + " is now " + check(e)
		}
		return e.Actor + " rolls " + e.Subject + with(" at ", e.Target) + ": " + check(e)
	case result.EventRoll:
		if e.Steps != nil {
			return e.Actor + " rolls for " + e.Subject + ": " + amount(e)
		}
		return e.Actor + " rolls for " + e.Subject + ": " + roll(e, e.Total) + with(": ", e.Outcome)
	case result.EventDivert:
		switch e.Target {
		case "":
			return e.Actor + " cancels it"
		case e.Actor:
			return e.Actor + " draws it on itself"
		}
		return e.Actor + " turns it on " + e.Target
	case result.EventPay:
		return fmt.Sprintf("%s pays %s %s, %s left", e.Actor, number(math.Abs(e.Total)), e.Subject, number(e.Left))
	case result.EventDamage:
		if e.Subject == "tool" { // the blow may land long after its use
			e.Subject = e.Actor + "'s tool"
		}
		return fmt.Sprintf("%s takes %s%s damage from %s%s", e.Target, number(e.Total), with(" ", e.Outcome), e.Subject, with(": ", amount(e)))
	case result.EventHeal:
		return fmt.Sprintf("%s heals %s from %s%s", e.Target, number(e.Total), e.Subject, with(": ", amount(e)))
	case result.EventModify:
		return change(e)
	case result.EventApply:
		return n.applied(e)
	case result.EventRemove:
		return e.Target + " loses " + e.Subject + with(": ", e.Outcome)
	case result.EventXP:
		return fmt.Sprintf("%s gains %s XP, and is level %s", e.Actor, number(e.Total), number(e.Left))
	case result.EventWindup:
		return e.Actor + " winds up " + e.Subject + with(" for ", n.span(e.Lasts))
	case result.EventShoot:
		return e.Actor + " shoots " + e.Subject + " at " + e.Target + with(", in flight for ", n.span(e.Lasts))
	case result.EventWhiff:
		return e.Actor + " misses with " + e.Subject + with(": ", e.Outcome)
	case result.EventLift:
		return e.Target + " is in the air" + with(" for ", n.span(e.Lasts))
	case result.EventWear:
		return fmt.Sprintf("%s's %s wears by %s, %s left", e.Actor, e.Subject, number(math.Abs(e.Total)), number(e.Left))
	default:
		return ""
	}
}

func change(e result.Event) string {
	if e.Outcome != "" {
		return fmt.Sprintf("%s's %s becomes %s", e.Target, e.Subject, e.Outcome)
	}
	return fmt.Sprintf("%s's %s %s, now %s", e.Target, e.Subject, signed(e.Total), number(e.Left))
}

func (n *narrator) applied(e result.Event) string {
	if e.Outcome != "" {
		return e.Target + " does not gain " + e.Subject + ": " + e.Outcome
	}
	text := e.Target + " gains " + e.Subject + with(" for ", n.span(e.Lasts))
	if e.Left > 1 {
		text += ", " + number(e.Left) + " stacks"
	}
	return text
}

// span writes a length of time, or nothing for 0.
func (n *narrator) span(length float64) string {
	switch length {
	case 0:
		return ""
	case 1:
		return "1 " + n.timeAxis()
	}
	return number(length) + " " + n.timeAxis() + "s"
}

// position writes where an event puts its actor, if it says.
func position(e result.Event) string {
	if len(e.Position) < 2 {
		return ""
	}
	return "(" + number(e.Position[0]) + ", " + number(e.Position[1]) + ")"
}

// with joins text to what leads up to it, and drops both if text is empty.
func with(lead, text string) string {
	if text == "" {
		return ""
	}
	return lead + text
}

func number(v float64) string { return strconv.FormatFloat(math.Round(v*1000)/1000+0, 'f', -1, 64) }

func signed(v float64) string {
	if v < 0 {
		return number(v)
	}
	return "+" + number(v)
}
