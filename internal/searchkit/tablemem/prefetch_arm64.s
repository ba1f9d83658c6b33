//go:build !purego

#include "textflag.h"

// func Prefetch(address unsafe.Pointer)
TEXT ·Prefetch(SB), NOSPLIT, $0-8
	MOVD address+0(FP), R0
	PRFM (R0), PLDL1KEEP
	RET

// func PrefetchLines(base unsafe.Pointer, lines uint64, hashes []uint64)
TEXT ·PrefetchLines(SB), NOSPLIT, $0-40
	MOVD base+0(FP), R0
	MOVD lines+8(FP), R1
	MOVD hashes_base+16(FP), R2
	MOVD hashes_len+24(FP), R3
	CBZ  R3, done

next:
	MOVD.P 8(R2), R4
	UMULH  R1, R4, R4
	ADD    R4<<6, R0, R4
	PRFM   (R4), PLDL1KEEP
	SUB    $1, R3
	CBNZ   R3, next

done:
	RET
