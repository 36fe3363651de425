//go:build !purego

#include "textflag.h"
#include "go_asm.h"

// The registers are those that encode.go names. A loop uses no stack, and returns to enter's caller.
TEXT ·enter(SB), NOSPLIT|NOFRAME, $0-24
	MOVQ memory+8(FP), AX
	MOVQ Memory_Lanes(AX), SI
	MOVQ Memory_Masks(AX), BX
	MOVQ Memory_Same(AX), DI
	MOVQ Memory_Columns(AX), DX
	XORL R10, R10
	MOVQ count+16(FP), CX
	MOVQ loop+0(FP), AX
	JMP  AX
