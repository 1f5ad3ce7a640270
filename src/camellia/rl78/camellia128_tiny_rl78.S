/* The Camellia-128 kernel for the least flash: one copy of every step, and loops over words. */
#include "arch/features.h"
#if DNK_RL78_KERNELS
#define LOOPS 1
#include "steps.inc"
#include "schedule.inc"

; The byte at HL ^= A, and HL advances.
.macro xor_into_next offset
        xor_into 0
        incw    hl
.endm

routine add_sums
        add_all_but_one xor_into_next, 0
        ret
end_routine add_sums

; Two rounds, each of which exchanges the halves and adds F of the right one to the left.
routine forwards_ka
        mov     x, #KA
        br      $1f
forwards_kl:
        mov     x, #KL
1:      clrb    a
        addw    ax, hl
forwards_at:                            ; AX = the address of the first subkey
        movw    bc, #RIGHT
two_rounds:                             ; BC = the way to the second
        movw    de, ax
        addw    ax, bc
        push    ax
        call    !2f
        pop     de
2:      call    !exchange
        push    hl
        substitute RIGHT
        call    !add_sums
        pop_u
        xor     T2, a
        call    !add_sums
        pop     hl
        ret
end_routine forwards_ka

routine backwards_ka
        mov     x, #KA + RIGHT
        br      $1f
backwards_kl:
        mov     x, #KL + RIGHT
1:      movw    bc, #-RIGHT & 0xffff
        clrb    a
        addw    ax, hl
        br      !two_rounds
end_routine backwards_ka

.macro rounds first, second
    .if \first == KA + LEFT && \second == KA + RIGHT
        call    !forwards_ka
    .elseif \first == KL + LEFT && \second == KL + RIGHT
        call    !forwards_kl
    .elseif \first == KA + RIGHT && \second == KA + LEFT
        call    !backwards_ka
    .elseif \first == KL + RIGHT && \second == KL + LEFT
        call    !backwards_kl
    .else
        movw    ax, #\first
        addw    ax, hl
        movw    bc, #((\second) - (\first)) & 0xffff
        call    !two_rounds
    .endif
.endm

.macro sigma_rounds address
        movw    ax, #\address
        call    !forwards_at
.endm

routine or_step
        fl_or   0
        ret
end_routine or_step

routine and_step
        fl_and  0
        ret
end_routine and_step

routine fl_forwards
        movw    bc, #RIGHT
fl_both_halves:
        key_at_x
        call    !and_step
        call    !or_step
        second_subkey
        call    !exchange
        call    !or_step
        call    !and_step
exchange:                               ; keeps DE
        push    hl
        mov     c, #8
1:      mov     a, [hl]
        xch     a, [hl+RIGHT]
        mov     [hl], a
        incw    hl
        dec     c
        bnz     $1b
        pop     hl
        ret
end_routine fl_forwards

.macro fl_layer first, second
    .if \second > \first
        with_key fl_forwards, \first
    .else
        with_subkeys fl_both_halves, \first, \second
    .endif
.endm

key_routines

.macro rotate_left_in_a_loop bits
        push    hl
        start_left_\bits de, 0
        mov     l, #8
1:      word_left_\bits de, 14
        decw    de
        decw    de
        dec     l
        bnz     $1b
        pop     hl
.endm

rotation_routine left_15, rotate_left_in_a_loop 15
rotation_routine left_17, rotate_left_in_a_loop 17

; The key at DE >>>= 16. Keeps DE.
routine right_16
        push    hl
        push    de
        movw    ax, [de+14]
        mov     l, #8
1:      movw    bc, ax
        movw    ax, [de]
        xchw    ax, bc
        movw    [de], ax
        movw    ax, bc
        incw    de
        incw    de
        dec     l
        bnz     $1b
        pop     de
        pop     hl
        ret
end_routine right_16

; Right by 32 and then left by 17 is right by 15, and the other way round.
.macro rotate_right_by_way_of left
        push    ax
        call    !right_16
        call    !right_16
        pop     ax
        subw    ax, hl
        call    !\left\()_one
.endm

rotation_routine right_15, rotate_right_by_way_of left_17
rotation_routine right_17, rotate_right_by_way_of left_15

; Stack: 26.
kernel_entries dnk_camellia128_tiny_encrypt, encrypt_block
kernel_entries dnk_camellia128_tiny_decrypt, decrypt_block

ordinary_functions dnk_camellia128_small, dnk_camellia128_tiny
#endif
