/* The PRESENT kernel for half a kilobyte one way and a kilobyte both ways. It encrypts by
 * the 256-byte table, in a loop over the two halves, and decrypts with no such table. */
#include "arch/features.h"
#if DNK_RL78_KERNELS
#include "key_register.inc"

; 64 clocks.
.macro step_key
        prepare_rotation 0
    .irp i, 8, 6, 4, 2, 0
        rotate_two_bytes REGISTER+\i
    .endr
        substitute_high_nibble REGISTER, dnk_present_differences
.endm

.macro test_for_last_round
        mov     a, [hl+COUNTER]
        cmp     a, #COUNTER_LAST
.endm

.macro next_round_key
        step_key
        test_for_last_round
.endm

; Stack: 14.
function dnk_present80_medium_encrypt_ax
        enter_kernel
        copy_and_add_key
        mov     [hl+COUNTER], #0
1:      step_key
    .irp i, 4, 6
        movw    ax, [hl+\i]
        push    ax
    .endr
        movw    ax, [hl]
        push    ax
        movw    ax, [hl+2]
        push    ax
2:      pop     bc
        paired_half 0
        incw    hl
        mov     a, l
        shr     a, 1
        bc      $2b                     ; the area is word-aligned
        decw    hl
        decw    hl
        test_for_last_round
        skz
        br      $!1b
        leave_kernel
end_function dnk_present80_medium_encrypt_ax

decrypt_functions medium
fronts medium
#endif
