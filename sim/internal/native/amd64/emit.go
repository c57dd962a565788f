package amd64

import (
	"math/bits"
	"slices"

	"github.com/balancelab/balancelab/sim/internal/native/graph"
	"github.com/balancelab/balancelab/sim/internal/native/ir"
)

// An emitter writes one unit.
type emitter struct {
	*Assembler
	homes  []home // by ID
	frame  int64  // bytes of stack: to save each register over a call, and then for values that have none
	saves  bool
	places []int // of each block's piece
}

const savedRoom = 8 * 13 // for rbx to r15

// Unit compiles one.
func (a *Assembler) Unit(g graph.Unit) *Unit {
	a.homes.Reset()
	a.lists.Reset()
	e := emitter{Assembler: a, homes: a.homes.Take(g.Nodes), frame: savedRoom, places: make([]int, len(g.Blocks))}
	for _, b := range g.Blocks {
		e.mergeLoads(b)
	}
	live := e.findLive(g.Blocks)
	for _, b := range g.Blocks {
		e.settle(b, live)
	}
	if e.frame == savedRoom && !e.saves {
		e.frame = 0
	}
	blocks := slices.DeleteFunc(slices.Clone(g.Blocks), func(b *graph.Block) bool { return b.Index > 0 && (e.skip(b) != b || b.End().Op == ir.Abandon) })
	for i, b := range blocks {
		e.places[b.Index] = i
	}
	u := &Unit{pieces: make([]piece, len(blocks)), counters: a.counters}
	a.counters += 2 * counterSize * len(blocks)
	for i, b := range blocks {
		if a.begin(0); i == 0 {
			e.prologue(b)
		}
		p := &u.pieces[i]
		p.when, p.yes, p.no = e.block(b)
		p.bytes, p.calls = slices.Clone(a.bytes), slices.Clone(a.made)
	}
	return u
}

func (e *emitter) prologue(entry *graph.Block) {
	if e.frame > 0 {
		e.aluConst(aluSub, 8, rsp.operand(), e.frame)
	}
	var moves []move
	for i, n := range entry.Params {
		moves = append(moves, move{e.homes[n.ID].operand, homes[i].operand()})
	}
	e.moveAll(moves)
}

// skip returns the first block from b on that does more than jump.
func (e *emitter) skip(b *graph.Block) *graph.Block {
	for len(b.Nodes) == 1 && len(b.Next) == 1 && b.Next[0] != b && !e.mustMove(b) {
		b = b.Next[0]
	}
	return b
}

func (e *emitter) mustMove(b *graph.Block) bool {
	for i, v := range b.Passes {
		if e.homes[b.Next[0].Params[i].ID].operand != e.operand(v) {
			return true
		}
	}
	return false
}

func (e *emitter) passing(b *graph.Block) (moves []move) {
	for i, v := range b.Passes {
		moves = append(moves, move{e.homes[b.Next[0].Params[i].ID].operand, e.operand(v)})
	}
	return moves
}

func (e *emitter) pieceOf(b *graph.Block) int {
	if b = e.skip(b); b.End().Op == ir.Abandon {
		return abandons
	}
	return e.places[b.Index]
}

// block writes all but the jumps that end one, and returns where those lead.
func (e *emitter) block(b *graph.Block) (when condition, yes, no int) {
	for i := 0; i < len(b.Nodes)-1; i++ {
		switch n := b.Nodes[i]; {
		case e.homes[n.ID].merged:
		case n.Op == ir.Store:
			e.store(n.Size, e.address(n), e.operand(n.Args[2]))
		case n.Op == ir.Copy, n.Op == ir.Clear:
			e.fill(n)
		case n.Op == ir.Require:
			e.made = append(e.made, Call{e.jump(e.test(n)^1, 0), Abandoned})
		case n.Op == ir.Call:
			e.callUnit(n)
		case e.inPlace(n, b.Nodes[i+1]):
			i++
		default:
			e.compute(n)
		}
	}
	switch end := b.End(); end.Op {
	case ir.Jump:
		e.moveAll(e.passing(b))
		return always, e.pieceOf(b.Next[0]), returns
	case ir.Branch:
		return e.test(end), e.pieceOf(b.Next[0]), e.pieceOf(b.Next[1])
	case ir.Return:
		if e.pass(b.Passes); e.frame > 0 {
			e.aluConst(aluAdd, 8, rsp.operand(), e.frame)
		}
		e.ret()
		return always, returns, returns
	default:
		return always, abandons, returns
	}
}

func (e *emitter) pass(values []graph.Value) {
	var moves []move
	for i, v := range values {
		moves = append(moves, move{homes[i].operand(), e.operand(v)})
	}
	e.moveAll(moves)
}

func (e *emitter) callUnit(n *graph.Node) {
	var back []move
	left := e.homes[n.ID].occupied
	for i, result := range n.Call.Results {
		to := e.homes[result.ID].operand
		if back = append(back, move{to, homes[i].operand()}); to.kind == inRegister {
			left &^= 1 << to.base // its tenant has been evicted
		}
	}
	for ; left != 0; left &= left - 1 {
		r := register(bits.TrailingZeros16(left))
		back = append(back, move{r.operand(), rsp.plus(8 * int64(r-rbx))})
		e.store(8, rsp.plus(8*int64(r-rbx)), r.operand())
	}
	e.pass(n.Call.Args)
	e.made = append(e.made, Call{At: e.call(0), Callee: n.Call.Callee})
	e.moveAll(back)
}

func (e *emitter) operand(v graph.Value) operand {
	if v.Known() {
		return operand{kind: constant, bits: int64(v.Bits)}
	}
	return e.homes[v.Node.ID].operand
}

// address returns the place of a load or a store. It may use rcx and rdx.
func (e *emitter) address(n *graph.Node) operand {
	var at operand
	switch {
	case !n.Args[0].Known():
		at = e.inRegister(e.operand(n.Args[0]), rdx).plus(int64(n.Offset))
	case e.near(n.Offset):
		at = origin.plus(int64(n.Offset - e.origin))
	default:
		at = e.inRegister(e.operand(graph.Const(n.Offset)), rdx).plus(0)
	}
	if at.size = n.Size; !n.Args[1].Known() {
		at.index, at.scale = e.inRegister(e.operand(n.Args[1]), rcx), n.Scale
	}
	return at
}

// maxInFlight is how many pieces can be loaded before any is stored.
const maxInFlight = 15

// fill copies or clears in whole elements at the least, so that the collector never sees half of a pointer.
func (e *emitter) fill(n *graph.Node) {
	to, from, bytes, piece := n.Args[0], n.Args[1], int64(n.Args[2].Bits), int64(n.Size)
	if bytes >= 16 {
		piece = 16
	}
	apart := n.Op == ir.Clear || to.Known() && from.Known() && max(to.Bits, from.Bits)-min(to.Bits, from.Bits) >= uint64(bytes)
	e.load(rax, e.operand(to))
	if n.Op == ir.Clear {
		e.instr(opXorXMM, 4, 0, register(0).operand())
	} else {
		e.load(rdx, e.operand(from))
	}
	if !n.Args[2].Known() || bytes > 1<<14 || bytes > maxInFlight*piece && !apart {
		e.fillByLoop(n)
		return
	}
	for done := int64(0); done < bytes; done += maxInFlight * piece {
		for pass, base := range []register{rdx, rax} {
			for i := int64(0); i < maxInFlight && done+i*piece < bytes && (pass == 1 || n.Op == ir.Copy); i++ {
				e.moveXMM(pass == 1, piece, register(i)*register(ir.Bit(n.Op == ir.Copy)), base.plus(min(done+i*piece, bytes-piece)))
			}
		}
	}
}

func (e *emitter) moveXMM(stores bool, bytes int64, xmm register, at operand) {
	ops, size := [2]opcode{opToXMM, opFromXMM}, uint8(bytes)
	if bytes == 16 {
		ops, size = [2]opcode{opLoad16, opStore16}, 4
	}
	e.instr(ops[ir.Bit(stores)], size, xmm, at)
}

// fillByLoop goes from rdx to rax: downwards if that is the safe way, and else upwards.
func (e *emitter) fillByLoop(n *graph.Node) {
	step := int64(n.Size)
	loop := func(offset int64) {
		e.instr(opTest, 8, rcx, rcx.operand())
		done := e.jump(conditions[ir.Equal], 0)
		top, to, from := e.here(), rax.plus(offset), rdx.plus(offset)
		if to.index, from.index = rcx, rcx; n.Op == ir.Copy {
			e.moveXMM(false, step, 0, from)
		}
		e.moveXMM(true, step, 0, to)
		e.aluConst(aluAdd, 8, rcx.operand(), step+2*offset)
		e.jump(conditions[ir.Unequal], top)
		e.aim(done, e.here())
	}
	if e.load(rcx, e.operand(n.Args[2])); n.Op == ir.Clear {
		loop(-step)
		return
	}
	e.alu(aluCmp, 8, rax, rdx.operand())
	upwards := e.jump(conditions[ir.Below], 0)
	loop(-step)
	done := e.jump(always, 0)
	e.aim(upwards, e.here())
	e.alu(aluAdd, 8, rax, rcx.operand())
	e.alu(aluAdd, 8, rdx, rcx.operand())
	e.instr(opUnary, 8, 3, rcx.operand()) // neg
	loop(0)
	e.aim(done, e.here())
}
