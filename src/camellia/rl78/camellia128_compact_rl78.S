/* The Camellia-128 kernel that encrypts within 1 KB of flash and 64 bytes of RAM: one copy
 * of the round, which exchanges the halves as it stores its result. */
#include "arch/features.h"
#if DNK_RL78_KERNELS
#define LOOPS 1
#include "steps.inc"
#include "schedule.inc"

; The byte of the right half ^ A replaces that of the left, which moves right. 4 clocks.
.macro xor_and_exchange offset
        xor     a, [hl+\offset]
        with    xch, a, \offset-RIGHT
        mov     [hl+\offset], a
.endm

routine round                           ; X = the offset of the subkey
        key_at_x
round_at:                               ; DE = its address
        add_f   RIGHT, LEFT, xor_and_exchange
        ret
end_routine round

.macro rounds first, second
        with_key round, \first
        with_key round, \second
.endm

.macro sigma_rounds address
    .irp half, LEFT, RIGHT
        movw    de, #\address+\half
        call    !round_at
    .endr
.endm

routine fl_both_halves
        key_at_x
        call    !2f
        call    !1f
        second_subkey
        push    hl
        point   hl, RIGHT
        call    !1f
        call    !2f
        pop     hl
        ret
1:      fl_or   0
        ret
2:      fl_and  0
        ret
end_routine fl_both_halves

.macro fl_layer first, second
        with_subkeys fl_both_halves, \first, \second
.endm

key_routines
exchange_routine
rotation_routine left_15, rotate_left 15, de, 0
rotation_routine left_17, rotate_left 17, de, 0

; Stack: 16.
kernel_entries dnk_camellia128_compact_encrypt, encrypt_block
#endif
