package amd64

import (
	"math/bits"
	"slices"
	"unsafe"

	"github.com/balancelab/balancelab/sim/internal/native/graph"
	"github.com/balancelab/balancelab/sim/internal/native/ir"
)

// These hold values, and pass them to a unit and back. The rest are rax, rcx and rdx, which are spare, the stack and the origin.
var homes = [MaxWords]register{rbx, rsi, rdi, rbp, r8, r9, r10, r11, r12, r13, r15}

// MaxWords is how many a call can pass or return.
const MaxWords = 11

// A home is where a node's value lies for all of its life.
type home struct {
	operand
	merged   bool        // it has none, as its user reads memory for it
	lastUse  *graph.Node // in the block that is being looked at; nil if it lives on
	feeds    *graph.Node // a parameter that it is passed to
	occupied uint16      // of a call: the registers that must outlast it
}

// mergeLoads lets an instruction read memory itself, if it alone uses what lies at a constant address.
func (e *emitter) mergeLoads(b *graph.Block) {
	for at, n := range b.Nodes {
		if n.Op != ir.Load || n.Uses != 1 || !n.Args[0].Known() || !n.Args[1].Known() || !e.near(n.Offset) {
			continue
		}
		local := n.Offset-e.origin < uint64(unsafe.Sizeof(*e.data)) // whose place one of another class may take
		for _, user := range b.Nodes[at+1:] {
			if slices.Contains(user.Args[:], graph.Value{Node: n}) {
				e.homes[n.ID] = home{operand: e.address(n), merged: true}
				break
			} else if user.Op == ir.Call || user.Op >= ir.Store && user.Op <= ir.Clear && (user.Class == n.Class || local) {
				break
			}
		}
	}
}

// findLive returns for each block the values that are live as it starts, but for its parameters.
func (e *emitter) findLive(blocks []*graph.Block) [][]*graph.Node {
	live := make([][]*graph.Node, len(blocks))
	for i := range live {
		live[i] = e.lists.Take(8)[:0]
	}
	var enter func(n *graph.Node, b *graph.Block)
	enter = func(n *graph.Node, b *graph.Block) {
		if n.Block != b && !slices.Contains(live[b.Index], n) {
			live[b.Index] = append(live[b.Index], n)
			for _, from := range b.Preds {
				enter(n, from)
			}
		}
	}
	for _, b := range blocks {
		for _, n := range b.Nodes {
			n.Operands(func(operand *graph.Node) { enter(operand, b) })
		}
		if len(b.Next) == 1 {
			for i, v := range b.Passes {
				if v.Node != nil {
					e.homes[v.Node.ID].feeds = b.Next[0].Params[i]
				}
			}
		}
	}
	return live
}

// A tenancy says which value each register holds, at one point of a block.
type tenancy struct {
	*emitter
	tenants [16]*graph.Node
	taken   uint16
}

// settle finds a home for each value of a block. Those that dominate it have theirs, and in single assignment form
// a register that is free where a value is made stays free for it.
func (e *emitter) settle(b *graph.Block, live [][]*graph.Node) {
	t := tenancy{emitter: e}
	for _, n := range b.Nodes {
		n.Operands(func(operand *graph.Node) { e.homes[operand.ID].lastUse = n })
	}
	for _, next := range b.Next {
		for _, n := range live[next.Index] {
			e.homes[n.ID].lastUse = nil
		}
	}
	for _, n := range live[b.Index] {
		if h := &e.homes[n.ID]; h.kind == inRegister {
			t.tenants[h.base], t.taken = n, t.taken|1<<h.base
		}
	}
	for i, n := range b.Params {
		if b.Index == 0 {
			t.house(n, homes[i].operand())
		} else {
			t.house(n, e.operand(b.Preds[0].Passes[i]))
		}
	}
	for _, n := range b.Nodes {
		n.Operands(func(operand *graph.Node) {
			if h := &e.homes[operand.ID]; h.lastUse == n && h.kind == inRegister {
				t.taken &^= 1 << h.base
			}
		})
		if n.Call != nil {
			e.homes[n.ID].occupied, e.saves = t.taken, e.saves || t.taken != 0
			for i, result := range n.Call.Results {
				t.house(result, homes[i].operand())
			}
		} else if n.Op <= ir.Load && !e.homes[n.ID].merged {
			t.house(n, e.operand(n.Args[3*ir.Bit(n.Op == ir.Select)]))
		}
	}
}

const allHomes = 1<<16 - 1 - 1<<rax - 1<<rcx - 1<<rdx - 1<<rsp - 1<<origin

// house gives a value the register of the parameter that it feeds, or the one that it likes, or any.
func (t *tenancy) house(n *graph.Node, likes operand) {
	if n.Uses == 0 {
		return
	}
	h := &t.homes[n.ID]
	if h.feeds != nil && t.homes[h.feeds.ID].kind == inRegister {
		likes = t.homes[h.feeds.ID].operand
	}
	if likes.kind != inRegister || t.taken>>likes.base&1 != 0 {
		if t.taken == allHomes {
			t.evict()
		}
		likes = register(bits.TrailingZeros16(allHomes &^ t.taken)).operand()
	}
	h.operand, t.tenants[likes.base], t.taken = likes, n, t.taken|1<<likes.base
}

// evict moves a value to the stack for all of its life: the oldest of those that are used least.
func (t *tenancy) evict() {
	victim := homes[0]
	for _, r := range homes {
		if a, b := t.tenants[r], t.tenants[victim]; a.Uses < b.Uses || a.Uses == b.Uses && a.ID < b.ID {
			victim = r
		}
	}
	t.homes[t.tenants[victim].ID].operand, t.taken = rsp.plus(t.frame), t.taken&^(1<<victim)
	t.frame += 8
}

// A move is one of several that are made at once.
type move struct{ to, from operand }

func (e *emitter) moveAll(moves []move) {
	moves = slices.DeleteFunc(moves, func(m move) bool { return m.to == m.from || m.to.kind == nowhere })
	for len(moves) > 0 {
		i := slices.IndexFunc(moves, func(m move) bool {
			return !slices.ContainsFunc(moves, func(other move) bool { return other.from == m.to })
		})
		if i >= 0 {
			e.move(moves[i].to, moves[i].from)
			moves = slices.Delete(moves, i, i+1)
			continue
		}
		blocked := moves[0].to // they go round in a ring
		e.load(rcx, blocked)
		for i := range moves {
			if moves[i].from == blocked {
				moves[i].from = rcx.operand()
			}
		}
	}
}

func (e *emitter) move(to, from operand) {
	if to.kind == inRegister {
		e.load(to.base, from)
	} else {
		e.store(8, to, from)
	}
}
