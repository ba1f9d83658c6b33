//go:build !purego

#include "textflag.h"

// NARROW applies OP to V0–V3 and 32 units of the row that the feature at R6
// names, and WIDE to V0–V15 and 128.
#define NARROW(OP) \
	MOVWU.P 4(R6), R8 \
	MUL R3, R8, R8 \
	CMP R4, R8 \
	CSEL HI, R4, R8, R8 \
	ADD R8<<1, R2, R8 \
	VLD1.P 64(R8), [V16.H8, V17.H8, V18.H8, V19.H8] \
	OP V16.H8, V0.H8, V0.H8 \
	OP V17.H8, V1.H8, V1.H8 \
	OP V18.H8, V2.H8, V2.H8 \
	OP V19.H8, V3.H8, V3.H8

#define WIDE(OP) \
	NARROW(OP) \
	VLD1.P 64(R8), [V16.H8, V17.H8, V18.H8, V19.H8] \
	OP V16.H8, V4.H8, V4.H8 \
	OP V17.H8, V5.H8, V5.H8 \
	OP V18.H8, V6.H8, V6.H8 \
	OP V19.H8, V7.H8, V7.H8 \
	VLD1.P 64(R8), [V16.H8, V17.H8, V18.H8, V19.H8] \
	OP V16.H8, V8.H8, V8.H8 \
	OP V17.H8, V9.H8, V9.H8 \
	OP V18.H8, V10.H8, V10.H8 \
	OP V19.H8, V11.H8, V11.H8 \
	VLD1.P 64(R8), [V16.H8, V17.H8, V18.H8, V19.H8] \
	OP V16.H8, V12.H8, V12.H8 \
	OP V17.H8, V13.H8, V13.H8 \
	OP V18.H8, V14.H8, V14.H8 \
	OP V19.H8, V15.H8, V15.H8

// EACH runs ROW for the R7 features at R6.
#define EACH(ROW, LOOP, DONE) \
	CBZ R7, DONE \
LOOP: \
	ROW \
	SUBS $1, R7 \
	BNE LOOP \
DONE:

// func accumulateSIMD(sums, base, weights *int16, hidden, lastRow int, added, removed []uint32)
TEXT ·accumulateSIMD(SB), NOSPLIT, $0-88
	MOVD sums+0(FP), R0
	MOVD base+8(FP), R1
	MOVD weights+16(FP), R2
	MOVD hidden+24(FP), R3
	MOVD lastRow+32(FP), R4
	MOVD R3, R5

wide:
	CMP  $128, R5
	BLT  narrow
	VLD1.P 64(R1), [V0.H8, V1.H8, V2.H8, V3.H8]
	VLD1.P 64(R1), [V4.H8, V5.H8, V6.H8, V7.H8]
	VLD1.P 64(R1), [V8.H8, V9.H8, V10.H8, V11.H8]
	VLD1.P 64(R1), [V12.H8, V13.H8, V14.H8, V15.H8]
	MOVD added_base+40(FP), R6
	MOVD added_len+48(FP), R7
	EACH(WIDE(VADD), addWide, addedWide)
	MOVD removed_base+64(FP), R6
	MOVD removed_len+72(FP), R7
	EACH(WIDE(VSUB), removeWide, removedWide)
	VST1.P [V0.H8, V1.H8, V2.H8, V3.H8], 64(R0)
	VST1.P [V4.H8, V5.H8, V6.H8, V7.H8], 64(R0)
	VST1.P [V8.H8, V9.H8, V10.H8, V11.H8], 64(R0)
	VST1.P [V12.H8, V13.H8, V14.H8, V15.H8], 64(R0)
	ADD  $256, R2
	SUBS $128, R5
	BGT  wide
	RET

narrow:
	VLD1.P 64(R1), [V0.H8, V1.H8, V2.H8, V3.H8]
	MOVD added_base+40(FP), R6
	MOVD added_len+48(FP), R7
	EACH(NARROW(VADD), addNarrow, addedNarrow)
	MOVD removed_base+64(FP), R6
	MOVD removed_len+72(FP), R7
	EACH(NARROW(VSUB), removeNarrow, removedNarrow)
	VST1.P [V0.H8, V1.H8, V2.H8, V3.H8], 64(R0)
	ADD  $64, R2
	SUBS $32, R5
	BGT  narrow
	RET

// Go's assembler lacks these signed instructions on eight 16-bit lanes.
#define SMAX(d, n, m) WORD $(0x4E606400 | m<<16 | n<<5 | d)
#define SMIN(d, n, m) WORD $(0x4E606C00 | m<<16 | n<<5 | d)
#define SSHL(d, n, m) WORD $(0x4E604400 | m<<16 | n<<5 | d)
#define MUL16(d, n, m) WORD $(0x4E609C00 | m<<16 | n<<5 | d)
#define SMLAL(d, n, m) WORD $(0x0E608000 | m<<16 | n<<5 | d)
#define SMLAL2(d, n, m) WORD $(0x4E608000 | m<<16 | n<<5 | d)

// UNITS adds eight units to two sums. A clipped unit times its weight fits in
// 16 bits, so one widening multiplication finishes the square.
#define UNITS(unit, weight, low, high) \
	SMAX(unit, unit, 30) \
	SSHL(unit, unit, 29) \
	SMIN(unit, unit, 31) \
	MUL16(weight, weight, unit) \
	SMLAL(low, unit, weight) \
	SMLAL2(high, unit, weight)

// func activateSIMD(sums, weights *int16, hidden, fineBits int) int32
TEXT ·activateSIMD(SB), NOSPLIT, $0-36
	MOVD sums+0(FP), R0
	MOVD weights+8(FP), R1
	MOVD hidden+16(FP), R2
	MOVD fineBits+24(FP), R3
	NEG  R3, R3
	VDUP R3, V29.H8
	MOVD $255, R3
	VDUP R3, V31.H8
	VEOR V30.B16, V30.B16, V30.B16
	VEOR V16.B16, V16.B16, V16.B16
	VEOR V17.B16, V17.B16, V17.B16
	VEOR V18.B16, V18.B16, V18.B16
	VEOR V19.B16, V19.B16, V19.B16

block:
	VLD1.P 64(R0), [V0.H8, V1.H8, V2.H8, V3.H8]
	VLD1.P 64(R1), [V4.H8, V5.H8, V6.H8, V7.H8]
	UNITS(0, 4, 16, 17)
	UNITS(1, 5, 18, 19)
	UNITS(2, 6, 16, 17)
	UNITS(3, 7, 18, 19)
	SUBS $32, R2
	BGT  block

	VADD  V17.S4, V16.S4, V16.S4
	VADD  V19.S4, V18.S4, V18.S4
	VADD  V18.S4, V16.S4, V16.S4
	VADDV V16.S4, V16
	VMOV  V16.S[0], R0
	MOVW  R0, ret+32(FP)
	RET
