//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// The 64 hidden units are 16-bit lanes of Y0 to Y3.

// COLUMN adds the row that the low bits of AX select among the rows at BX, and
// moves on to the next column, whose rows are DX bytes further.
#define COLUMN \
	MOVL      AX, CX; \
	ANDL      $127, CX; \
	SHLL      $6, CX; \
	VPMOVSXBW 0(BX)(CX*1), Y4; \
	VPMOVSXBW 16(BX)(CX*1), Y5; \
	VPMOVSXBW 32(BX)(CX*1), Y6; \
	VPMOVSXBW 48(BX)(CX*1), Y7; \
	VPADDW    Y4, Y0, Y0; \
	VPADDW    Y5, Y1, Y1; \
	VPADDW    Y6, Y2, Y2; \
	VPADDW    Y7, Y3, Y3; \
	SHRQ      $const_Stride, AX; \
	ADDQ      DX, BX

#define CLIP(units) \
	VPMAXSW Y4, units, units; \
	VPMINSW Y5, units, units

// PRODUCT multiplies a quarter of the units with the sum of the rows at AX and CX.
#define PRODUCT(offset, units, into) \
	VMOVDQU  offset(BX)(AX*1), into; \
	VPADDW   offset(BX)(CX*1), into, into; \
	VPMADDWD units, into, into

// func productsAVX2(n *Network, in *Input, questionRow int, moves []Move)
TEXT ·productsAVX2(SB), NOSPLIT, $0-48
	MOVQ      n+0(FP), BX
	MOVQ      in+8(FP), SI
	MOVQ      questionRow+16(FP), CX
	SHLQ      $6, CX
	VPMOVSXBW 0(BX)(CX*1), Y0
	VPMOVSXBW 16(BX)(CX*1), Y1
	VPMOVSXBW 32(BX)(CX*1), Y2
	VPMOVSXBW 48(BX)(CX*1), Y3

	MOVQ $(const_stoneRows/const_Columns*const_Hidden), DX
	XORL DI, DI

plane:
	MOVQ Input_Planes(SI)(DI*8), AX
	COLUMN; COLUMN; COLUMN; COLUMN; COLUMN; COLUMN; COLUMN
	MOVQ $(const_planeRows/const_Columns*const_Hidden), DX
	INCL DI
	CMPL DI, $const_Planes
	JLT  plane

	VPXOR        Y4, Y4, Y4
	MOVL         $const_MaxActivation, AX
	VMOVD        AX, X5
	VPBROADCASTW X5, Y5
	CLIP(Y0); CLIP(Y1); CLIP(Y2); CLIP(Y3)

	MOVQ n+0(FP), BX
	ADDQ $Network_Outputs, BX
	MOVQ moves_base+24(FP), SI
	MOVQ moves_len+32(FP), DI
	JMP  test

move:
	MOVWLZX      Move_CellRow(SI), AX
	MOVWLZX      Move_KindRow(SI), CX
	SHLL         $7, AX
	SHLL         $7, CX
	PRODUCT(0, Y0, Y4); PRODUCT(32, Y1, Y5); PRODUCT(64, Y2, Y6); PRODUCT(96, Y3, Y7)
	VPADDD       Y5, Y4, Y4
	VPADDD       Y7, Y6, Y6
	VPADDD       Y6, Y4, Y4
	VEXTRACTI128 $1, Y4, X5
	VPADDD       X5, X4, X4
	VPSHUFD      $0x4e, X4, X5
	VPADDD       X5, X4, X4
	VPSHUFD      $0xb1, X4, X5
	VPADDD       X5, X4, X4
	VMOVD        X4, Move_Rank(SI)
	ADDQ         $Move__size, SI

test:
	DECQ DI
	JGE  move
	VZEROUPPER
	RET
