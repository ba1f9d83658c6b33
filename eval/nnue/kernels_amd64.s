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

// WIDEST applies OP to Z0–Z7 and 256 units, with AVX-512.
#define WIDEST(OP) \
	FIND \
	OP (R10), Z0, Z0 \
	OP 64(R10), Z1, Z1 \
	OP 128(R10), Z2, Z2 \
	OP 192(R10), Z3, Z3 \
	OP 256(R10), Z4, Z4 \
	OP 320(R10), Z5, Z5 \
	OP 384(R10), Z6, Z6 \
	OP 448(R10), Z7, Z7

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
	CMPB ·avx512(SB), $0
	JEQ  wide

widest:
	CMPQ      R9, $256
	JL        wide
	VMOVDQU64 (SI), Z0
	VMOVDQU64 64(SI), Z1
	VMOVDQU64 128(SI), Z2
	VMOVDQU64 192(SI), Z3
	VMOVDQU64 256(SI), Z4
	VMOVDQU64 320(SI), Z5
	VMOVDQU64 384(SI), Z6
	VMOVDQU64 448(SI), Z7
	EACH(R11, R12, WIDEST(VPADDW), addWidest, addedWidest)
	EACH(R13, BX, WIDEST(VPSUBW), removeWidest, removedWidest)
	VMOVDQU64 Z0, (DI)
	VMOVDQU64 Z1, 64(DI)
	VMOVDQU64 Z2, 128(DI)
	VMOVDQU64 Z3, 192(DI)
	VMOVDQU64 Z4, 256(DI)
	VMOVDQU64 Z5, 320(DI)
	VMOVDQU64 Z6, 384(DI)
	VMOVDQU64 Z7, 448(DI)
	ADDQ      $512, DI
	ADDQ      $512, SI
	ADDQ      $512, DX
	SUBQ      $256, R9
	JG        widest
	VZEROUPPER
	RET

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

// UNITS adds a register of units to SUM. A clipped unit times its weight fits in
// 16 bits, so one widening multiplication finishes the square.
#define UNITS(AT, ZERO, ONE, A, B, SUM) \
	VPMAXSW  AT(SI), ZERO, A \
	VPSRAW   X13, A, A \
	VPMINSW  ONE, A, A \
	VPMULLW  AT(DX), A, B \
	VPMADDWD A, B, B \
	VPADDD   B, SUM, SUM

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
	CMPB     ·avx512(SB), $0
	JEQ      block
	TESTQ    $127, CX
	JNE      block
	VPBROADCASTW X15, Z12

fourBlocks:
	UNITS(0, Z14, Z12, Z2, Z3, Z0)
	UNITS(64, Z14, Z12, Z2, Z3, Z1)
	UNITS(128, Z14, Z12, Z2, Z3, Z0)
	UNITS(192, Z14, Z12, Z2, Z3, Z1)
	ADDQ $256, SI
	ADDQ $256, DX
	SUBQ $128, CX
	JG   fourBlocks

	VPADDD        Z1, Z0, Z0
	VEXTRACTI64X4 $1, Z0, Y1
	JMP           total

block:
	UNITS(0, Y14, Y15, Y2, Y3, Y0)
	UNITS(32, Y14, Y15, Y2, Y3, Y1)
	ADDQ $64, SI
	ADDQ $64, DX
	SUBQ $32, CX
	JG   block

total:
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
