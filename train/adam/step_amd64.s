//go:build !purego

#include "textflag.h"

// func stepAVX2(weights, gradient, momentum, variance *float32, n int, f *factors)
TEXT ·stepAVX2(SB), NOSPLIT, $0-48
	MOVQ         weights+0(FP), DI
	MOVQ         gradient+8(FP), SI
	MOVQ         momentum+16(FP), R8
	MOVQ         variance+24(FP), R9
	MOVQ         n+32(FP), CX
	MOVQ         f+40(FP), BX
	VBROADCASTSS (BX), Y5
	VBROADCASTSS 4(BX), Y6
	VBROADCASTSS 8(BX), Y7
	VBROADCASTSS 12(BX), Y8
	VBROADCASTSS 16(BX), Y9
	VBROADCASTSS 20(BX), Y10
	VBROADCASTSS 24(BX), Y11
	VBROADCASTSS 28(BX), Y12
	VBROADCASTSS 32(BX), Y13
	VBROADCASTSS 36(BX), Y14
	VXORPS       Y15, Y15, Y15
	XORQ         AX, AX

eight:
	VMOVUPS (SI)(AX*4), Y0
	VMOVUPS Y15, (SI)(AX*4)

	// Y1 is the momentum, and Y2 the variance.
	VMULPS  (R8)(AX*4), Y5, Y1
	VMULPS  Y0, Y6, Y3
	VADDPS  Y3, Y1, Y1
	VADDPS  Y14, Y1, Y1
	VMOVUPS Y1, (R8)(AX*4)
	VMULPS  (R9)(AX*4), Y7, Y2
	VMULPS  Y0, Y8, Y3
	VMULPS  Y0, Y3, Y3
	VADDPS  Y3, Y2, Y2
	VADDPS  Y14, Y2, Y2
	VMOVUPS Y2, (R9)(AX*4)

	VSQRTPS Y2, Y2
	VADDPS  Y10, Y2, Y2
	VMULPS  Y9, Y1, Y1
	VDIVPS  Y2, Y1, Y1
	VMULPS  (DI)(AX*4), Y11, Y0
	VSUBPS  Y1, Y0, Y0
	VMAXPS  Y13, Y0, Y0
	VMINPS  Y12, Y0, Y0
	VMOVUPS Y0, (DI)(AX*4)
	ADDQ    $8, AX
	CMPQ    AX, CX
	JL      eight
	VZEROUPPER
	RET
