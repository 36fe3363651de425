//go:build !purego

#include "go_asm.h"
#include "textflag.h"

#define AXIS (4*const_cellsPerBlock)

// func searchAVX2(slots *[cellsPerBlock]int32, cells *cellBlock, entries []entry)
TEXT ·searchAVX2(SB), NOSPLIT, $0-40
	MOVQ slots+0(FP), DI
	MOVQ cells+8(FP), SI
	XORQ AX, AX

nextCells:
	VMOVUPS  (SI)(AX*1), Y0
	VMOVUPS  AXIS(SI)(AX*1), Y1
	VMOVUPS  (2*AXIS)(SI)(AX*1), Y2
	VPCMPEQD Y4, Y4, Y4              // the slots
	VPSRLD   $1, Y4, Y3              // the least distances, compared as integers
	MOVQ     entries_base+16(FP), BX
	MOVQ     entries_len+24(FP), CX

nextEntry:
	VBROADCASTSS entry_color+0(BX), Y5
	VBROADCASTSS entry_color+4(BX), Y6
	VBROADCASTSS entry_color+8(BX), Y7
	VSUBPS       Y0, Y5, Y5
	VSUBPS       Y1, Y6, Y6
	VSUBPS       Y2, Y7, Y7
	VMULPS       Y5, Y5, Y5
	VMULPS       Y6, Y6, Y6
	VMULPS       Y7, Y7, Y7
	VADDPS       Y6, Y5, Y5
	VADDPS       Y7, Y5, Y5

	VPBROADCASTB entry_slot(BX), Y8
	VPSRLD       $24, Y8, Y8
	VPCMPEQD     Y5, Y3, Y6         // tied is all ones
	VPCMPGTD     Y5, Y3, Y7
	VPOR         Y6, Y4, Y4
	VBLENDVPS    Y7, Y8, Y4, Y4
	VPMINSD      Y5, Y3, Y3
	ADDQ         $entry__size, BX
	DECQ         CX
	JNZ          nextEntry

	VMOVDQU Y4, (DI)(AX*1)
	ADDQ    $32, AX
	CMPQ    AX, $AXIS
	JB      nextCells
	VZEROUPPER
	RET
