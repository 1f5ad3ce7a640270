; The key schedule of AES-128, on a round key held in sixteen registers; or of AES-192, on six
; columns, if the including file defines LAST_COLUMN as 5. It also defines ROUND_KEY(row, col)
; and RCON, an upper register. Costs are for AES-128.

#ifndef LAST_COLUMN
#define LAST_COLUMN 3
#endif

#define RCON_LAST 0x36

; Does `step row, col` for each byte of the columns first..last, in the order of memory.
.macro for_columns step, first, last
        .set    .Lcolumn, \first
    .rept \last - \first + 1
    .irp row, 0, 1, 2, 3
        \step   \row, .Lcolumn
    .endr
        .set    .Lcolumn, .Lcolumn + 1
    .endr
.endm

.macro load_key_byte row, col
        ld      ROUND_KEY(\row,\col), Z+
.endm

.macro store_key_byte row, col
        st      X+, ROUND_KEY(\row,\col)
.endm

.macro add_left_neighbour row, col
        eor     ROUND_KEY(\row,\col), ROUND_KEY(\row,\col-1)
.endm

; Round key = the bytes at Z. 32 cycles.
.macro load_round_key
        for_columns load_key_byte, 0, LAST_COLUMN
.endm

; ZL = this row of SubWord(RotWord(last column)) ^ Rcon. 4 cycles, 5 in row 0.
.macro schedule_core row
        mov     ZL, ROUND_KEY(((\row+1)&3),LAST_COLUMN)
        lookup  ZL
    .if \row == 0
        eor     ZL, RCON
    .endif
.endm

; Replaces the round key with the next. 33 cycles.
.macro next_round_key
    .irp row, 0, 1, 2, 3
        schedule_core \row
        eor     ROUND_KEY(\row,0), ZL
    .endr
        for_columns add_left_neighbour, 1, LAST_COLUMN
.endm

; Falls through after the tenth round constant; until then doubles it and
; branches to `loop`, which must be near. 5 cycles.
.macro next_rcon loop
        cpi     RCON, RCON_LAST
        breq    .Llast\@
        lsl     RCON
        brcc    \loop
        ldi     RCON, POLYNOMIAL
        rjmp    \loop
.Llast\@:
.endm
