//go:build !purego

#include "textflag.h"

// func Prefetch(address unsafe.Pointer)
TEXT ·Prefetch(SB), NOSPLIT, $0-8
	MOVQ       address+0(FP), AX
	PREFETCHT0 (AX)
	RET

// func PrefetchLines(base unsafe.Pointer, lines uint64, hashes []uint64)
TEXT ·PrefetchLines(SB), NOSPLIT, $0-40
	MOVQ  base+0(FP), DI
	MOVQ  lines+8(FP), BX
	MOVQ  hashes_base+16(FP), SI
	MOVQ  hashes_len+24(FP), CX
	TESTQ CX, CX
	JEQ   done

next:
	MOVQ       (SI), AX
	MULQ       BX
	SHLQ       $6, DX
	PREFETCHT0 (DI)(DX*1)
	ADDQ       $8, SI
	DECQ       CX
	JNE        next

done:
	RET
