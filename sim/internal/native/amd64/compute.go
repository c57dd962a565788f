package amd64

import (
	"github.com/balancelab/balancelab/sim/internal/native/graph"
	"github.com/balancelab/balancelab/sim/internal/native/ir"
)

// This file chooses the instructions for nodes that have a value.

var alus = [...]register{ir.Add: aluAdd, ir.Sub: aluSub, ir.And: aluAnd, ir.Or: aluOr, ir.Xor: aluXor}

func immediate(size uint8, o operand) bool { return o.kind == constant && (size < 8 || fits32(o.bits)) }

// readable returns an operand that an instruction of some size can read: a register, or enough memory.
func (a *Assembler) readable(size uint8, o operand, spare register) operand {
	if o.kind == constant {
		if at, ok := a.literal(o.bits); ok {
			return at
		}
	} else if o.kind == inMemory && o.size >= size {
		return o
	}
	return a.inRegister(o, spare).operand()
}

// alu may use rcx.
func (a *Assembler) alu(alu register, size uint8, r register, o operand) {
	if immediate(size, o) {
		a.aluConst(alu, size, r.operand(), o.bits)
	} else {
		a.instr(opcode(alu)<<3|3, size, r, a.readable(size, o, rcx))
	}
}

// inPlace writes a node and the store that follows as one instruction, if they change a value where it lies.
func (e *emitter) inPlace(n, store *graph.Node) bool {
	if store.Op != ir.Store || store.Args[2].Node != n || n.Uses != 1 || n.Op > ir.Xor || n.Op == ir.Mul || store.Size != n.Size {
		return false
	}
	x, y := e.operand(n.Args[0]), e.operand(n.Args[1])
	if !store.Args[0].Known() || !store.Args[1].Known() || !e.near(store.Offset) {
		return false
	}
	switch at := e.address(store); {
	case y == at && n.Op.Commutes():
		x, y = y, x
	case x != at:
		return false
	}
	if immediate(n.Size, y) {
		e.aluConst(alus[n.Op], n.Size, x, y.bits)
	} else {
		e.instr(opcode(alus[n.Op])<<3|1, n.Size, e.inRegister(y, rax), x)
	}
	return true
}

// test sets the flags by a node's comparison. It may use rax and rcx.
func (e *emitter) test(n *graph.Node) condition {
	x, y, size := e.operand(n.Args[0]), e.operand(n.Args[1]), n.Size
	byBits := n.Cond&^1 == ir.Disjoint
	switch {
	case x.kind == inMemory && x.size == 1 && y.kind == constant && uint64(y.bits) < 128 && n.Cond.Unsigned() == n.Cond:
		if byBits {
			e.instr(0xf6, 4, 0, x)
		} else {
			e.instr(0x80, 4, aluCmp, x)
		}
		e.put(byte(y.bits))
	case byBits && immediate(size, y):
		e.instr(opUnary, size, 0, e.readable(size, x, rax))
		e.put32(y.bits)
	case byBits:
		e.instr(opTest, size, e.inRegister(y, rcx), e.readable(size, x, rax))
	case x.kind == inRegister && y == operand{kind: constant}:
		e.instr(opTest, size, x.base, x)
	case immediate(size, y):
		e.aluConst(aluCmp, size, e.readable(size, x, rax), y.bits)
	case y.kind == inRegister:
		e.instr(opcode(aluCmp)<<3|1, size, y.base, e.readable(size, x, rax))
	default:
		e.alu(aluCmp, size, e.inRegister(x, rax), y)
	}
	return conditions[n.Cond]
}

func (e *emitter) compute(n *graph.Node) {
	home, r := e.homes[n.ID].operand, rax
	if home.kind == inRegister {
		r = home.base
	}
	e.move(home, e.computeIn(r, n).operand())
}

// computeIn returns the register that it leaves the value in, which is r if that comes easily.
func (e *emitter) computeIn(r register, n *graph.Node) register {
	x, y, size := e.operand(n.Args[0]), e.operand(n.Args[1]), n.Size
	switch n.Op {
	case ir.Load:
		e.load(r, e.address(n))
	case ir.Add, ir.Sub, ir.Mul, ir.And, ir.Or, ir.Xor:
		return e.arithmetic(r, n, x, y)
	case ir.Left, ir.Right, ir.RightSigned:
		e.shift(r, n, x, y)
	case ir.High, ir.HighSigned:
		e.load(rax, y)
		e.instr(opUnary, 8, 4+register(n.Op-ir.High), e.readable(8, x, rcx))
		return rdx
	case ir.Div:
		e.load(rdx, operand{kind: constant})
		e.load(rax, x)
		e.instr(opUnary, size, 6, e.readable(size, y, rcx))
		return rax
	case ir.DivSigned:
		e.load(rax, x)
		e.put(0x40|size, 0x99) // which fills rdx with the sign: size&8 is the bit for 64 bits, and size&4 does no harm
		e.instr(opUnary, size, 7, e.readable(size, y, rcx))
		return rax
	case ir.LowestBit:
		e.instr(opBitScan|0xf3<<24, 8, r, e.readable(8, x, rax)) // tzcnt, which older processors take for bsf
	case ir.Narrow:
		e.extend(size, r, e.readable(size, x, rax))
	case ir.Widen:
		e.instr([...]opcode{1: 0x0fbe, 2: 0x0fbf, 4: 0x63}[size], 8, r, e.readable(size, x, rax))
	case ir.Compare:
		e.instr(opSet|opcode(e.test(n)), 4, 0, rax.operand())
		e.extend(1, r, rax.operand())
	case ir.Select:
		when, yes, no := e.test(n), e.operand(n.Args[2]), e.operand(n.Args[3])
		if yes.is(r) || yes.kind != inRegister && !no.is(r) {
			when, yes, no = when^1, no, yes
		}
		e.load(r, no)
		e.instr(opMoveIf|opcode(when), 8, r, e.readable(8, yes, rcx))
	default:
		e.float(r, n, x, y)
	}
	return r
}

func (e *emitter) arithmetic(r register, n *graph.Node, x, y operand) register {
	size := n.Size
	if n.Op.Commutes() && (y.is(r) || x.kind == inRegister && !x.is(r) && y.kind == inMemory) {
		x, y = y, x
	} else if y.is(r) {
		r = rax
	}
	switch adds := n.Op == ir.Add && x.kind == inRegister && !x.is(r); {
	case adds && immediate(size, y):
		e.instr(opLea, size, r, x.base.plus(int64(int32(y.bits))))
	case adds && y.kind == inRegister:
		sum := x.base.plus(0)
		sum.index = y.base
		e.instr(opLea, size, r, sum)
	case n.Op == ir.Mul && immediate(size, y):
		e.instr(0x69, size, r, e.readable(size, x, rax))
		e.put32(y.bits)
	case n.Op == ir.Mul:
		e.load(r, x)
		e.instr(opMul, size, r, e.readable(size, y, rcx))
	default:
		e.load(r, x)
		e.alu(alus[n.Op], size, r, y)
	}
	return r
}

func (e *emitter) shift(r register, n *graph.Node, x, by operand) {
	which := [...]register{4, 5, 7}[n.Op-ir.Left]
	if by.kind == constant {
		e.load(r, x)
		e.instr(0xc1, n.Size, which, r.operand())
		e.put(byte(by.bits))
	} else {
		e.load(rcx, by)
		e.load(r, x)
		e.instr(0xd3, n.Size, which, r.operand())
	}
}

var floatOps = map[ir.Op]opcode{
	ir.FloatAdd: 0xf2000f58, ir.FloatSub: 0xf2000f5c, ir.FloatMul: 0xf2000f59, ir.FloatDiv: 0xf2000f5e, ir.FloatMin: 0xf2000f5d,
	ir.Sqrt: 0xf2000f51, ir.ToSingle: 0xf2000f5a, ir.ToDouble: 0xf3000f5a, ir.ToFloat: 0xf2000f2a, ir.ToInt: 0xf2000f2c,
}

// float works in the first three vector registers. Floats are few, so between operations they lie with the integers.
func (e *emitter) float(r register, n *graph.Node, x, y operand) {
	const first, second, third register = 0, 1, 2
	op, size := floatOps[n.Op], uint8(8)
	if n.Op != ir.ToFloat {
		e.instr(opToXMM, 8, first, e.readable(8, x, rax))
	}
	if n.Op.Operands() == 2 {
		e.instr(opToXMM, 8, second, e.readable(8, y, rax))
	}
	switch n.Op {
	case ir.ToInt:
		e.instr(op, n.Size, r, first.operand())
		return
	case ir.ToFloat:
		e.instr(opXorXMM, 4, first, first.operand())
		e.instr(op, 8, first, e.readable(8, x, rax))
	case ir.FloatEqual, ir.FloatLess, ir.FloatAtMost:
		e.instr(opCompareF, 4, first, second.operand())
		e.put(byte(n.Op - ir.FloatEqual))
		e.instr(opFromXMM, 4, first, r.operand())
		e.aluConst(aluAnd, 4, r.operand(), 1)
		return
	case ir.Floor, ir.Ceil, ir.Trunc:
		e.instr(opRound, 4, first, first.operand())
		e.put(1 + byte(n.Op-ir.Floor))
	case ir.FloatMin: // both ways round and then joined, so that a NaN or −0 wins as in Go
		e.instr(op, 4, first, second.operand())
		e.instr(opCopyXMM, 4, third, first.operand())
		e.instr(opToXMM, 8, second, e.readable(8, x, rax))
		e.instr(op, 4, first, second.operand())
		e.instr(opOrXMM, 4, first, third.operand())
	case ir.ToSingle:
		size = 4
		fallthrough
	case ir.Sqrt, ir.ToDouble:
		e.instr(op, 4, first, first.operand())
	default:
		e.instr(op, 4, first, second.operand())
	}
	e.instr(opFromXMM, size, first, r.operand())
}
