; The permutations P and Q of Grøstl-256 and Grøstl-0-256.
;
; The including file chooses:
;   TWEAKED       1 for Grøstl, 0 for Grøstl-0
;   SBOX_IN_RAM   1 saves a cycle a lookup
;   IN_PLACE      1 needs no second state, but moves 28 bytes a round
;   INLINE_MIX    1 saves the 7 cycles of a call in each column
;   SHARED_ROWS   if MixBytes is called, how many rows are looked up in there too;
;                 each one after the first saves 32 bytes and costs a cycle a column
;   UNROLL        bytes a turn, in loops over a block
;
; ShiftBytes costs nothing: an output column reads a diagonal of the state, by
; displacements from Y (as in the implementations of Roland and of Feichtner).
; In Grøstl, the state of Q is kept complemented, so its constants shrink to one row.

#define HASH  12                        /* pointer to the chaining value */
#define ROUND 16                        /* the round, plus 16 times a column */
#define POLY  17
#define IS_Q  19                        /* 0 for P, 0xff for Q */
#define BIAS  IS_Q                      /* the same register, while Q runs */

#include "mix_bytes.inc"

#define ROUNDS      10
#define BLOCK_BYTES 64
#define STATE_BYTES (BLOCK_BYTES*(2-IN_PLACE))

; Nibble i of SHIFTS is the shift of row i; nibble s of ROWS is the row that shifts by s.
#define P_SHIFTS 0x76543210
#define P_ROWS   0x76543210
#define Q_SHIFTS 0x64207531
#define Q_ROWS   0x37261504
#define NIBBLE(word, index) (((word)>>(4*(index)))&7)

; SHARED_ROWS counts from row 6 downwards, since rows 0 and 7 take constants.
#define IS_SHARED(row) ((1-INLINE_MIX)&&((row)>=7-SHARED_ROWS)&&((row)<7))

; Finds the byte that ShiftBytes brings to (row, col): .Lsource is its column and
; .Lhome its offset. In place, writing a column would destroy bytes of diagonals
; yet to be read. Each of those swaps with the byte on the diagonal just read, as
; in a transposition; .Ltwin is that other offset.
.macro locate row, col
        .set    .Lshift, NIBBLE(.Lshifts,\row)
        .set    .Lsource, (\col + .Lshift) & 7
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

; dst = S(shifted byte ^ constant). 5 cycles. A shared row is only loaded.
.macro gather_byte row, col, dst
        locate  \row, \col
    .if IS_SHARED(\row) && (\row < 6)
        ldd     \dst, Y + .Loffset
    .else
        ldd     ZL, Y + .Loffset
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

; Mixes the gathered column and stores it at X. 94 cycles; 97 with `bias`.
.macro mix_and_store bias
        mix_bytes \bias
    .irp reg, MIX_OUTPUTS
        st      X+, \reg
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

; One column of a round: AddRoundConstant, SubBytes, ShiftBytes, MixBytes.
.macro round_column col, subroutine, bias
        gather_byte 0, \col, A0
        gather_byte 1, \col, A1
        gather_byte 2, \col, A2
        gather_byte 3, \col, A3
        gather_byte 4, \col, A4
        gather_byte 5, \col, A5
        gather_byte 7, \col, A7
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

; Ten rounds on the state at Y. With two states, an even round writes to the one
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
    .irp col, 0, 1, 2, 3, 4, 5, 6, 7
        round_column \col, \subroutine, \bias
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
        sbrc    ROUND, 0
        movw    XL, YL
        add_constant YL, YH, -BLOCK_BYTES
        sbrs    ROUND, 0
        rjmp    .Lexchanged\@
        add_constant YL, YH, 2*BLOCK_BYTES
.Lexchanged\@:
.endm

; Chaining value ^= state at Y. 7 cycles a byte, and 3 a turn.
.macro add_state_to_hash
        movw    XL, YL
        movw    ZL, HASH
        ldi     ROUND, BLOCK_BYTES / UNROLL
.Ladd\@:
    .rept UNROLL
        ld      T0, X+
        ld      T1, Z
        eor     T0, T1
        st      Z+, T0
    .endr
        dec     ROUND
        brne    .Ladd\@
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
