; What all kernels on the AES extension share.
#include "arch/avr.inc"
#include "instructions.inc"

; The block, in r2-r17. Even rows are in even registers, as AESENC and AESDEC need, and
; each half of a column is a pair for MOVW. Columns count modulo 4.
#define STATE(row, col) (2+4*((col)&3)+(row))
#define SUM 0                           /* r1:r0, where AESENC and AESDEC sum half a column */

#define POLYNOMIAL 0x1b
#define RCON_LAST  0x36

; SUM = rows `row` and `row` + 1, for row 0 or 2, of a column with the bytes a0-a3. 4 cycles.
; With op = aesenc that is SUM + MixColumns(SubBytes(a)); with aesdec, InvMixColumns(a).
.macro mix_half op, row, a0, a1, a2, a3
    .if \row == 0
        \op\()1 \a0, \a1
        \op\()2 \a2, \a3
    .else
        \op\()1 \a2, \a3
        \op\()2 \a0, \a1
    .endif
.endm

; State = the 16 bytes at X. 32 cycles.
.macro load_block
    .irp col, 0, 1, 2, 3
    .irp row, 0, 1, 2, 3
        ld      STATE(\row,\col), X+
    .endr
    .endr
.endm

; The 16 bytes at Z = InvShiftRows(state). 32 cycles.
.macro store_unshifted
    .irp col, 0, 1, 2, 3
    .irp row, 0, 1, 2, 3
        st      Z+, STATE(\row,\col-\row)
    .endr
    .endr
.endm
