/* The Camellia-128 kernel for the fewest clocks, within 64 bytes of RAM: no loop at all. */
#include "arch/features.h"
#if DNK_RL78_KERNELS
#define LOOPS 0
#include "steps.inc"
#include "schedule.inc"

routine two_rounds                      ; DE and AX = the addresses of the subkeys
        push    ax
        add_f   RIGHT, LEFT
        pop     de
        add_f   LEFT, RIGHT
        ret
end_routine two_rounds

.macro rounds first, second
        point   de, \first
        addw    ax, #((\second) - (\first)) & 0xffff
        call    !two_rounds
.endm

.macro sigma_rounds address
        movw    de, #\address+LEFT
        movw    ax, #\address+RIGHT
        call    !two_rounds
.endm

routine fl_both_halves
        key_at_x
        fl_and  LEFT
        fl_or   LEFT
        second_subkey
        fl_or   RIGHT
        fl_and  RIGHT
        ret
end_routine fl_both_halves

.macro fl_layer first, second
        with_subkeys fl_both_halves, \first, \second
.endm

key_routines
exchange_routine

; Each rotation runs through KL and then KA, which has an entry of its own.
    .irp bits, 15, 17
routine left_\bits
        rotate_left \bits, hl, KL
left_\bits\()_ka:
        rotate_left \bits, hl, KA
        ret
end_routine left_\bits

routine right_\bits
        rotate_right \bits, KL
right_\bits\()_ka:
        rotate_right \bits, KA
        ret
end_routine right_\bits
    .endr

; Stack: 16.
kernel_entries dnk_camellia128_quick_encrypt, encrypt_block
kernel_entries dnk_camellia128_quick_decrypt, decrypt_block

ordinary_functions dnk_camellia128_fast, dnk_camellia128_quick
#endif
