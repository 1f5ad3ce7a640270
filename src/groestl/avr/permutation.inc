; The permutations P and Q of Grøstl and Grøstl-0, with the columns of a round unrolled.
;
; The including file chooses:
;   COLUMNS       8 for a digest of 256 bits, 16 for 512
;   TWEAKED       1 for Grøstl, 0 for Grøstl-0
;   SBOX_IN_RAM   1 saves a cycle a lookup
;   IN_PLACE      1 needs no second state, but moves 28 bytes a round; 8 columns only
;   INLINE_MIX    1 saves the 7 cycles of a call in each column
;   SHARED_ROWS   if MixBytes is called, how many rows are looked up in there too;
;                 each one after the first saves 32 bytes and costs a cycle a column
;   UNROLL        bytes a turn, in loops over a block
;
; ShiftBytes costs nothing: an output column reads a diagonal of the state, by
; displacements from Y (as in the implementations of Roland and of Feichtner).

#include "state.inc"

; SHARED_ROWS counts from row 6 downwards, since rows 0 and 7 take constants.
#define IS_SHARED(row) ((1-INLINE_MIX)&&((row)>=7-SHARED_ROWS)&&((row)<7))

; Finds the byte that ShiftBytes brings to (row, col): .Lsource is its column and
; .Lhome its offset. In place, writing a column would destroy bytes of diagonals
; yet to be read. Each of those swaps with the byte on the diagonal just read, as
; in a transposition; .Ltwin is that other offset.
.macro locate row, col
        .set    .Lshift, NIBBLE(.Lshifts,\row)
        .set    .Lsource, (\col + .Lshift) & (COLUMNS - 1)
        .set    .Lhome, 8 * .Lsource + \row
        .set    .Ltwin, 8 * \col + NIBBLE(.Lrows,(8-.Lshift)&7)
        .set    .Loffset, .Lhome
    .if IN_PLACE && (.Lsource < \col)
        .set    .Loffset, .Ltwin
    .endif
.endm

; Adds to ROUND, keeping count of the column that it now stands for. 1 cycle.
.macro set_round_column column, step=0
    .if (\column != .Lround_column) || \step
        subi    ROUND, (16 * (.Lround_column - \column) - \step) & 0xff
        .set    .Lround_column, \column
    .endif
.endm

; AddRoundConstant, for the byte in ZL that comes from (row, .Lsource).
.macro add_round_constant row
#if TWEAKED
    .if \row == .Lconstant_row
        set_round_column .Lsource
        eor     ZL, ROUND
    .endif
#else
    .if (.Lsource == 0) && (\row == 0)
        sbrs    IS_Q, 0
        eor     ZL, ROUND
    .elseif (.Lsource == 0) && (\row == 7)
        sbrc    IS_Q, 0
        eor     ZL, ROUND
        eor     ZL, IS_Q
    .endif
#endif
.endm

; Moves Y to an offset in the state. .Lwindow knows where it is. 2 cycles.
.macro move_window offset
    .if (\offset) != .Lwindow
        add_constant YL, YH, (\offset)-.Lwindow
        .set    .Lwindow, \offset
    .endif
.endm

; A displacement reaches 8 columns. Moves Y if (row, col) comes from beyond them.
.macro reach row, col
        locate  \row, \col
    .if (.Loffset < .Lwindow) || (.Loffset >= .Lwindow + 64)
        .if .Lshift > 7
            move_window 8*(.Lsource&8)
        .elseif .Lsource < \col
            move_window 0
        .elseif \col < 8
            move_window 8*\col
        .else
            move_window 64
        .endif
    .endif
.endm

; dst = S(shifted byte ^ constant). 5 cycles. A shared row is only loaded.
.macro gather_byte row, col, dst
        reach   \row, \col
    .if IS_SHARED(\row) && (\row < 6)
        ldd     \dst, Y + .Loffset - .Lwindow
    .else
        ldd     ZL, Y + .Loffset - .Lwindow
        add_round_constant \row
        .if !IS_SHARED(\row)
            lookup \dst
        .endif
    .endif
.endm

; Moves what is still needed out of column `col`. 4 cycles a byte.
.macro vacate_column col
    .irp row, 0, 1, 2, 3, 4, 5, 6, 7
        locate  \row, \col
        .if .Lsource > \col
            ldd     T0, Y + .Ltwin
            std     Y + .Lhome, T0
        .endif
    .endr
.endm

.macro finish_shared_row row, reg
    .if IS_SHARED(\row)
        mov     ZL, \reg
        lookup  \reg
    .endif
.endm

; The part of a column that is the same for all, where INLINE_MIX is 0.
.macro column_subroutine name
        .type   \name, @function
\name:  lookup  A6
        finish_shared_row 5, A5
        finish_shared_row 4, A4
        finish_shared_row 3, A3
        finish_shared_row 2, A2
        finish_shared_row 1, A1
#if TWEAKED
        mix_and_store BIAS
#else
        mix_and_store
#endif
        ret
        .size   \name, . - \name
.endm

; Gathers those rows of the set .Lwanted for which `condition` holds. To move Y seldom, a column
; takes first the rows within reach, and last those that lie near its final one.
.macro gather_rows col, condition
        .set    .Lrow, 0
    .irp dst, A0, A1, A2, A3, A4, A5, A6, A7
        locate  .Lrow, \col
        .if (.Lwanted >> .Lrow & 1) && (\condition)
            gather_byte .Lrow, \col, \dst
            .set .Lwanted, .Lwanted & ~(1 << .Lrow)
        .endif
        .set    .Lrow, .Lrow + 1
    .endr
.endm

; One column of a round: AddRoundConstant, SubBytes, ShiftBytes, MixBytes.
.macro round_column col, subroutine, bias
        .set    .Lwanted, 0xff & ~(1 << 6)
    .if COLUMNS > 8
        gather_rows \col, (.Loffset>=.Lwindow)&&(.Loffset<.Lwindow+64)
        gather_rows \col, (.Lsource&8)!=(((\col+NIBBLE(.Lshifts,6))&8))
    .endif
        gather_rows \col, 1
        gather_byte 6, \col, A6         ; last, since it may stay in ZL
    .if IN_PLACE
        vacate_column \col
    .endif
    .if INLINE_MIX
        mix_and_store \bias
    .else
        rcall   \subroutine
    .endif
.endm

; The rounds on the state at Y. With two states, an even round writes to the one
; above and an odd round writes back. Given `bias`, all but the last round leave
; the state complemented.
.macro permute shifts, rows, constant_row, subroutine, bias
        .set    .Lshifts, \shifts
        .set    .Lrows, \rows
        .set    .Lconstant_row, \constant_row
        .set    .Lfirst_column, NIBBLE(.Lshifts,\constant_row)
        .set    .Lround_column, .Lfirst_column
        ldi     ROUND, 16 * .Lfirst_column
    .ifnb \bias
        ldi     \bias, COMPLEMENTING_BIAS
    .endif
.Lround\@:
    .if IN_PLACE
        movw    XL, YL
    .endif
        .set    .Lwindow, 0
        .set    .Lcolumn, 0
    .rept COLUMNS
        round_column .Lcolumn, \subroutine, \bias
        .set    .Lcolumn, .Lcolumn + 1
    .endr
        set_round_column .Lfirst_column, 1
    .if !IN_PLACE
        next_state
    .endif
        cpi     ROUND, 16 * .Lfirst_column + ROUNDS
        breq    .Lpermuted\@
    .ifnb \bias
        cpi     ROUND, 16 * .Lfirst_column + ROUNDS - 1
        brne    .Lagain\@
        clr     \bias
.Lagain\@:
    .endif
        rjmp    .Lround\@
.Lpermuted\@:
.endm

; Exchanges the roles of the two states, for the round in ROUND. 6 cycles.
.macro next_state
        move_window 0
        sbrc    ROUND, 0
        movw    XL, YL
        add_constant YL, YH, -BLOCK_BYTES
        sbrs    ROUND, 0
        rjmp    .Lexchanged\@
        add_constant YL, YH, 2*BLOCK_BYTES
.Lexchanged\@:
.endm

; Chaining value ^= P(state at Y), or Q(state at Y) if IS_Q; for Grøstl, the state
; of Q comes in complemented. Not callable from C: clobbers r0-r11, r16, r17, X, Z.
.macro permutation_function name
function \name
        select_sbox dnk_aes_sbox
        ldi     POLY, POLYNOMIAL
    .if !IN_PLACE
        movw    XL, YL
        add_constant XL, XH, BLOCK_BYTES
    .endif
#if TWEAKED
        sbrc    IS_Q, 0
        rjmp    \name\()_q
\name\()_p:
        permute P_SHIFTS, P_ROWS, 0, \name\()_column
        rjmp    \name\()_add
\name\()_q:
        permute Q_SHIFTS, Q_ROWS, 7, \name\()_column, BIAS
        ser     IS_Q
#else
        permute P_SHIFTS, P_ROWS, 0, \name\()_column
#endif
\name\()_add:
        add_state_to_hash
        ret
end_function \name
    .if !INLINE_MIX
        column_subroutine \name\()_column
    .endif
.endm
