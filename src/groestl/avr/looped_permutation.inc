; The permutations P and Q of Grøstl-512 in the least code. A round is a loop over the rows, which
; substitutes and shifts each by way of the stack, and then a loop over the columns.
#include "state.inc"

#define COLUMN   26                     /* 16 times the column that is being read */
#define LEFT     27                     /* turns of the inner loop */
#define ROW      POLY

; Pushes row ROW of the state at Y, which has been advanced to that row, after AddRoundConstant,
; SubBytes and ShiftBytes. COLUMN is 16 times the shift, and T says whether the row takes the
; constant. 21 cycles a byte.
.macro push_substituted_row
        ldi     LEFT, COLUMNS
.Lbyte\@:
        mov     ZL, COLUMN
        lsr     ZL
        clr     ZH
        add     ZL, YL
        adc     ZH, YH
        ld      ZL, Z
        brtc    .Lconstant_added\@
        eor     ZL, COLUMN
        eor     ZL, ROUND
.Lconstant_added\@:
        read_unaligned_table r0, dnk_aes_sbox
        push    r0
        subi    COLUMN, -16
        dec     LEFT
        brne    .Lbyte\@
.endm

; Undoes the pushes, into the row at Y. 9 cycles a byte.
.macro pop_row
        add_constant YL, YH, BLOCK_BYTES
        ldi     LEFT, COLUMNS
.Lbyte\@:
        sbiw    YL, 8
        pop     r0
        st      Y, r0
        dec     LEFT
        brne    .Lbyte\@
.endm

; All of a round but MixBytes. `steps` is the table that row_steps makes, for P and then Q.
.macro substitute_and_shift steps
        clr     ROW
.Lrow\@:
        mov     ZL, ROW
        sbrc    IS_Q, 0
        subi    ZL, -8
        read_unaligned_table COLUMN, \steps
        bst     COLUMN, 0
        andi    COLUMN, 0xf0
        push_substituted_row
        pop_row
        adiw    YL, 1
        inc     ROW
        cpi     ROW, 8
        brne    .Lrow\@
        sbiw    YL, 8
.endm

; MixBytes on each column of the state at Y. Q comes out complemented, but for the last round.
; 118 cycles a column.
.macro mix_columns
        ldi     POLY, POLYNOMIAL
        movw    XL, YL
        ldi     ZL, COLUMNS
        ldi     ZH, COMPLEMENTING_BIAS
        and     ZH, IS_Q
        cpi     ROUND, ROUNDS - 1
        brne    .Lcolumn\@
        clr     ZH
.Lcolumn\@:
    .irp reg, A0, A1, A2, A3, A4, A5, A6, A7
        ld      \reg, Y+
    .endr
        mix_and_store ZH
        dec     ZL
        breq    .Lmixed\@
        rjmp    .Lcolumn\@
.Lmixed\@:
        add_constant YL, YH, -BLOCK_BYTES
.endm

; For each row: 16 times its shift, plus 1 if it takes the round constant.
.macro row_steps shifts, constant_row
    .irp row, 0, 1, 2, 3, 4, 5, 6, 7
        .byte   16 * NIBBLE(\shifts,\row) + ((\row == \constant_row) & 1)
    .endr
.endm

; As in permutation.inc. Stack: a byte for each column.
.macro permutation_function name
function \name
        clr     ROUND
.Lround\@:
        substitute_and_shift \name\()_row_steps
        mix_columns
        inc     ROUND
        cpi     ROUND, ROUNDS
        breq    .Lpermuted\@
        rjmp    .Lround\@
.Lpermuted\@:
        add_state_to_hash
        ret
end_function \name

flash_table \name\()_row_steps
        row_steps P_SHIFTS, 0
        row_steps Q_SHIFTS, 7
end_table \name\()_row_steps
.endm
