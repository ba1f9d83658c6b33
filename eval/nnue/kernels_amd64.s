//go:build !purego

#include "textflag.h"

// FIND points R10 at the row that the feature at AX names, and moves AX on.
#define FIND \
	MOVL    (AX), R10 \
	IMULQ   CX, R10 \
	CMPQ    R10, R8 \
	CMOVQHI R8, R10 \
	LEAQ    (DX)(R10*2), R10 \
	ADDQ    $4, AX

// NARROW applies OP to Y0–Y1 and 32 units of a row, and WIDE to Y0–Y7 and 128.
#define NARROW(OP) \
	FIND \
	OP (R10), Y0, Y0 \
	OP 32(R10), Y1, Y1

#define WIDE(OP) \
	NARROW(OP) \
	OP 64(R10), Y2, Y2 \
	OP 96(R10), Y3, Y3 \
	OP 128(R10), Y4, Y4 \
	OP 160(R10), Y5, Y5 \
	OP 192(R10), Y6, Y6 \
	OP 224(R10), Y7, Y7

// EACH runs ROW for the features from BASE to END.
#define EACH(BASE, END, ROW, LOOP, TEST) \
	MOVQ BASE, AX \
	JMP  TEST \
LOOP: \
	ROW \
TEST: \
	CMPQ AX, END \
	JB   LOOP

// func accumulateSIMD(sums, base, weights *int16, hidden, lastRow int, added, removed []uint32)
TEXT ·accumulateSIMD(SB), NOSPLIT, $0-88
	MOVQ sums+0(FP), DI
	MOVQ base+8(FP), SI
	MOVQ weights+16(FP), DX
	MOVQ hidden+24(FP), CX
	MOVQ lastRow+32(FP), R8
	MOVQ added_base+40(FP), R11
	MOVQ added_len+48(FP), R12
	LEAQ (R11)(R12*4), R12
	MOVQ removed_base+64(FP), R13
	MOVQ removed_len+72(FP), BX
	LEAQ (R13)(BX*4), BX
	MOVQ CX, R9

wide:
	CMPQ    R9, $128
	JL      narrow
	VMOVDQU (SI), Y0
	VMOVDQU 32(SI), Y1
	VMOVDQU 64(SI), Y2
	VMOVDQU 96(SI), Y3
	VMOVDQU 128(SI), Y4
	VMOVDQU 160(SI), Y5
	VMOVDQU 192(SI), Y6
	VMOVDQU 224(SI), Y7
	EACH(R11, R12, WIDE(VPADDW), addWide, addedWide)
	EACH(R13, BX, WIDE(VPSUBW), removeWide, removedWide)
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
	JG      wide
	VZEROUPPER
	RET

narrow:
	VMOVDQU (SI), Y0
	VMOVDQU 32(SI), Y1
	EACH(R11, R12, NARROW(VPADDW), addNarrow, addedNarrow)
	EACH(R13, BX, NARROW(VPSUBW), removeNarrow, removedNarrow)
	VMOVDQU Y0, (DI)
	VMOVDQU Y1, 32(DI)
	ADDQ    $64, DI
	ADDQ    $64, SI
	ADDQ    $64, DX
	SUBQ    $32, R9
	JG      narrow
	VZEROUPPER
	RET

// UNITS adds 16 units to SUM. A clipped unit times its weight fits in 16 bits,
// so one widening multiplication finishes the square.
#define UNITS(AT, SUM) \
	VPMAXSW  AT(SI), Y14, Y2 \
	VPSRAW   X13, Y2, Y2 \
	VPMINSW  Y15, Y2, Y2 \
	VPMULLW  AT(DX), Y2, Y3 \
	VPMADDWD Y2, Y3, Y3 \
	VPADDD   Y3, SUM, SUM

// func activateSIMD(sums, weights *int16, hidden, fineBits int) int32
TEXT ·activateSIMD(SB), NOSPLIT, $0-36
	MOVQ     sums+0(FP), SI
	MOVQ     weights+8(FP), DX
	MOVQ     hidden+16(FP), CX
	VMOVQ    fineBits+24(FP), X13
	VPXOR    Y0, Y0, Y0
	VPXOR    Y1, Y1, Y1
	VPXOR    Y14, Y14, Y14
	VPCMPEQW Y15, Y15, Y15
	VPSRLW   $8, Y15, Y15

block:
	UNITS(0, Y0)
	UNITS(32, Y1)
	ADDQ $64, SI
	ADDQ $64, DX
	SUBQ $32, CX
	JG   block

	VPADDD       Y1, Y0, Y0
	VEXTRACTI128 $1, Y0, X1
	VPADDD       X1, X0, X0
	VPSHUFD      $0x4E, X0, X1
	VPADDD       X1, X0, X0
	VPSHUFD      $0xB1, X0, X1
	VPADDD       X1, X0, X0
	VMOVD        X0, AX
	MOVL         AX, ret+32(FP)
	VZEROUPPER
	RET
