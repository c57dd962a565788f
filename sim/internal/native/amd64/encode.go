package amd64

import (
	"encoding/binary"

	"github.com/balancelab/balancelab/sim/internal/native/ir"
)

// This file spells instructions, after volume 2 of Intel's Software Developer's Manual.

type register uint8

const (
	rax register = iota
	rcx
	rdx
	rbx
	rsp
	rbp
	rsi
	rdi
	r8
	r9
	r10
	r11
	r12
	r13
	r14
	r15

	noIndex = rsp
	origin  = r14 // holds the address of the Data
)

// An operand is a register, a constant, or a place in memory.
type operand struct {
	kind        kind
	base, index register
	scale       uint8
	size        uint8 // of the value in memory
	bits        int64 // a constant, or an offset
}

type kind uint8

const (
	nowhere kind = iota
	inRegister
	constant
	inMemory
)

func (r register) operand() operand { return operand{kind: inRegister, base: r} }

func (r register) plus(offset int64) operand {
	return operand{kind: inMemory, base: r, index: noIndex, size: 8, bits: offset}
}

func (o operand) is(r register) bool { return o.kind == inRegister && o.base == r }

func fits32(v int64) bool { return v == int64(int32(v)) }

// An opcode is up to three bytes, after the prefix in its top byte if that is not 0.
type opcode uint32

const (
	opStore    opcode = 0x89
	opLoad     opcode = 0x8b
	opLea      opcode = 0x8d
	opTest     opcode = 0x85
	opMul      opcode = 0x0faf
	opMoveIf   opcode = 0x0f40
	opSet      opcode = 0x0f90
	opBitScan  opcode = 0x0fbc
	opUnary    opcode = 0xf7 // test, mul, imul, div and idiv, by its register
	opToXMM    opcode = 0x66000f6e
	opFromXMM  opcode = 0x66000f7e
	opLoad16   opcode = 0x0f10
	opStore16  opcode = 0x0f11
	opCopyXMM  opcode = 0x0f28
	opOrXMM    opcode = 0x0f56
	opXorXMM   opcode = 0x0f57
	opRound    opcode = 0x660f3a0b
	opCompareF opcode = 0xf2000fc2
)

// Operations that share one form, by their number in it.
const (
	aluAdd register = 0
	aluOr  register = 1
	aluAnd register = 4
	aluSub register = 5
	aluXor register = 6
	aluCmp register = 7
)

// A condition is a test of the flags. Its lowest bit negates it.
type condition uint8

const always condition = 0x10

var conditions = [...]condition{
	ir.Equal: 0x4, ir.Unequal: 0x5, ir.Disjoint: 0x4, ir.Overlap: 0x5, ir.Less: 0xc, ir.AtLeast: 0xd, ir.Greater: 0xf, ir.AtMost: 0xe,
	ir.Below: 0x2, ir.NotBelow: 0x3, ir.Above: 0x7, ir.NotAbove: 0x6,
}

// code is instructions that will lie from an offset on.
type code struct {
	bytes []byte
	start int
}

func (c *code) here() int { return c.start + len(c.bytes) }

func (c *code) put(bytes ...byte) { c.bytes = append(c.bytes, bytes...) }

func (c *code) put32(v int64) { c.bytes = binary.LittleEndian.AppendUint32(c.bytes, uint32(v)) }

// instr writes one that takes a register and a second operand. With a size of 1, either may be a register of one byte.
func (c *code) instr(op opcode, size uint8, r register, o operand) {
	if prefix := byte(op >> 24); prefix != 0 {
		c.put(prefix)
	}
	if rex := size/8<<3 | byte(r/8<<2|o.index/8<<1|o.base/8); rex != 0 || size == 1 {
		c.put(0x40 | rex)
	}
	for shift := 16; shift > 0; shift -= 8 {
		if op&0xffffff>>shift != 0 {
			c.put(byte(op >> shift))
		}
	}
	mode := byte(0x80)
	switch {
	case o.kind == inRegister:
		c.put(byte(op), 0xc0|byte(r%8<<3|o.base%8))
		return
	case o.bits == 0 && o.base%8 != rbp:
		mode = 0
	case o.bits == int64(int8(o.bits)):
		mode = 0x40
	}
	if o.index != noIndex || o.base%8 == rsp {
		c.put(byte(op), mode|byte(r%8<<3|rsp), o.scale<<6|byte(o.index%8<<3|o.base%8))
	} else {
		c.put(byte(op), mode|byte(r%8<<3|o.base%8))
	}
	switch mode {
	case 0x40:
		c.put(byte(o.bits))
	case 0x80:
		c.put32(o.bits)
	}
}

// aluConst works on an operand with a constant that fits 32 bits.
func (c *code) aluConst(alu register, size uint8, o operand, v int64) {
	if int32(v) == int32(int8(v)) {
		c.instr(0x83, size, alu, o)
		c.put(byte(v))
	} else {
		c.instr(0x81, size, alu, o)
		c.put32(v)
	}
}

// load leaves the flags as they are.
func (c *code) load(r register, o operand) {
	switch {
	case o.is(r):
	case o.kind == inRegister:
		c.instr(opLoad, 8, r, o)
	case o.kind == inMemory:
		c.extend(o.size, r, o)
	case o.bits>>32 == 0:
		if r >= r8 {
			c.put(0x41)
		}
		c.put(0xb8 | byte(r%8))
		c.put32(o.bits)
	default:
		c.put(0x48|byte(r/8), 0xb8|byte(r%8))
		c.bytes = binary.LittleEndian.AppendUint64(c.bytes, uint64(o.bits))
	}
}

// extend loads so many bytes, with zeros above them.
func (c *code) extend(size uint8, r register, o operand) {
	c.instr([...]opcode{1: 0x0fb6, 2: 0x0fb7, 4: opLoad, 8: opLoad}[size], size, r, o)
}

// store may use rax.
func (c *code) store(size uint8, to, v operand) {
	if v.kind == constant && size != 2 && (size < 8 || fits32(v.bits)) {
		if c.instr(0xc7-opcode(ir.Bit(size == 1)), size, 0, to); size == 1 {
			c.put(byte(v.bits))
		} else {
			c.put32(v.bits)
		}
		return
	}
	c.instr([...]opcode{1: 0x88, 2: 0x66000089, 4: opStore, 8: opStore}[size], size, c.inRegister(v, rax), to)
}

// inRegister returns the one that an operand is in, which is a spare one if it had to be loaded.
func (c *code) inRegister(o operand, spare register) register {
	if o.kind == inRegister {
		return o.base
	}
	c.load(spare, o)
	return spare
}

// jump returns where its target is written, for [code.aim] to change it.
func (c *code) jump(when condition, target int) int {
	if when == always {
		c.put(0xe9)
	} else {
		c.put(0x0f, 0x80|byte(when))
	}
	return c.target(target)
}

// shortJump reaches 127 bytes either way.
func (c *code) shortJump(when condition, target int) {
	op := 0x70 | byte(when)
	if when == always {
		op = 0xeb
	}
	c.put(op, byte(target-c.here()-2))
}

func (c *code) call(target int) int {
	c.put(0xe8)
	return c.target(target)
}

func (c *code) target(target int) int {
	c.put32(int64(target - c.here() - 4))
	return c.here() - 4
}

func (c *code) aim(at, target int) { Aim(c.bytes, at-c.start, target-c.start) }

// Aim changes the target of a call or a jump.
func Aim(code []byte, at, target int) { binary.LittleEndian.PutUint32(code[at:], uint32(target-at-4)) }

func (c *code) ret() { c.put(0xc3) }
