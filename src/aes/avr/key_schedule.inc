; The AES-128 key schedule, on a round key held in sixteen registers.
; The including file defines ROUND_KEY(row, col) and RCON, an upper register.

#define RCON_LAST 0x36

; Round key = the 16 bytes at Z. 32 cycles.
.macro load_round_key
    .irp col, 0, 1, 2, 3
    .irp row, 0, 1, 2, 3
        ld      ROUND_KEY(\row,\col), Z+
    .endr
    .endr
.endm

; ZL = this row of SubWord(RotWord(last column)) ^ Rcon. 4 cycles, 5 in row 0.
.macro schedule_core row
        mov     ZL, ROUND_KEY(((\row+1)&3),3)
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
    .irp col, 1, 2, 3
    .irp row, 0, 1, 2, 3
        eor     ROUND_KEY(\row,\col), ROUND_KEY(\row,\col-1)
    .endr
    .endr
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
