//go:build !purego

#include "textflag.h"

DATA one<>+0(SB)/4, $1.0
GLOBL one<>(SB), RODATA|NOPTR, $4

// EACH points R10 at each row that the features from BASE to END name, and runs ROW.
#define EACH(BASE, END, ROW, LOOP, TEST) \
	MOVQ  BASE, AX \
	JMP   TEST \
LOOP: \
	MOVL  (AX), R10 \
	IMULQ CX, R10 \
	LEAQ  (SI)(R10*4), R10 \
	ADDQ  $4, AX \
	ROW \
TEST: \
	CMPQ  AX, END \
	JB    LOOP

// NARROW does STEP for 32 units in Y0–Y3, and WIDE for 64 in Y0–Y7.
#define NARROW(STEP) \
	STEP(0, Y0) \
	STEP(32, Y1) \
	STEP(64, Y2) \
	STEP(96, Y3)

#define WIDE(STEP) \
	NARROW(STEP) \
	STEP(128, Y4) \
	STEP(160, Y5) \
	STEP(192, Y6) \
	STEP(224, Y7)

#define LOAD(AT, Y) VMOVUPS AT(DI), Y;
#define STORE(AT, Y) VMOVUPS Y, AT(DI);
#define ADDROW(AT, Y) VADDPS AT(R10), Y, Y;
#define SUBROW(AT, Y) VSUBPS AT(R10), Y, Y;
#define ADDTOROW(AT, Y) VADDPS AT(R10), Y, Y8; VMOVUPS Y8, AT(R10);
#define SUBFROMROW(AT, Y) VMOVUPS AT(R10), Y8; VSUBPS Y, Y8, Y8; VMOVUPS Y8, AT(R10);

// func gatherAVX2(sums, weights *float32, hidden int, plus, minus []uint32)
TEXT ·gatherAVX2(SB), NOSPLIT, $0-72
	MOVQ sums+0(FP), DI
	MOVQ weights+8(FP), SI
	MOVQ hidden+16(FP), CX
	MOVQ plus_base+24(FP), R11
	MOVQ plus_len+32(FP), R12
	LEAQ (R11)(R12*4), R12
	MOVQ minus_base+48(FP), R13
	MOVQ minus_len+56(FP), BX
	LEAQ (R13)(BX*4), BX
	MOVQ CX, R9

wide:
	CMPQ R9, $64
	JL   narrow
	WIDE(LOAD)
	EACH(R11, R12, WIDE(ADDROW), addWide, addedWide)
	EACH(R13, BX, WIDE(SUBROW), subtractWide, subtractedWide)
	WIDE(STORE)
	ADDQ $256, DI
	ADDQ $256, SI
	SUBQ $64, R9
	JG   wide
	VZEROUPPER
	RET

narrow:
	NARROW(LOAD)
	EACH(R11, R12, NARROW(ADDROW), addNarrow, addedNarrow)
	EACH(R13, BX, NARROW(SUBROW), subtractNarrow, subtractedNarrow)
	NARROW(STORE)
	VZEROUPPER
	RET

// func scatterAVX2(gradient, slopes *float32, hidden int, plus, minus []uint32)
TEXT ·scatterAVX2(SB), NOSPLIT, $0-72
	MOVQ gradient+0(FP), SI
	MOVQ slopes+8(FP), DI
	MOVQ hidden+16(FP), CX
	MOVQ plus_base+24(FP), R11
	MOVQ plus_len+32(FP), R12
	LEAQ (R11)(R12*4), R12
	MOVQ minus_base+48(FP), R13
	MOVQ minus_len+56(FP), BX
	LEAQ (R13)(BX*4), BX
	MOVQ CX, R9

wide:
	CMPQ R9, $64
	JL   narrow
	WIDE(LOAD)
	EACH(R11, R12, WIDE(ADDTOROW), addWide, addedWide)
	EACH(R13, BX, WIDE(SUBFROMROW), subtractWide, subtractedWide)
	ADDQ $256, DI
	ADDQ $256, SI
	SUBQ $64, R9
	JG   wide
	VZEROUPPER
	RET

narrow:
	NARROW(LOAD)
	EACH(R11, R12, NARROW(ADDTOROW), addNarrow, addedNarrow)
	EACH(R13, BX, NARROW(SUBFROMROW), subtractNarrow, subtractedNarrow)
	VZEROUPPER
	RET

// CLIP loads eight sums into Y4, held between Y14 (0) and Y15 (1).
#define CLIP(AT) \
	VMAXPS AT(SI), Y14, Y4 \
	VMINPS Y15, Y4, Y4

#define WEIGH(AT, TOTAL) \
	CLIP(AT) \
	VMULPS Y4, Y4, Y4 \
	VMULPS AT(DX), Y4, Y4 \
	VADDPS Y4, TOTAL, TOTAL

// func forwardAVX2(sums, weights *float32, hidden int) float32
TEXT ·forwardAVX2(SB), NOSPLIT, $0-28
	MOVQ sums+0(FP), SI
	MOVQ weights+8(FP), DX
	MOVQ hidden+16(FP), CX
	VXORPS Y0, Y0, Y0
	VXORPS Y1, Y1, Y1
	VXORPS Y14, Y14, Y14
	VBROADCASTSS one<>(SB), Y15

units:
	WEIGH(0, Y0)
	WEIGH(32, Y1)
	ADDQ $64, SI
	ADDQ $64, DX
	SUBQ $16, CX
	JG units

	VADDPS Y1, Y0, Y0
	VEXTRACTF128 $1, Y0, X1
	VADDPS X1, X0, X0
	VHADDPS X0, X0, X0
	VHADDPS X0, X0, X0
	VMOVSS X0, ret+24(FP)
	VZEROUPPER
	RET

// func backwardAVX2(sums, weights, gradient, slopes *float32, hidden int, slope float32)
TEXT ·backwardAVX2(SB), NOSPLIT, $0-44
	MOVQ sums+0(FP), SI
	MOVQ weights+8(FP), DX
	MOVQ gradient+16(FP), DI
	MOVQ slopes+24(FP), BX
	MOVQ hidden+32(FP), CX
	LEAQ slope+40(FP), AX
	VBROADCASTSS (AX), Y13
	VXORPS Y14, Y14, Y14
	VBROADCASTSS one<>(SB), Y15

units:
	CLIP(0)
	VMULPS Y4, Y13, Y5
	VMULPS Y4, Y5, Y6
	VADDPS (DI), Y6, Y6
	VMOVUPS Y6, (DI)

	// A unit at its ceiling has no slope.
	VCMPPS $1, Y15, Y4, Y4
	VADDPS Y5, Y5, Y5
	VMULPS (DX), Y5, Y5
	VANDPS Y4, Y5, Y5
	VADDPS (BX), Y5, Y5
	VMOVUPS Y5, (BX)
	ADDQ $32, BX
	ADDQ $32, SI
	ADDQ $32, DX
	ADDQ $32, DI
	SUBQ $8, CX
	JG units
	VZEROUPPER
	RET
