; CLEFIA as a list of calls, with L kept in the argument area from block to block.
;
; The words never move during the rounds. There are four round routines, and four rounds is
; also the period of the key schedule, so each finds all its operands at fixed offsets.
#include "steps.inc"

.macro double
        shl     a, 1
        sknc
        xor     a, #DNK_CLEFIA_POLYNOMIAL
.endm

; ---- Rounds ------------------------------------------------------------------

; index = A ^ constant ^ the state byte ^ byte `key` of L, then of the key, as far as `keys` says.
.macro index_from index, constant, state, key, keys
        xor_constant \constant
        with    xor, a, \state
    .if \keys >= 1
        xor     a, [hl+L_KEY+\key]
    .endif
    .if \keys == 2
        xor     a, [hl+KEY+\key]
    .endif
        mov     \index, a
.endm

; B and C = two inputs of the S-boxes, where the round constant is AX ^ constant.
.macro index_two constant, state, key, keys
        index_from b, ((\constant)>>8)&0xff, \state, \key, \keys
        mov     a, x
        index_from c, (\constant)&0xff, \state+1, \key+1, \keys
.endm

.macro substitute_two first_box, second_box
        mov     a, \first_box[b]
        mov     X0, a
        mov     a, \second_box[c]
        mov     X1, a
.endm

; The rest of F0 or F1, from its last two indices in B and C. 37 or 43 clocks, and the call.
.macro finish_routine name, first_box, second_box, start
routine \name
        mov     a, \first_box[b]
        mov     X2, a
        mov     a, \second_box[c]
        \start
        add_d   X0, X1, X2, X3
        ret
end_routine \name
.endm

finish_routine finish_f0, S0, S1, start_m0
finish_routine finish_f1, S1, S0, start_m1

; The word at `offset` ^= the result of F0 or F1. 11 clocks.
.macro add_result offset
        xor_into \offset
        mov     a, X1
        xor_into \offset+1
        mov     a, X2
        xor_into \offset+2
        mov     a, X3
        xor_into \offset+3
.endm

; One round, on the words from number `first` on, with t in AX, which it keeps only if asked.
; 172 clocks, and 8 for each of `keys`.
.macro round first, keys, keep_t=0
        .set    .Lkey, 8 * (\first & 1)
        .set    .Lthird, 4 * ((\first + 2) & 3)
        push    ax
        index_two DNK_CLEFIA_P, 4*\first, .Lkey, \keys
        substitute_two S0, S1
        movw    ax, [sp+0]
        mov1    cy, a.7
        rolwc   ax, 1
        index_two 0xffff, 4*\first+2, .Lkey+2, \keys
        call    !finish_f0
        add_result 4*((\first+1)&3)
        movw    ax, [sp+0]
        index_two DNK_CLEFIA_Q^0xffff, .Lthird, .Lkey+4, \keys
        substitute_two S1, S0
    .if \keep_t
        movw    ax, [sp+0]
    .else
        pop     ax
    .endif
        index_from c, 0, .Lthird+3, .Lkey+7, \keys
        mov     a, x
        index_from b, 0, .Lthird+2, .Lkey+6, \keys
        call    !finish_f1
        add_result 4*((\first+3)&3)
    .if \keep_t
        pop     ax
    .endif
.endm

    .irp n, 0, 1, 2, 3
routine round_\n
        round   \n, 1+(\n>>1)
        ret
end_routine round_\n
    .endr

; Round r of the block, 0 to 17.
.macro call_round r
        load_t  ax, 12+\r
    .irp n, 0, 1, 2, 3
      .if (\r & 3) == \n
        call    !round_\n
      .endif
    .endr
.endm

; ---- The other routines ------------------------------------------------------

.macro shift_bytes op, from, to, step
    .irp i, 0, 1, 2, 3, 4, 5, 6
        mov     a, [hl+L_KEY+\from+\i*\step]
        \op     a, 1
        mov     [hl+L_KEY+\to+\i*\step], a
    .endr
.endm

routine next_l
        double_swap
        ret
end_routine next_l

routine previous_l
        undo_double_swap
        ret
end_routine previous_l

routine whiten                          ; with the half of the key at DE
    .irp i, 0, 1, 2, 3
        whiten_bytes \i
    .endr
        ret
end_routine whiten

routine turn_left
        turn_words 0, 0, 1, 2, 3
        turn_words 2, 0, 1, 2, 3
        ret
end_routine turn_left

routine turn_right
        turn_words 0, 3, 2, 1, 0
        turn_words 2, 3, 2, 1, 0
        ret
end_routine turn_right

; Copies 16 bytes, from an offset from `pointer` to an offset from HL. 16 clocks.
.macro copy_key target, pointer, source
    .irp i, 0, 2, 4, 6, 8, 10, 12, 14
        with    movw, ax, \source+\i, \pointer
        store_pair \target+\i
    .endr
.endm

; Derives L, and leaves it at `place`. Takes and returns the area in AX. The variant supplies
; `start_l`, which copies the key to that place and points HL at it.
.macro derive_routine place
routine derive_l
        start_l
        load_t  ax, 0
        br      $2f
1:      movw    de, ax
        call    !turn_left
        movw    ax, de
2:      round   0, 0, keep_t=1
        next_t
        compare_t 12
        skz
        br      !1b
        movw    ax, hl
        subw    ax, #\place
        ret
end_routine derive_l
.endm

; ---- Blocks ------------------------------------------------------------------

; Takes L from its first value to its last.
.macro encrypt_block
        point   de, KEY
        call    !whiten
        .set    .Lround, 0
    .rept 18
      .if .Lround > 0 && (.Lround & 1) == 0
        call    !next_l
      .endif
        call_round .Lround
        .set    .Lround, .Lround + 1
    .endr
        call    !turn_left
        point   de, KEY+8
        call    !whiten
.endm

; Takes L from its last value to its first.
.macro decrypt_block
        point   de, KEY+8
        call    !whiten
        call    !turn_right
        .set    .Lround, 17
    .rept 18
        call_round .Lround
      .if .Lround > 0 && (.Lround & 1) == 0
        call    !previous_l
      .endif
        .set    .Lround, .Lround - 1
    .endr
        point   de, KEY
        call    !whiten
.endm

; Takes L all the way in one direction.
.macro eight_times routine
        mov     c, #8
1:      call    !\routine
        dec     c
        bnz     $1b
.endm

; Opens the entries NAME_first and NAME of one direction.
.macro open_kernel name
function \name\()_first_ax
        push    hl
        call    !derive_l
        pop     hl
entry \name\()_ax
        open_area
.endm

.macro close_kernel name
        close_area
end_function \name\()_first_ax
gcc_front \name\()_first
gcc_front \name
.endm
