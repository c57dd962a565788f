package engine

import (
	"strings"

	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/internal/program"
	"github.com/balancelab/balancelab/sim/internal/compile"
)

// A let step works out some values, and then puts them in registers: for a change, those of
// what its trigger has interrupted as well.
type let struct {
	next step
	*program.Let
	values    []compile.Quantity
	registers []slot
}

func (s stepper) Let(w *program.Let) step {
	l := &let{next: s.next, Let: w}
	for _, v := range w.Values {
		register := compile.Pending(v.Name)
		if !w.Pending {
			register = s.Register(v.Name)
		}
		l.values, l.registers = append(l.values, s.Sum(v)), append(l.registers, register)
	}
	return l
}

func (l *let) run(f *Fight) step {
	from := len(f.values)
	for i := range l.values {
		v := f.roll(&l.values[i], &f.amounts)
		if f.values = append(f.values, int32(v)); f.Watcher == nil {
			continue
		}
		if name := l.Values[i].Name; strings.Contains(name, " ") { // a price, in thousandths
			f.tellRoll(name, v/model.Unit)
		} else {
			f.tellRoll(name, v)
		}
	}
	for i, r := range l.registers {
		if *f.global(r) = f.values[from+i]; l.Pending {
			f.saved[f.pending.registers+int(r-compile.FirstRegister)] = *f.global(r)
		}
	}
	f.values = f.values[:from]
	return l.next
}

// A divert step cancels what its trigger has interrupted, or gives that another target.
type divert struct {
	next step
	to   model.Recipient
}

func (s stepper) Divert(w *program.Divert) step { return &divert{s.next, w.To} }

func (d *divert) run(f *Fight) step {
	if f.pending.cancelled = d.to == ""; d.to != "" {
		f.pending.target = f.recipient(recipientOf(d.to))
	}
	if f.Watcher != nil {
		f.tellDiverted()
	}
	return d.next
}
