//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// 64 bytes of ones, of zeros and of ones again. A window on them keeps the
// first or the last bytes of a block.
#define EIGHT_WORDS(at, word) \
	DATA keep<>+(at+0)(SB)/8, word; DATA keep<>+(at+8)(SB)/8, word; \
	DATA keep<>+(at+16)(SB)/8, word; DATA keep<>+(at+24)(SB)/8, word; \
	DATA keep<>+(at+32)(SB)/8, word; DATA keep<>+(at+40)(SB)/8, word; \
	DATA keep<>+(at+48)(SB)/8, word; DATA keep<>+(at+56)(SB)/8, word
EIGHT_WORDS(0, $-1)
EIGHT_WORDS(64, $0)
EIGHT_WORDS(128, $-1)
GLOBL keep<>(SB), RODATA|NOPTR, $192

DATA lowHalf<>(SB)/4, $0x0f0f0f0f
GLOBL lowHalf<>(SB), RODATA|NOPTR, $4

#define COLUMNS Y4
#define ROWS Y5
#define LOW_HALF Y6

#define LOAD_TABLES(tables) \
	VBROADCASTI128 nibbleTables_columns(tables), COLUMNS; \
	VBROADCASTI128 nibbleTables_rows(tables), ROWS; \
	VPBROADCASTD   lowHalf<>(SB), LOW_HALF

// BOXES sets each byte of boxes to the boxes of one of the 32 bytes at from.
#define BOXES(from, boxes) \
	VMOVDQU from, boxes; \
	VPSRLW  $4, boxes, Y2; \
	VPAND   LOW_HALF, boxes, boxes; \
	VPAND   LOW_HALF, Y2, Y2; \
	VPSHUFB boxes, COLUMNS, boxes; \
	VPSHUFB Y2, ROWS, Y2; \
	VPAND   Y2, boxes, boxes

// NEAR_PAGE_END compares so that JHI jumps if a block at the address would reach into the next page.
#define NEAR_PAGE_END(address) \
	MOVL address, AX; \
	ANDL $4095, AX; \
	CMPL AX, $(4096-64)

// func classesIn(t *Table, text string) uint8
TEXT ·classesIn(SB), NOSPLIT, $0-25
	CMPB  ·hasVectors(SB), $0
	JEQ   portable
	MOVQ  t+0(FP), DI
	MOVQ  text_base+8(FP), SI
	MOVQ  text_len+16(FP), CX // bytes left
	TESTQ CX, CX
	JEQ   empty
	LOAD_TABLES(DI)
	VPXOR Y3, Y3, Y3          // the boxes so far
	CMPQ  CX, $64
	JHI   wholeBlock

lastBlock:
	LEAQ keep<>+64(SB), DX
	NEAR_PAGE_END(SI)
	JHI  endAtTheText
	SUBQ CX, DX

join:
	BOXES((SI), Y0)
	BOXES(32(SI), Y1)
	VPAND        (DX), Y0, Y0
	VPAND        32(DX), Y1, Y1
	VPOR         Y1, Y0, Y0
	VPOR         Y3, Y0, Y0
	VEXTRACTI128 $1, Y0, X1
	VPOR         X1, X0, X0
	VPSRLDQ      $8, X0, X1
	VPOR         X1, X0, X0
	VMOVQ        X0, AX
	VZEROUPPER
	RORXQ        $32, AX, DX
	ORL          DX, AX
	RORXL        $16, AX, DX
	ORL          DX, AX
	RORXL        $8, AX, DX
	ORL          DX, AX
	MOVBLZX      AX, AX
	MOVBLZX      nibbleTables_classesOfBoxes(DI)(AX*1), AX
	MOVB         AX, ret+24(FP)
	RET

endAtTheText:
	LEAQ -64(SI)(CX*1), SI
	ADDQ CX, DX
	JMP  join

wholeBlock:
	BOXES((SI), Y0)
	BOXES(32(SI), Y1)
	VPOR Y0, Y3, Y3
	VPOR Y1, Y3, Y3
	ADDQ $64, SI
	SUBQ $64, CX
	CMPQ CX, $64
	JHI  wholeBlock
	JMP  lastBlock

empty:
	MOVB $0, ret+24(FP)
	RET

portable:
	JMP ·portableClassesIn(SB)

// FOUND sets a bit of BX for each byte of the block at from that lies in a box. Y3 is zero.
#define FOUND(from) \
	BOXES((from), Y0); \
	BOXES(32(from), Y1); \
	VPCMPEQB  Y3, Y0, Y0; \
	VPCMPEQB  Y3, Y1, Y1; \
	VPMOVMSKB Y0, BX; \
	VPMOVMSKB Y1, AX; \
	SHLQ      $32, AX; \
	ORQ       AX, BX; \
	NOTQ      BX

// NEXT_BLOCK is FOUND for offset DX of the text at SI, whose length is R8. It sets
// CX to the bytes in the block, and the bits of BX past those mean nothing. It goes
// on at done if the text has ended.
#define NEXT_BLOCK(done) \
	LEAQ    (SI)(DX*1), R10; \
	MOVQ    R8, CX; \
	SUBQ    DX, CX; \
	JLE     done; \
	MOVL    $64, R11; \
	CMPQ    CX, R11; \
	CMOVQGT R11, CX; \
	NEAR_PAGE_END(R10); \
	JHI     endAtTheText; \
	FOUND(R10); \
found:

// END_AT_THE_TEXT is the rare way through NEXT_BLOCK, and stands out of its line.
#define END_AT_THE_TEXT \
endAtTheText: \
	LEAQ  -64(R10)(CX*1), R10; \
	FOUND(R10); \
	SUBQ  CX, R11; \
	SHRXQ R11, BX, BX; \
	JMP   found

// func index(t *Table, text string) int
TEXT ·index(SB), NOSPLIT, $0-32
	CMPB  ·hasVectors(SB), $0
	JEQ   portable
	MOVQ  t+0(FP), AX
	MOVQ  text_base+8(FP), SI
	MOVQ  text_len+16(FP), R8
	XORL  DX, DX              // the block's offset
	LOAD_TABLES(AX)
	VPXOR Y3, Y3, Y3

block:
	NEXT_BLOCK(done)
	MOVQ   $-1, AX
	BZHIQ  CX, AX, AX
	NOTQ   AX
	ORQ    AX, BX     // the end of the text counts as found
	TZCNTQ BX, AX     // 64 if nothing was
	ADDQ   AX, DX
	TESTQ  BX, BX
	JEQ    block

done:
	VZEROUPPER
	MOVQ DX, ret+24(FP)
	RET

	END_AT_THE_TEXT

portable:
	JMP ·portableIndex(SB)

// STORE moves the lowest bit of BX to slot of R11, as an offset in the text.
#define STORE(slot) \
	TZCNTQ BX, AX; \
	BLSRQ  BX, BX; \
	ADDL   DX, AX; \
	MOVL   AX, (4*slot)(R11)

// func find(t *Table, text string, start int, room *Offsets) (count, next int)
TEXT ·find(SB), NOSPLIT, $0-56
	CMPB  ·hasVectors(SB), $0
	JEQ   portable
	MOVQ  t+0(FP), AX
	MOVQ  text_base+8(FP), SI
	MOVQ  text_len+16(FP), R8
	MOVQ  start+24(FP), DX // the block's offset
	MOVQ  room+32(FP), DI
	XORL  R9, R9           // the count
	LOAD_TABLES(AX)
	VPXOR Y3, Y3, Y3

block:
	LEAQ 64(DX), CX
	CMPQ CX, R8
	JHI  lastBlock
	LEAQ (SI)(DX*1), R10
	FOUND(R10)

store:
	LEAQ    (DI)(R9*4), R11
	POPCNTQ BX, AX
	ADDQ    AX, R9

	// Storing four, whatever their number, is quicker than a branch that cannot be predicted.
storeFour:
	STORE(0)
	STORE(1)
	STORE(2)
	STORE(3)
	ADDQ  $16, R11
	TESTQ BX, BX
	JNE   storeFour
	ADDQ  $64, DX
	CMPQ  R9, $(256-64)
	JLS   block

done:
	VZEROUPPER
	CMPQ    DX, R8
	CMOVQGT R8, DX
	MOVQ    R9, count+40(FP)
	MOVQ    DX, next+48(FP)
	RET

lastBlock:
	NEXT_BLOCK(done)
	BZHIQ CX, BX, BX
	JMP   store

	END_AT_THE_TEXT

portable:
	JMP ·portableFind(SB)

// func cpuid(leaf uint32) (eax, ebx, ecx uint32)
TEXT ·cpuid(SB), NOSPLIT, $0-20
	MOVL leaf+0(FP), AX
	XORL CX, CX
	CPUID
	MOVL AX, eax+8(FP)
	MOVL BX, ebx+12(FP)
	MOVL CX, ecx+16(FP)
	RET

// func savedRegisters() uint32
TEXT ·savedRegisters(SB), NOSPLIT, $0-4
	XORL CX, CX
	XGETBV
	MOVL AX, ret+0(FP)
	RET
