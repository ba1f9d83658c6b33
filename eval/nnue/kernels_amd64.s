//go:build !purego

#include "textflag.h"

// ROW applies OP to Y0–Y7 and the block of the row that the feature at AX names.
#define ROW(OP) \
	MOVL    (AX), R10 \
	IMULQ   CX, R10 \
	CMPQ    R10, R8 \
	CMOVQHI R8, R10 \
	LEAQ    (DX)(R10*2), R10 \
	OP      (R10), Y0, Y0 \
	OP      32(R10), Y1, Y1 \
	OP      64(R10), Y2, Y2 \
	OP      96(R10), Y3, Y3 \
	OP      128(R10), Y4, Y4 \
	OP      160(R10), Y5, Y5 \
	OP      192(R10), Y6, Y6 \
	OP      224(R10), Y7, Y7 \
	ADDQ    $4, AX

// func accumulateSIMD(sums, base, weights *int16, hidden, lastRow int, added, removed []uint32)
TEXT ·accumulateSIMD(SB), NOSPLIT, $0-88
	MOVQ sums+0(FP), DI
	MOVQ base+8(FP), SI
	MOVQ weights+16(FP), DX
	MOVQ hidden+24(FP), CX
	MOVQ lastRow+32(FP), R8
	MOVQ CX, R9

block:
	VMOVDQU (SI), Y0
	VMOVDQU 32(SI), Y1
	VMOVDQU 64(SI), Y2
	VMOVDQU 96(SI), Y3
	VMOVDQU 128(SI), Y4
	VMOVDQU 160(SI), Y5
	VMOVDQU 192(SI), Y6
	VMOVDQU 224(SI), Y7
	MOVQ    added_base+40(FP), AX
	MOVQ    added_len+48(FP), BX
	TESTQ   BX, BX
	JZ      added

add:
	ROW(VPADDW)
	DECQ BX
	JNZ  add

added:
	MOVQ  removed_base+64(FP), AX
	MOVQ  removed_len+72(FP), BX
	TESTQ BX, BX
	JZ    removed

remove:
	ROW(VPSUBW)
	DECQ BX
	JNZ  remove

removed:
	VMOVDQU Y0, (DI)
	VMOVDQU Y1, 32(DI)
	VMOVDQU Y2, 64(DI)
	VMOVDQU Y3, 96(DI)
	VMOVDQU Y4, 128(DI)
	VMOVDQU Y5, 160(DI)
	VMOVDQU Y6, 192(DI)
	VMOVDQU Y7, 224(DI)
	ADDQ    $256, DI
	ADDQ    $256, SI
	ADDQ    $256, DX
	SUBQ    $128, R9
	JG      block
	VZEROUPPER
	RET

// UNITS adds 16 units to SUM. A clipped unit times its weight fits in 16 bits,
// so one widening multiplication finishes the square.
#define UNITS(AT, SUM) \
	VPMAXSW  AT(SI), Y14, Y2 \
	VPMINSW  Y15, Y2, Y2 \
	VPMULLW  AT(DX), Y2, Y3 \
	VPMADDWD Y2, Y3, Y3 \
	VPADDD   Y3, SUM, SUM

// func activateSIMD(sums, weights *int16, hidden int) int32
TEXT ·activateSIMD(SB), NOSPLIT, $0-28
	MOVQ     sums+0(FP), SI
	MOVQ     weights+8(FP), DX
	MOVQ     hidden+16(FP), CX
	VPXOR    Y0, Y0, Y0
	VPXOR    Y1, Y1, Y1
	VPXOR    Y14, Y14, Y14
	VPCMPEQW Y15, Y15, Y15
	VPSRLW   $8, Y15, Y15

block:
	UNITS(0, Y0)
	UNITS(32, Y1)
	UNITS(64, Y0)
	UNITS(96, Y1)
	UNITS(128, Y0)
	UNITS(160, Y1)
	UNITS(192, Y0)
	UNITS(224, Y1)
	ADDQ $256, SI
	ADDQ $256, DX
	SUBQ $128, CX
	JG   block

	VPADDD       Y1, Y0, Y0
	VEXTRACTI128 $1, Y0, X1
	VPADDD       X1, X0, X0
	VPSHUFD      $0x4E, X0, X1
	VPADDD       X1, X0, X0
	VPSHUFD      $0xB1, X0, X1
	VPADDD       X1, X0, X0
	VMOVD        X0, AX
	MOVL         AX, ret+24(FP)
	VZEROUPPER
	RET
