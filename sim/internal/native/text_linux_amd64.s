//go:build !checked

#include "textflag.h"

// func enter(code *byte, data *amd64.Data)
TEXT ·enter(SB), NOSPLIT, $8-16
	MOVQ code+0(FP), AX
	MOVQ data+8(FP), R14
	CALL AX
	RET
