//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// These do STEP for each register of a pass, which holds so many units.
#define UNITS32(STEP) STEP(0, Y0) STEP(32, Y1)
#define UNITS128(STEP) UNITS32(STEP) STEP(64, Y2) STEP(96, Y3) STEP(128, Y4) STEP(160, Y5) STEP(192, Y6) STEP(224, Y7)
#define WIDE128(STEP) STEP(0, Z16) STEP(64, Z17) STEP(128, Z18) STEP(192, Z19)
#define WIDE512(STEP) \
	WIDE128(STEP) \
	STEP(256, Z20) STEP(320, Z21) STEP(384, Z22) STEP(448, Z23) \
	STEP(512, Z24) STEP(576, Z25) STEP(640, Z26) STEP(704, Z27) \
	STEP(768, Z28) STEP(832, Z29) STEP(896, Z30) STEP(960, Z31)

#define LOAD(AT, V) VMOVUPS AT(SI), V;
#define ADDROW(AT, V) VPADDW AT(R10), V, V;
#define SUBROW(AT, V) VPSUBW AT(R10), V, V;
#define STORE(AT, V) VMOVUPS V, AT(DI);

// ACTIVATE adds the units in V to TOTAL. A clipped unit times its weight fits in
// 16 bits, so one widening multiplication finishes the square.
#define ACTIVATE(AT, V, ZERO, ONE, SPARE, TOTAL) \
	VPMAXSW  ZERO, V, V; \
	VPSRAW   X13, V, V; \
	VPMINSW  ONE, V, V; \
	VPMULLW  AT(R14), V, SPARE; \
	VPMADDWD V, SPARE, V; \
	VPADDD   V, TOTAL, TOTAL;
#define WEIGH(AT, V) ACTIVATE(AT, V, Y11, Y12, Y9, Y8)
#define WEIGHWIDE(AT, V) ACTIVATE(AT, V, Z11, Z12, Z9, Z8)

// EACH points R10 at each row that the features from BASE to END name, and runs ROW.
#define EACH(BASE, END, ROW, LOOP, DONE) \
	MOVQ    BASE, AX; \
	CMPQ    AX, END; \
	JAE     DONE; \
LOOP: \
	MOVL    (AX), R10; \
	IMULQ   CX, R10; \
	CMPQ    R10, R8; \
	CMOVQHI R8, R10; \
	LEAQ    (DX)(R10*2), R10; \
	ADDQ    $4, AX; \
	ROW \
	CMPQ    AX, END; \
	JB      LOOP; \
DONE:

// PASS does all the work for the next COUNT units, and leaves R9 with those still to do.
#define PASS(COUNT, UNITS, SCORE, ADD, ADDED, REMOVE, REMOVED, SCORED) \
	UNITS(LOAD) \
	EACH(R11, R12, UNITS(ADDROW), ADD, ADDED) \
	EACH(R13, BX, UNITS(SUBROW), REMOVE, REMOVED) \
	UNITS(STORE) \
	TESTQ R14, R14; \
	JEQ   SCORED; \
	UNITS(SCORE) \
	ADDQ  $(2*COUNT), R14; \
SCORED: \
	ADDQ  $(2*COUNT), DI; \
	ADDQ  $(2*COUNT), SI; \
	ADDQ  $(2*COUNT), DX; \
	SUBQ  $COUNT, R9

// func advanceSIMD(l *inputLayer, sums, base *int16, change *featureChange, output *int16) int32
TEXT ·advanceSIMD(SB), NOSPLIT, $0-44
	MOVQ  l+0(FP), AX
	MOVQ  inputLayer_weights(AX), DX
	MOVQ  inputLayer_hidden(AX), CX
	MOVQ  inputLayer_lastRow(AX), R8
	VMOVQ inputLayer_fineBits(AX), X13
	MOVQ  sums+8(FP), DI
	MOVQ  base+16(FP), SI
	MOVQ  change+24(FP), AX
	MOVQ  featureChange_Added(AX), R11
	MOVQ  featureChange_Added+8(AX), R12
	LEAQ  (R11)(R12*4), R12
	MOVQ  featureChange_Removed(AX), R13
	MOVQ  featureChange_Removed+8(AX), BX
	LEAQ  (R13)(BX*4), BX
	MOVQ  output+32(FP), R14
	MOVQ  CX, R9

	VPXOR    Y8, Y8, Y8
	VPXOR    Y11, Y11, Y11
	VPCMPEQW Y12, Y12, Y12
	VPSRLW   $8, Y12, Y12
	CMPB     ·avx512(SB), $0
	JEQ      units128
	TESTQ    $127, CX
	JNE      units128
	VPBROADCASTW X12, Z12

wide512:
	CMPQ R9, $512
	JL   wide128
	PASS(512, WIDE512, WEIGHWIDE, add512, added512, remove512, removed512, scored512)
	JG   wide512
	JMP  wideTotal

wide128:
	PASS(128, WIDE128, WEIGHWIDE, addWide, addedWide, removeWide, removedWide, scoredWide)
	JG wide128

wideTotal:
	VEXTRACTI64X4 $1, Z8, Y9
	VPADDD        Y9, Y8, Y8
	JMP           total

units128:
	CMPQ R9, $128
	JL   units32
	PASS(128, UNITS128, WEIGH, add128, added128, remove128, removed128, scored128)
	JG   units128
	JMP  total

units32:
	PASS(32, UNITS32, WEIGH, add32, added32, remove32, removed32, scored32)
	JG units32

total:
	VEXTRACTI128 $1, Y8, X9
	VPADDD       X9, X8, X8
	VPSHUFD      $0x4E, X8, X9
	VPADDD       X9, X8, X8
	VPSHUFD      $0xB1, X8, X9
	VPADDD       X9, X8, X8
	VMOVD        X8, AX
	MOVL         AX, ret+40(FP)
	VZEROUPPER
	RET
